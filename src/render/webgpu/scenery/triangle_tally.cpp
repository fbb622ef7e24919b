#include "render/webgpu/scenery/triangle_tally.h"

#include "render/webgpu/scenery/scenery_layout.h"

namespace brazier {

TriangleTally::TriangleTally(gpu::Device& device) : readback_(device, "triangles drawn", kSpansHeaderBytes) {}

void TriangleTally::begin_frame(const gpu::Object& spans) {
    constexpr std::uint32_t kFramesPerTally = 8;
    std::array<std::uint32_t, kSpansHeaderBytes / 4> header{};
    if (readback_.try_read(std::as_writable_bytes(std::span(header))))
        reading_ = static_cast<float>(header.back()) * kTalliedTriangles / static_cast<float>(sent_views_);
    if (views_ == 0 || frames_++ % kFramesPerTally != 0 || !readback_.idle()) return;

    readback_.drain(spans, kSpansHeaderBytes);
    sent_views_ = std::exchange(views_, 0);
}

}  // namespace brazier
