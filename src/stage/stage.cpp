#include "brazier/stage.hpp"

#include "core/ranges.h"
#include "core/text.h"
#include "stage/stage_renderer.h"

namespace brazier {
namespace {

WorldOptions options_for(const StageOptions& stage, const gpu::Connection& connection) {
    WorldOptions options = stage.world;
    options.target = {.color = ColorFormat::Rgba16Float,
                      .depth = stage.depth ? DepthFormat::Depth32Float : DepthFormat::NoDepth,
                      .samples = stage.samples,
                      .reversed_depth = true,
                      .color_bindable = true};
    if (options.adapter.empty()) options.adapter = connection.adapter().name;
    if (options.backend == Backend::Auto && connection.compiles_slowly()) options.backend = Backend::Cpu;
    return options;
}

void check_finish(const Finish& finish) {
    for (const float level : {finish.background.r, finish.background.g, finish.background.b})
        checked_number(level, "a channel of the background", 0, 1);
    checked_number(finish.exposure, "the exposure", 0, 1e6);
    checked_number(finish.bloom, "the bloom", 0, 1);
}

}  // namespace

struct Stage::Impl {
    explicit Impl(const StageOptions& options)
        : window(options.window),
          portable(options.portable),
          measures(options.world.measure),
          link{.connection = connect(),
               .size = {.width = std::max(options.width, 1U), .height = std::max(options.height, 1U)}},
          adapter(link.connection->adapter()),
          world(link.connection->device(), options_for(options, *link.connection),
                std::make_unique<StageFactory>(link)) {}

    [[nodiscard]] std::unique_ptr<gpu::Connection> connect() const {
        return std::make_unique<gpu::Connection>(window, portable, measures);
    }

    /// If it throws, the next call tries again.
    void replace_lost_device() {
        const bool is_the_pages = link.connection && link.connection->device() == nullptr;
        if (is_the_pages || !world.device_lost()) return;
        link.connection.reset();  // A window can have only one surface.
        link.connection = connect();
        adapter = link.connection->adapter();
        world.replace_device(link.connection->device(), adapter.name);
    }

    /// Calls `action(canvas)`, and throws any error that WebGPU has reported. Returns false if the device is lost.
    template <class Action>
    bool use_canvas(const Action& action) {
        if (world.device_lost() || !unless_device_lost([&] { action(*link.canvas); })) return false;
        if (!world.device_lost()) link.connection->check();  // What a lost device has reported is of no use.
        return true;
    }

    void draw(const Viewpoint& viewpoint, const Viewport& viewport, DrawOptions options, bool clear) {
        options.flat_decals |= world.activity().instances == 0;
        const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
        use_canvas([&](Canvas& canvas) {
            canvas.draw(world, {.camera = viewpoint.camera(aspect, true), .viewport = viewport, .options = options},
                        clear);
        });
    }

    NativeWindow window;
    bool portable, measures;
    StageLink link;
    AdapterInfo adapter;
    World world;
    ColorSpace space = ColorSpace::Linear;  ///< Of what was last drawn.
};

Stage::Stage(const StageOptions& options) : impl_(std::make_unique<Impl>(options)) {
    if (!impl_->world.device_lost()) impl_->link.connection->check();
}

Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

World& Stage::world() { return impl_->world; }

const AdapterInfo& Stage::adapter() const { return impl_->adapter; }

void Stage::resize(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) return;
    gpu::check_texture_size({.label = "a picture", .width = width, .height = height}, world().limits().target_side);
    const Viewport size{.width = width, .height = height};
    const auto resize = [&](Canvas& canvas) {
        canvas.resize(size);
        impl_->link.size = size;
    };
    if (!impl_->use_canvas(resize)) impl_->link.size = size;  // For the next device.
}

void Stage::draw(const Viewpoint& viewpoint, const DrawOptions& options) {
    impl_->replace_lost_device();
    impl_->draw(viewpoint, impl_->link.size, options, true);
    impl_->space = options.color_space;
}

void Stage::draw_inset(const Viewpoint& viewpoint, const Viewport& viewport, const DrawOptions& options) {
    const Viewport& size = impl_->link.size;
    if (std::uint64_t{viewport.x} + viewport.width > size.width ||
        std::uint64_t{viewport.y} + viewport.height > size.height)
        fail(ErrorCode::BadArgument, "the inset reaches past the stage's ", size.width, "x", size.height);
    if (viewport.width > 0 && viewport.height > 0) impl_->draw(viewpoint, viewport, options, false);
}

void Stage::present(const Finish& finish) {
    const StageLink& link = impl_->link;
    if (link.connection && !link.connection->window_format()) fail(ErrorCode::BadArgument, "this stage has no window");
    check_finish(finish);
    impl_->use_canvas([&](Canvas& canvas) {
        const gpu::Ref image = link.connection->acquire(link.size.width, link.size.height);
        if (image == nullptr) return;
        canvas.show(image, finish, impl_->space);
        if (canvas.device().probe()) link.connection->present();
    });
}

Image Stage::capture(const Finish& finish) {
    check_finish(finish);
    Image image;
    if (!impl_->use_canvas([&](Canvas& canvas) { image = canvas.capture(finish, impl_->space); })) fail_to_read_gpu();
    return image;
}

std::vector<float> Stage::capture_light() {
    std::vector<float> light;
    if (!impl_->use_canvas([&](Canvas& canvas) { light = canvas.capture_light(); })) fail_to_read_gpu();
    return light;
}

}  // namespace brazier
