#include "brazier/stage.hpp"

#include <glm/gtc/packing.hpp>

#include "core/text.h"
#include "gpu/connection.h"
#include "stage/finisher.h"
#include "world/world_impl.h"

namespace brazier {
namespace {

WorldOptions options_for(const StageOptions& stage, const AdapterInfo& adapter) {
    WorldOptions options = stage.world;
    options.target = {.color = ColorFormat::Rgba16Float,
                      .depth = stage.depth ? DepthFormat::Depth32Float : DepthFormat::None,
                      .reversed_depth = true};
    options.adapter = adapter.name;
    return options;
}

/// Rows without the padding that a copy needs.
template <class Channel>
std::vector<Channel> read_texture(gpu::Encoder& encoder, const gpu::Texture& texture) {
    const std::uint32_t width = texture.desc.width;
    const std::uint32_t height = texture.desc.height;
    const std::size_t row = std::size_t{4} * width;
    const std::uint32_t padded_bytes = gpu::groups_for(row * sizeof(Channel), 256) * 256;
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

struct Stage::Impl {
    explicit Impl(const StageOptions& options)
        : connection(options.window, options.portable, options.world.measure),
          world(connection.device(), options_for(options, connection.adapter())),
          device(world.impl_->device),
          finisher(device, connection.window_format()),
          has_depth(options.depth) {}

    gpu::Connection connection;
    World world;
    gpu::Device& device;  ///< The world's, so that its statistics count the stage too.
    Finisher finisher;
    bool has_depth;
    gpu::Texture light, depth;
    ColorSpace space = ColorSpace::Linear;
};

Stage::Stage(const StageOptions& options) {
    if (options.width == 0 || options.height == 0)
        fail(ErrorCode::BadArgument, "a stage cannot be ", options.width, "x", options.height);
    impl_ = std::make_unique<Impl>(options);
    resize(options.width, options.height);
}

Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

World& Stage::world() { return impl_->world; }

const AdapterInfo& Stage::adapter() const { return impl_->connection.adapter(); }

void Stage::resize(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) return;
    Impl& stage = *impl_;
    const auto target = [&](gpu::Format format) {
        return stage.device.texture(
            {.label = "a picture", .format = format, .width = width, .height = height, .target = true});
    };
    gpu::Texture light = target(gpu::Format::Rgba16Float);
    gpu::Texture depth = stage.has_depth ? target(gpu::Format::Depth32Float) : gpu::Texture{};
    stage.finisher.bind(light);
    stage.light = std::move(light);
    stage.depth = std::move(depth);
    stage.connection.check();
}

void Stage::draw(const Viewpoint& viewpoint, const DrawOptions& options) {
    Impl& stage = *impl_;
    const gpu::TextureDesc& size = stage.light.desc;
    const View view{.camera = viewpoint.camera(static_cast<float>(size.width) / static_cast<float>(size.height), true),
                    .viewport = {.width = size.width, .height = size.height},
                    .color = gpu::from_ref<WGPUTextureView>(stage.light.view.ref()),
                    .depth = gpu::from_ref<WGPUTextureView>(stage.depth.view.ref()),
                    .options = options};
    gpu::Encoder encoder(stage.device);
    encoder.empty_pass({.label = "clear",
                        .color = stage.light.view.ref(),
                        .depth = stage.depth.view.ref(),
                        .clear_color = true,
                        .clear_depth = 0});
    stage.world.draw(gpu::from_ref<WGPUCommandEncoder>(encoder.ref()), view);
    encoder.submit();
    stage.space = options.color_space;
    stage.connection.check();
}

void Stage::present(const Finish& finish) {
    Impl& stage = *impl_;
    if (!stage.connection.window_format()) fail(ErrorCode::BadArgument, "this stage has no window");
    check_finish(finish);
    if (const gpu::Ref image = stage.connection.acquire(stage.light.desc.width, stage.light.desc.height)) {
        gpu::Encoder encoder(stage.device);
        stage.finisher.record(encoder, image, true, finish, stage.space);
        encoder.submit();
        stage.connection.present();
    }
    stage.connection.check();
}

Image Stage::capture(const Finish& finish) {
    Impl& stage = *impl_;
    check_finish(finish);
    const gpu::TextureDesc& size = stage.light.desc;
    const gpu::Texture picture =
        stage.device.texture({.label = "a picture", .width = size.width, .height = size.height, .target = true});
    gpu::Encoder encoder(stage.device);
    stage.finisher.record(encoder, picture.view.ref(), false, finish, stage.space);
    Image image{.width = size.width, .height = size.height, .rgba = read_texture<std::uint8_t>(encoder, picture)};
    stage.connection.check();
    return image;
}

std::vector<float> Stage::capture_light() {
    gpu::Encoder encoder(impl_->device);
    const auto halves = read_texture<std::uint16_t>(encoder, impl_->light);
    impl_->connection.check();
    std::vector<float> light(halves.size());
    std::ranges::transform(halves, light.begin(), glm::unpackHalf1x16);
    return light;
}

}  // namespace brazier
