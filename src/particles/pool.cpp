#include "particles/pool.h"

#include <algorithm>

#include "core/text.h"
#include "gpu/encoder.h"
#include "gpu/mirror.h"

namespace brazier {
namespace {

constexpr std::uint64_t kFirstBytes = 1U << 20U, kMaxBytes = 1U << 30U;
constexpr std::string_view kLabel = "simulated particles";

}  // namespace

Pool::Pool(gpu::Device& device) : device_(device), max_bytes_(std::min(device.limits().storage_bytes, kMaxBytes)) {
    rebuild();
}

void Pool::rebuild() {
    larger_ = {};
    bytes_ = std::max(std::uint64_t{top()} * sizeof(gpu::Cell), kFirstBytes);
    buffer_ = device_.buffer(kLabel, bytes_, gpu::Usage::Storage);
    ++generation_;
}

void Pool::make_room(std::uint64_t end) {
    const std::uint64_t needed = end * sizeof(gpu::Cell);
    if (needed <= bytes_) return;
    if (needed > max_bytes_) fail(ErrorCode::OverLimit, kLabel, " would take more than ", max_bytes_ >> 20U, " MiB");
    const std::uint64_t bytes = std::clamp(2 * bytes_, needed, max_bytes_);
    larger_ = device_.buffer(kLabel, bytes, gpu::Usage::Storage);
    bytes_ = bytes;
}

void Pool::flush() {
    if (larger_.ref() == nullptr) return;
    gpu::Encoder encoder(device_);
    encoder.copy(buffer_, larger_, buffer_.bytes());
    encoder.submit();
    buffer_ = std::move(larger_);
    ++generation_;
}

}  // namespace brazier
