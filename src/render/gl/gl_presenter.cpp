#include <algorithm>
#include <cmath>
#include <utility>

#include "brazier/gl.hpp"
#include "core/text.h"
#include "render/gl/list_painter.h"

namespace brazier {

struct GlPresenter::Impl {
    Impl(World& shown, gl::Loader finder, const GlOptions& chosen)
        : world(shown), lifetime(shown.lifetime()), loader(std::move(finder)), options(chosen) {
        if (!loader) fail(ErrorCode::BadArgument, "the OpenGL loader is null");
        if (world.backend() != Backend::Cpu)
            fail(ErrorCode::BadArgument, "OpenGL can draw only a world that has the CPU back end");
        if (options.color_space > ColorSpace::Display) fail(ErrorCode::BadArgument, "the colour space is not known");
        open();
        // After its first list, a world filters each image as it is loaded, and not in a frame.
        static_cast<void>(world.draw_list({.camera = Viewpoint().camera(1, false),
                                           .viewport = {.width = 1, .height = 1},
                                           .options = {.scenery = false, .effects = false, .lights = false},
                                           .since = 0}));
    }

    void open() {
        const gl::Api& functions = api.emplace(loader);
        const gl::BorrowedState state(functions);
        painter.emplace(functions, options);
    }

    [[nodiscard]] std::span<const DrawCommand> commands() const {
        return painter ? painter->commands() : std::span<const DrawCommand>();
    }
    void draw(std::span<const DrawCommand> some) {
        if (painter) painter->draw(some);
    }

    World& world;
    std::weak_ptr<const void> lifetime;
    gl::Loader loader;
    GlOptions options;
    std::optional<gl::Api> api;
    std::optional<gl::ListPainter> painter;  ///< Absent while there is no context.
    std::size_t drawn = 0;                   ///< Commands that `draw_behind` has passed.
};

GlPresenter::GlPresenter(World& world, GlLoader loader, const GlOptions& options)
    : impl_(std::make_unique<Impl>(world, loader, options)) {}

GlPresenter::GlPresenter(World& world, GlPointerLoader loader, const GlOptions& options) {
    const auto find = [loader](const char* name) { return reinterpret_cast<gl::AnyFunction>(loader(name)); };
    impl_ = std::make_unique<Impl>(world, loader != nullptr ? gl::Loader(find) : gl::Loader(), options);
}

GlPresenter::GlPresenter(GlPresenter&&) noexcept = default;
GlPresenter& GlPresenter::operator=(GlPresenter&&) noexcept = default;
GlPresenter::~GlPresenter() = default;

void GlPresenter::draw(const GlView& view) {
    GlView effects_alone = view;
    effects_alone.options.scenery = false;
    prepare(effects_alone);
    draw_rest();
}

DrawList GlPresenter::prepare(const GlView& view) {
    if (impl_->lifetime.expired()) fail(ErrorCode::StaleHandle, "the presenter's world has been destroyed");
    if (!impl_->painter) impl_->open();
    impl_->drawn = 0;
    return impl_->painter.value().prepare(impl_->world, view);
}

void GlPresenter::draw_behind(float split) {
    if (std::isnan(split)) fail(ErrorCode::BadArgument, "the split is not a number");
    const std::span rest = impl_->commands().subspan(impl_->drawn);
    const std::span behind(rest.begin(), std::ranges::find_if(rest, [split](const DrawCommand& command) {
                               return command.depth <= split;
                           }));
    impl_->drawn += behind.size();
    impl_->draw(behind);
}

void GlPresenter::draw_rest() {
    impl_->draw(impl_->commands().subspan(std::exchange(impl_->drawn, impl_->commands().size())));
}

void GlPresenter::draw_commands(std::uint32_t first, std::uint32_t count) {
    const std::span commands = impl_->commands();
    if (std::uint64_t{first} + count > commands.size())
        fail(ErrorCode::BadArgument, "the list has ", commands.size(), " commands, so it lacks ", count,
             " from number ", first);
    impl_->draw(commands.subspan(first, count));
}

void GlPresenter::forget_context() {
    if (impl_->painter) impl_->painter->forget_objects();
    impl_->painter.reset();
    impl_->drawn = 0;
}

}  // namespace brazier
