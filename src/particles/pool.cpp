#include "particles/pool.h"

#include <algorithm>

#include "core/text.h"
#include "gpu/encoder.h"
#include "gpu/mirror.h"

namespace brazier {
namespace {

constexpr std::uint64_t kFirstBytes = 1U << 20U, kMostBytes = 1U << 30U;

}  // namespace

Pool::Pool(gpu::Device& device)
    : device_(device),
      most_bytes_(std::min(device.limits().storage_bytes, kMostBytes)),
      buffer_(device.buffer("simulated particles", kFirstBytes, gpu::Usage::Storage)) {}

void Pool::make_room(std::uint64_t end) {
    if (end * sizeof(gpu::Cell) > most_bytes_)
        fail(ErrorCode::OverLimit, "simulated particles would take more than ", most_bytes_ >> 20U, " MiB");
}

void Pool::flush() {
    const std::uint64_t needed = std::uint64_t{top()} * sizeof(gpu::Cell);
    if (needed <= buffer_.bytes()) return;
    gpu::Object larger = device_.buffer("simulated particles", std::clamp(2 * buffer_.bytes(), needed, most_bytes_),
                                        gpu::Usage::Storage);
    gpu::Encoder encoder(device_);
    encoder.copy(buffer_, larger, buffer_.bytes());
    encoder.submit();
    buffer_ = std::move(larger);
    ++generation_;
}

}  // namespace brazier
