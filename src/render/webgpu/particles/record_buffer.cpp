#include "render/webgpu/particles/record_buffer.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr std::string_view kLabel = "the records of draw lists";
constexpr std::uint64_t kLeastBytes = 256U << 10U;
/// A world that is drawn again and again with no update must not grow the buffer for ever. So past this size, it is
/// kept to a few lists.
constexpr std::uint64_t kAmpleBytes = 16U << 20U, kMostLists = 8;

}  // namespace

void RecordBuffer::begin_frame() { device_.reserve(buffer_, kLabel, std::max(std::exchange(used_, 0), kLeastBytes)); }

std::uint32_t RecordBuffer::max_records() const {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(device_.limits().storage_bytes / sizeof(DrawRecord), 1U << 24U));
}

std::uint32_t RecordBuffer::append(std::span<const DrawRecord> records) {
    const std::uint64_t bytes = records.size_bytes();
    if (used_ + bytes > buffer_.bytes()) {
        // What has been recorded keeps the old one alive.
        const std::uint64_t most = std::min(std::max(kMostLists * bytes, kAmpleBytes), device_.limits().storage_bytes);
        buffer_ =
            device_.buffer(kLabel, std::min(std::max(2 * (used_ + bytes), kLeastBytes), most), gpu::Usage::Storage);
        used_ = 0;
    }
    device_.write(buffer_, used_, records);
    return static_cast<std::uint32_t>(std::exchange(used_, used_ + bytes) / sizeof(DrawRecord));
}

}  // namespace brazier
