#include "render/webgpu/stores/pool_buffer.h"

#include "gpu/encoder.h"
#include "runtime/memory/cell_buffer.h"
#include "runtime/memory/pool.h"

namespace brazier {
namespace {

gpu::Object make_pool(gpu::Device& device, std::uint64_t cells) {
    return device.buffer(contents_of(Store::Pool), cells * sizeof(Cell), gpu::Usage::Storage);
}

}  // namespace

PoolBuffer::PoolBuffer(gpu::Device& device) : device_(device), buffer_(make_pool(device, Pool::kMinCells)) {}

void PoolBuffer::grow(std::uint32_t cells) {
    if (cells * sizeof(Cell) > buffer_.bytes()) larger_ = make_pool(device_, cells);
}

void PoolBuffer::flush() {
    if (larger_.ref() == nullptr) return;
    gpu::Encoder encoder(device_);
    encoder.copy(buffer_, larger_, buffer_.bytes());
    encoder.submit();
    buffer_ = std::move(larger_);
}

}  // namespace brazier
