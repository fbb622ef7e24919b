#include "gpu/device.h"

#include <algorithm>
#include <bit>

#include "core/text.h"
#include "gpu/layout.h"

namespace brazier::gpu {
namespace {

/// What has been three quarters empty for so many frames shrinks.
constexpr std::uint64_t kFramesOfSlack = 300;

}  // namespace

Object::~Object() {
    if (ref_ == nullptr) return;
    if (kind_ == Kind::Buffer || kind_ == Kind::TextureView || kind_ == Kind::Sampler) {
        for (Layout* layout : device_->layouts_) layout->forget(ref_);
    }
    release(kind_, ref_);
    device_->held_bytes_ -= bytes_;
}

void Object::swap(Object& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(ref_, other.ref_);
    std::swap(bytes_, other.bytes_);
    std::swap(kind_, other.kind_);
    std::swap(slack_, other.slack_);
}

void check_texture_size(const TextureDesc& desc, std::uint32_t max_side) {
    if (std::max(desc.width, desc.height) > max_side) {
        fail(ErrorCode::OverLimit, desc.label, " of ", desc.width, "x", desc.height,
             " is too large: this device allows ", max_side, " pixels a side");
    }
}

template <class Create>
Object Device::allocate(Kind kind, std::string_view label, std::uint64_t bytes, const Create& create) {
    try {
        if (max_bytes_ != 0 && held_bytes_ + bytes > max_bytes_) {
            fail(ErrorCode::OutOfMemory, label, " would take ", bytes,
                 " bytes of the GPU's memory, and the world holds ", held_bytes_, " of its budget of ", max_bytes_);
        }
        return adopt(kind, create(), bytes);
    } catch (const Error&) {
        has_run_short_ = true;
        throw;
    }
}

Object Device::adopt(Kind kind, Ref ref, std::uint64_t bytes) {
    const bool is_pipeline = kind == Kind::ComputePipeline || kind == Kind::RenderPipeline;
    ++(is_pipeline ? counters_.pipelines : counters_.resources);
    held_bytes_ += bytes;
    return {*this, kind, ref, bytes};
}

Object Device::buffer(std::string_view label, std::uint64_t bytes, Usage usage) {
    if (usage != Usage::Readback && bytes > limits_.storage_bytes) {
        fail(ErrorCode::OverLimit, label, " would take ", bytes, " bytes, and this device binds at most ",
             limits_.storage_bytes);
    }
    return allocate(Kind::Buffer, label, bytes, [&] { return resources().create_buffer(label, bytes, usage); });
}

void Device::reserve(Object& buffer, std::string_view label, std::uint64_t bytes, Usage usage) {
    constexpr std::uint64_t kSmallBytes = 1U << 20U;  // Not worth shrinking.
    const auto replace = [&](std::uint64_t size) {
        buffer = this->buffer(label, (size + 15) / 16 * 16, usage);
        buffer.slack_ = {.since = frame_};
    };
    bytes = std::max<std::uint64_t>(bytes, 256);
    if (buffer.bytes() < bytes) {
        // At least doubling keeps a load that creeps up from creating a buffer every frame.
        replace(std::max(bytes, std::min(2 * buffer.bytes(), limits_.storage_bytes)));
    } else if (buffer.bytes() <= std::max(4 * bytes, kSmallBytes)) {
        buffer.slack_ = {.since = frame_};
    } else {
        buffer.slack_.most_bytes = std::max(buffer.slack_.most_bytes, bytes);
        if (frame_ - buffer.slack_.since < kFramesOfSlack) return;
        const std::uint64_t enough = std::exchange(buffer.slack_, {.since = frame_}).most_bytes;
        if_there_is_room([&] { replace(enough); });
    }
}

Texture Device::texture(const TextureDesc& desc) {
    check_texture_size(desc, limits_.texture_size);
    std::uint64_t texels = 0;
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        texels += std::uint64_t{std::max(desc.width >> level, 1U)} * std::max(desc.height >> level, 1U);
    }
    const std::uint64_t bytes = texels * desc.layers * desc.samples * texel_bytes(desc.format);
    Texture result{
        .desc = desc,
        .texture = allocate(Kind::Texture, desc.label, bytes, [&] { return resources().create_texture(desc); }),
        .view = {}};
    result.view = view(result, desc.format);
    return result;
}

void Device::reserve(Texture& texture, const TextureDesc& desc) {
    const bool is_stale = frame_ - texture.texture.slack_.since >= kFramesOfSlack;
    if (is_stale) texture = {};
    if (desc.width == 0) return;
    const TextureDesc old =
        texture.view.ref() != nullptr ? texture.desc : TextureDesc{.label = {}, .width = 0, .height = 0};
    if (desc.width > old.width || desc.height > old.height || desc.layers > old.layers) {
        TextureDesc larger = desc;
        larger.width = std::max(desc.width, old.width);
        larger.height = std::max(desc.height, old.height);
        larger.layers = std::max(desc.layers, old.layers);
        texture = this->texture(larger);
        texture.texture.slack_.since = frame_;
    } else if (std::uint64_t{4} * desc.width * desc.height >= std::uint64_t{old.width} * old.height) {
        texture.texture.slack_.since = frame_;
    }
}

Object Device::view(const Texture& texture, Format format) {
    return adopt(Kind::TextureView, resources().create_view(texture.texture.ref(), format, texture.desc.layered));
}

Object Device::share_view(Ref host_view) {
    return {*this, Kind::TextureView, host_view != nullptr ? resources().share_view(host_view) : nullptr};
}

Object Device::sampler() { return adopt(Kind::Sampler, resources().create_sampler()); }

Object Device::timestamps(std::uint32_t count) { return adopt(Kind::Timestamps, resources().create_timestamps(count)); }

Object Device::pipeline(const ComputeDesc& desc) {
    return adopt(Kind::ComputePipeline, pipelines().create_pipeline(desc));
}

Object Device::pipeline(const RenderDesc& desc) {
    return adopt(Kind::RenderPipeline, pipelines().create_pipeline(desc));
}

void Device::write(const TextureRegion& region, std::span<const std::uint8_t> texels) {
    counters_.upload_bytes += texels.size();
    commands().write_texture(region, std::as_bytes(texels));
}

}  // namespace brazier::gpu
