// Drawing a world's effects with OpenGL 3.3 or OpenGL ES 3.0, or any later one. See docs/opengl.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "brazier/draw_list.hpp"
#include "brazier/world.hpp"

namespace brazier {

// Each finds a function of the current context by its name. GLFW, EGL and SDL 3 have the first form, and SDL 2 the
// second.
using GlLoader = void (*(*)(const char* name))();
using GlPointerLoader = void* (*)(const char* name);

struct GlOptions {
    /// By default, linear for a target of floats or one that encodes sRGB, and the display's for any other.
    std::optional<ColorSpace> color_space{};
    /// Draw soft particles, and heat distortion. Each copies the target's depth or colour once, in a view that has such
    /// particles.
    bool soft = true, distortion = true;
    bool transparent = false;  ///< The target is shown through its alpha, so heat distortion must move that too.
};

struct GlView {
    Camera camera{};  ///< The matrices that your own shaders use. Depth may be reversed.
    /// Metres ahead of the camera of your own transparent objects, in any order, to draw between.
    std::span<const float> splits{};
    DrawOptions options{};  ///< Its colour space is not used. The presenter's options give that.
};

/// Draws into the framebuffer that is bound, within its viewport. Each call leaves all of OpenGL's state as it was.
/// Every call, and the destructor, needs the presenter's context to be current.
class BRAZIER_API GlPresenter {
public:
    /// Compiles its one program. The world needs the CPU back end. Throws NoGpu if there is no context or it is too
    /// old, and GpuFailure if the driver refuses the shader.
    GlPresenter(World& world, GlLoader loader, const GlOptions& options = {});
    GlPresenter(World& world, GlPointerLoader loader, const GlOptions& options = {});
    GlPresenter(const GlPresenter&) = delete;
    GlPresenter& operator=(const GlPresenter&) = delete;
    GlPresenter(GlPresenter&&) noexcept;
    GlPresenter& operator=(GlPresenter&&) noexcept;
    /// Frees its OpenGL objects.
    ~GlPresenter();

    /// Draws all the effects of one view. Call it after your opaque objects.
    void draw(const GlView& view);

    /// Makes a view's list and uploads it, for the next three calls to draw in parts. Keep the framebuffer and the
    /// viewport until they have. The result has the view's lights and scenery, for your own shaders.
    DrawList prepare(const GlView& view);
    /// Draws what lies behind one of the view's splits, and has not been drawn yet. Take them from the farthest.
    void draw_behind(float split);
    /// Draws all that `draw_behind` has left.
    void draw_rest();
    /// Draws so many of the list's commands, whether or not they have been drawn.
    void draw_commands(std::uint32_t first, std::uint32_t count);

    /// For a context that has been lost or destroyed: forgets its objects, with no call to OpenGL. The next `draw` or
    /// `prepare` makes them anew, in the context that is current then.
    void forget_context();

private:
    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier
