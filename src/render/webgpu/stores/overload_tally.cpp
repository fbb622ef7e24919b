#include "render/webgpu/stores/overload_tally.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr std::uint32_t kFramesPerReading = 8;

struct OverloadWords {
    std::uint32_t scale, sprites, triangles, light_limit;
};

}  // namespace

OverloadTally::OverloadTally(gpu::Device& device)
    : device_(device),
      buffer_(device.buffer("overload", sizeof(OverloadWords), gpu::Usage::Storage)),
      readback_(device, "overload", sizeof(OverloadWords)) {}

void OverloadTally::begin_frame() {
    collect();
    if (++frames_ % kFramesPerReading == 0) request();
}

void OverloadTally::wait() {
    if (!readback_.idle()) device_.commands().wait();
    collect();
    request();
    device_.commands().wait();
    collect();
}

void OverloadTally::request() {
    if (!readback_.idle() || !std::exchange(viewed_, false)) return;
    if (!std::exchange(used_, false)) {
        reading_ = {};
        return;
    }
    readback_.drain(buffer_, sizeof(OverloadWords));
}

void OverloadTally::collect() {
    OverloadWords words{};
    if (!readback_.try_read(std::as_writable_bytes(std::span(&words, 1)))) return;
    reading_ = {.sprite_scale = std::max(words.scale, 1U),
                .dropped = std::uint64_t{words.sprites} + words.triangles,
                .max_lights = ~words.light_limit};
}

}  // namespace brazier
