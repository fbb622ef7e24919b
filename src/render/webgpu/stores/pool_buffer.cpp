#include "render/webgpu/stores/pool_buffer.h"

#include <algorithm>

#include "gpu/encoder.h"
#include "render/webgpu/stores/pool_layout.h"
#include "runtime/memory/cell_buffer.h"
#include "runtime/memory/pool.h"

namespace brazier {
namespace {

gpu::Object make_pool(gpu::Device& device, std::uint64_t bytes) {
    return device.buffer(contents_of(Store::Pool), bytes, gpu::Usage::Storage);
}

gpu::Texture make_overflow(gpu::Device& device, std::uint32_t layers) {
    return device.texture({.label = contents_of(Store::Pool),
                           .format = gpu::Format::R32Uint,
                           .width = 4 * kOverflowColumns,
                           .height = kOverflowRows,
                           .layers = layers,
                           .layered = true,
                           .storage = true});
}

std::uint32_t layers_of(const std::optional<gpu::Texture>& texture) { return texture ? texture->desc.layers : 0; }

}  // namespace

PoolBuffer::PoolBuffer(gpu::Device& device)
    : device_(device), buffer_(make_pool(device, Pool::kMinCells * sizeof(Cell))) {}

void PoolBuffer::resize(std::uint32_t cells) {
    const std::uint64_t bytes =
        std::min<std::uint64_t>(std::uint64_t{cells} * sizeof(Cell), device_.limits().storage_bytes);
    const std::uint32_t layers = ceil_div(cells - (bytes / sizeof(Cell)), kOverflowColumns * kOverflowRows);

    // Both are made before either is kept, so that a failure changes nothing.
    const bool has_buffer = bytes == buffer_.bytes() || bytes == next_buffer_.bytes();
    gpu::Object buffer = has_buffer ? gpu::Object() : make_pool(device_, bytes);
    std::optional<gpu::Texture> overflow;
    if (layers != 0 && layers != layers_of(overflow_)) overflow = make_overflow(device_, layers);
    if (bytes != next_buffer_.bytes()) next_buffer_ = std::move(buffer);
    next_overflow_ = std::move(overflow);

    const bool shrinks = bytes < buffer_.bytes() || layers < layers_of(overflow_);
    if (layers == 0) overflow_.reset();
    if (shrinks) flush();
}

void PoolBuffer::flush() {
    if (next_buffer_.ref() == nullptr && !next_overflow_) return;
    gpu::Encoder encoder(device_);
    if (next_buffer_.ref() != nullptr)
        encoder.copy(buffer_, next_buffer_, std::min(buffer_.bytes(), next_buffer_.bytes()));
    if (overflow_ && next_overflow_) {
        const gpu::TextureDesc& old = overflow_->desc;
        for (std::uint32_t layer = 0; layer < std::min(old.layers, next_overflow_->desc.layers); ++layer) {
            encoder.copy(
                {.texture = overflow_->texture.ref(), .width = old.width, .height = old.height, .layer = layer},
                *next_overflow_);
        }
    }
    encoder.submit();
    if (next_buffer_.ref() != nullptr) buffer_ = std::move(next_buffer_);
    if (next_overflow_) overflow_ = std::exchange(next_overflow_, std::nullopt);
}

}  // namespace brazier
