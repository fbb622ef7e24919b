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
                      .depth = stage.depth ? DepthFormat::Depth32Float : DepthFormat::NoDepth,
                      .samples = stage.samples,
                      .reversed_depth = true,
                      .color_bindable = true};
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
        : window(options.window),
          portable(options.portable),
          connection(std::make_unique<gpu::Connection>(window, portable, options.world.measure)),
          adapter(connection->adapter()),
          window_format(connection->window_format()),
          world(connection->device(), options_for(options, adapter)),
          device(world.impl_->device),
          target(world.impl_->target) {
        rebuild(std::max(options.width, 1U), std::max(options.height, 1U));
        device.backend().build_pipelines(gpu::Need::AtOnce);
        world.impl_->rebuild_stage = [this] { rebuild(light.desc.width, light.desc.height); };
    }

    void rebuild(std::uint32_t width, std::uint32_t height) {
        finisher = std::make_unique<Finisher>(device, window_format, target);
        resize(width, height);
    }

    void resize(std::uint32_t width, std::uint32_t height) {
        const auto make = [&](gpu::Format format, std::uint32_t count) {
            return device.texture({.label = "a picture",
                                   .format = format,
                                   .width = width,
                                   .height = height,
                                   .samples = count,
                                   .target = true});
        };
        gpu::Texture new_light = make(gpu::Format::Rgba16Float, 1);
        gpu::Texture new_samples = target.samples > 1 ? make(gpu::Format::Rgba16Float, target.samples) : gpu::Texture{};
        gpu::Texture new_depth =
            target.depth != DepthFormat::NoDepth ? make(gpu::Format::Depth32Float, target.samples) : gpu::Texture{};
        finisher->bind(new_light);
        light = std::move(new_light);
        samples = std::move(new_samples);
        depth = std::move(new_depth);
    }

    /// If it throws, the next call tries again.
    void replace_lost_device() {
        const bool is_the_pages = connection && connection->device() == nullptr;
        if (is_the_pages || device.probe()) return;
        world.impl_->drop_device();
        connection.reset();  // A window can have only one surface.
        connection = std::make_unique<gpu::Connection>(window, portable, world.impl_->measures);
        adapter = connection->adapter();
        window_format = connection->window_format();
        world.impl_->use_device(connection->device(), adapter.name);
    }

    /// What a lost device has reported is of no use.
    void check() {
        if (device.probe()) connection->check();
    }

    /// `clear` says whether the whole colour target is cleared, or only the viewport.
    void draw(const Viewpoint& viewpoint, const Viewport& viewport, const DrawOptions& options, bool clear) {
        if (!device.probe()) return;
        const bool multisampled = target.samples > 1;
        const gpu::Ref color = (multisampled ? samples : light).view.ref();
        const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
        const View view{.camera = viewpoint.camera(aspect, true),
                        .viewport = viewport,
                        .color = gpu::from_ref<WGPUTextureView>(color),
                        .resolve = gpu::from_ref<WGPUTextureView>(multisampled ? light.view.ref() : nullptr),
                        .depth = gpu::from_ref<WGPUTextureView>(depth.view.ref()),
                        .options = options};
        gpu::Encoder encoder(device);
        {
            gpu::RenderPass pass(encoder, {.label = "clear",
                                           .color = color,
                                           .depth = depth.view.ref(),
                                           .clear_color = clear,
                                           .clear_depth = 0,
                                           .viewport = viewport});
            if (!clear) finisher->wipe(pass);
        }
        world.draw(gpu::from_ref<WGPUCommandEncoder>(encoder.ref()), view);
        encoder.submit();
        check();
    }

    NativeWindow window;
    bool portable;
    std::unique_ptr<gpu::Connection> connection;  ///< Null only while the device is lost.
    AdapterInfo adapter;
    std::optional<ColorFormat> window_format;
    World world;
    gpu::Device& device;  ///< The world's, so that its statistics count the stage too.
    TargetFormat target;
    std::unique_ptr<Finisher> finisher;
    gpu::Texture light, samples, depth;  ///< With 4 samples, `samples` is drawn into and resolved to `light`.
    ColorSpace space = ColorSpace::Linear;
};

Stage::Stage(const StageOptions& options) {
    impl_ = std::make_unique<Impl>(options);
    impl_->check();
}

Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

World& Stage::world() { return impl_->world; }

const AdapterInfo& Stage::adapter() const { return impl_->adapter; }

void Stage::resize(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) return;
    impl_->resize(width, height);
    impl_->check();
}

void Stage::draw(const Viewpoint& viewpoint, const DrawOptions& options) {
    impl_->replace_lost_device();
    const gpu::TextureDesc& size = impl_->light.desc;
    impl_->draw(viewpoint, {.width = size.width, .height = size.height}, options, true);
    impl_->space = options.color_space;
}

void Stage::draw_inset(const Viewpoint& viewpoint, const Viewport& viewport, const DrawOptions& options) {
    const gpu::TextureDesc& size = impl_->light.desc;
    if (std::uint64_t{viewport.x} + viewport.width > size.width ||
        std::uint64_t{viewport.y} + viewport.height > size.height)
        fail(ErrorCode::BadArgument, "the inset reaches past the stage's ", size.width, "x", size.height);
    if (viewport.width > 0 && viewport.height > 0) impl_->draw(viewpoint, viewport, options, false);
}

void Stage::present(const Finish& finish) {
    Impl& stage = *impl_;
    if (!stage.window_format) fail(ErrorCode::BadArgument, "this stage has no window");
    check_finish(finish);
    if (!stage.device.probe()) return;
    if (const gpu::Ref image = stage.connection->acquire(stage.light.desc.width, stage.light.desc.height)) {
        gpu::Encoder encoder(stage.device);
        stage.finisher->record(encoder, image, true, finish, stage.space);
        encoder.submit();
        if (stage.device.probe()) stage.connection->present();
    }
    stage.check();
}

Image Stage::capture(const Finish& finish) {
    Impl& stage = *impl_;
    check_finish(finish);
    stage.device.probe();
    const gpu::TextureDesc& size = stage.light.desc;
    const gpu::Texture picture =
        stage.device.texture({.label = "a picture", .width = size.width, .height = size.height, .target = true});
    gpu::Encoder encoder(stage.device);
    stage.finisher->record(encoder, picture.view.ref(), false, finish, stage.space);
    Image image{.width = size.width, .height = size.height, .rgba = read_texture<std::uint8_t>(encoder, picture)};
    stage.check();
    return image;
}

std::vector<float> Stage::capture_light() {
    impl_->device.probe();
    gpu::Encoder encoder(impl_->device);
    const auto halves = read_texture<std::uint16_t>(encoder, impl_->light);
    impl_->check();
    std::vector<float> light(halves.size());
    std::ranges::transform(halves, light.begin(), glm::unpackHalf1x16);
    return light;
}

}  // namespace brazier
