#include "stage/canvas.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "gpu/readback.h"

namespace brazier {
namespace {

/// Rows without the padding that a copy needs.
template <class Channel>
std::vector<Channel> read_texture(gpu::Encoder& encoder, const gpu::Texture& texture) {
    const std::uint32_t width = texture.desc.width;
    const std::uint32_t height = texture.desc.height;
    const std::size_t row = std::size_t{4} * width;
    const std::uint32_t padded_bytes = ceil_div(row * sizeof(Channel), 256) * 256;
    const std::size_t padded_row = padded_bytes / sizeof(Channel);

    gpu::Readback readback(encoder.device(), "capture", std::uint64_t{padded_bytes} * height);
    encoder.copy({.texture = texture.texture.ref(), .width = width, .height = height}, readback.buffer(), padded_bytes);
    encoder.submit();
    std::vector<Channel> channels(padded_row * height);
    readback.read_now(std::as_writable_bytes(std::span(channels)));
    for (std::size_t y = 1; y < height; ++y)
        std::memmove(&channels[y * row], &channels[y * padded_row], row * sizeof(Channel));
    channels.resize(row * height);
    return channels;
}

}  // namespace

Canvas::Canvas(gpu::Device& device, const TargetFormat& target, std::optional<ColorFormat> window, const Viewport& size)
    : device_(device), target_(target), post_process_(device, window, target) {
    resize(size);
}

void Canvas::resize(const Viewport& size) {
    const auto make = [&](gpu::Format format, std::uint32_t count) {
        return device_.texture({.label = "a picture",
                                .format = format,
                                .width = size.width,
                                .height = size.height,
                                .samples = count,
                                .target = true});
    };
    gpu::Texture light = make(gpu::Format::Rgba16Float, 1);
    gpu::Texture samples = target_.samples > 1 ? make(gpu::Format::Rgba16Float, target_.samples) : gpu::Texture{};
    gpu::Texture depth =
        target_.depth != DepthFormat::NoDepth ? make(gpu::Format::Depth32Float, target_.samples) : gpu::Texture{};
    post_process_.bind(light);
    light_ = std::move(light);
    samples_ = std::move(samples);
    depth_ = std::move(depth);
}

void Canvas::draw(World& world, View view, bool clear) {
    const bool multisampled = target_.samples > 1;
    const gpu::Ref color = (multisampled ? samples_ : light_).view.ref();
    view.color = gpu::from_ref<WGPUTextureView>(color);
    view.resolve = gpu::from_ref<WGPUTextureView>(multisampled ? light_.view.ref() : nullptr);
    view.depth = gpu::from_ref<WGPUTextureView>(depth_.view.ref());
    gpu::Encoder encoder(device_);
    view.clear = clear;
    if (!clear) {
        gpu::RenderPass pass(encoder, {.label = "clear",
                                       .color = color,
                                       .depth = depth_.view.ref(),
                                       .clear_depth = 0,
                                       .viewport = view.viewport});
        post_process_.wipe(pass);
    }
    world.draw(gpu::from_ref<WGPUCommandEncoder>(encoder.ref()), view);
    encoder.submit();
}

void Canvas::show(gpu::Ref image, const Finish& finish, ColorSpace space) {
    gpu::Encoder encoder(device_);
    post_process_.record(encoder, image, true, finish, space);
    encoder.submit();
}

Image Canvas::capture(const Finish& finish, ColorSpace space) {
    const gpu::TextureDesc& size = light_.desc;
    const gpu::Texture picture =
        device_.texture({.label = "a picture", .width = size.width, .height = size.height, .target = true});
    gpu::Encoder encoder(device_);
    post_process_.record(encoder, picture.view.ref(), false, finish, space);
    return {.width = size.width, .height = size.height, .rgba = read_texture<std::uint8_t>(encoder, picture)};
}

std::vector<float> Canvas::capture_light() {
    gpu::Encoder encoder(device_);
    const auto halves = read_texture<std::uint16_t>(encoder, light_);
    std::vector<float> light(halves.size());
    std::ranges::transform(halves, light.begin(), glm::unpackHalf1x16);
    return light;
}

}  // namespace brazier
