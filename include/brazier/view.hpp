// Where and how a world is drawn.
#pragma once

#include <cstdint>

#include "brazier/export.h"
#include "brazier/math.hpp"

// The handles of webgpu.h, so that including Brazier does not require it.
// NOLINTBEGIN(modernize-use-using)
typedef struct WGPUDeviceImpl* WGPUDevice;
typedef struct WGPUCommandEncoderImpl* WGPUCommandEncoder;
typedef struct WGPUTextureViewImpl* WGPUTextureView;
// NOLINTEND(modernize-use-using)

namespace brazier {

enum class ColorFormat : std::uint8_t {
    Rgba16Float,
    Rgba8Unorm,
    Rgba8UnormSrgb,
    Bgra8Unorm,
    Bgra8UnormSrgb,
    Rgb10A2Unorm
};

// Xlib defines `None` as a macro, so nothing public has that name.
enum class DepthFormat : std::uint8_t { NoDepth, Depth16Unorm, Depth24Plus, Depth24PlusStencil8, Depth32Float };

/// What every view of a world draws into. Pipelines are built for it once.
struct TargetFormat {
    ColorFormat color = ColorFormat::Rgba16Float;  ///< That of each view's colour texture.
    DepthFormat depth = DepthFormat::NoDepth;      ///< That of each view's depth texture, if it has one.
    std::uint32_t samples = 1;                     ///< 1 or 4.
    bool reversed_depth = false;                   ///< The near plane is at depth 1.
    /// Depth can be bound as a texture. Without that, all sprites are quads, and none is soft.
    bool depth_bindable = true;
    bool color_bindable = false;  ///< So can colour. Without that, there is no heat distortion.
};

/// The numbers that are blended in a target.
enum class ColorSpace : std::uint8_t {
    Linear,   ///< Light: a float or sRGB-format target.
    Display,  ///< sRGB values as they are shown: a plain 8-bit canvas.
};

/// How particles and small instances reach the screen. The picture is the same.
enum class Raster : std::uint8_t {
    Auto,     ///< Each by the way that is fastest on this device, as its `Tuning` says.
    Quads,    ///< All as triangles.
    Compute,  ///< Through compute shaders wherever they can be. Opaque scenery is lit in one too.
};

/// Whether opaque instances that are hidden behind others are skipped. The picture is the same.
enum class Occlusion : std::uint8_t {
    Auto,  ///< Once instances of more than 28 triangles have a million between them.
    On,
    Off,
};

struct Camera {
    Mat4 view{};        ///< World to view, where the camera looks down -Z. A rotation and a translation.
    Mat4 projection{};  ///< Perspective or orthographic, with depth from 0 to 1 as WebGPU has it.
};

/// A camera for hosts that have no matrices of their own.
struct Viewpoint {
    Vec3 position{.x = 0, .y = 1, .z = 3};  ///< Where the camera stands.
    Vec3 target{};                          ///< The point that it looks at, which must not be its position.
    float fov = 50;                         ///< Vertical, in degrees: 0.001 to 179.
    float near_plane = 0.05F;  ///< It sees nothing nearer, in metres. Above zero, unless it is orthographic.
    float far_plane = 10'000;  ///< It sees nothing farther, in metres. It must be beyond the near plane.
    float ortho_height = 0;    ///< Above zero: an orthographic camera that sees this many metres.

    /// Works out a camera's matrices. `aspect` is the view's width over its height.
    [[nodiscard]] BRAZIER_API Camera camera(float aspect, bool reversed_depth) const;
};

/// Pixels of the target, from its top left corner.
struct Viewport {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
};

/// A host's own fog, which goes by depth alone. Effects take it after their world's.
struct DepthFog {
    Color color{};
    float start = 0, end = 0;  ///< If `end` is the greater, it thickens smoothly between them, and hides all past that.
    float density = 0;         ///< Otherwise, light falls as exp(-(density × metres)²).
};

struct DrawOptions {
    /// Whether the target holds linear light, or sRGB values as they are shown.
    ColorSpace color_space = ColorSpace::Linear;
    /// Whether particles and small instances are drawn as triangles or by compute shaders.
    Raster raster = Raster::Auto;
    bool cull = true;  ///< Skip emitters and instances whose bounds are out of view.
    /// Draw the two apart to put your own transparent objects between them.
    bool scenery = true, effects = true;
    /// This is the view whose depth particles collide with, in the next frame. Set it on one view a frame.
    bool collides = false;
    /// Additive light has no alpha, so it is lost where a transparent target is divided by its alpha. This gives it
    /// some, for two full-screen passes. The target's colour must be bindable.
    bool cover_glow = false;

    // For scenery.
    std::uint32_t layers = ~0U;  ///< The instances that it sees.
    float coarseness = 1;  ///< Multiplies the sizes below which coarser levels of detail show. Zero is full detail.
    /// With false, this view goes without the sun's shadows, or without point and spot lights.
    bool shadows = true, lights = true;
    bool show_bounds = false;  ///< Outline each opaque instance's box.

    // For effects.
    std::uint32_t play_layers = ~0U;  ///< The plays that it sees.
    /// It shows only the plays that stand at least `plays_from` metres ahead of the camera, and less than `plays_to`.
    /// Draw such slabs from the farthest, to put your own transparent objects between them.
    float plays_from = -1e30F, plays_to = 1e30F;
    DepthFog fog{};  ///< The host's own fog, for effects to fade into. By default there is none.
    /// Shade a quarter as many pixels, for a softer look. Opaque, multiplying and distorting particles stay sharp, and
    /// go behind the rest. The target's depth must be bindable.
    bool half_resolution = false;
    /// Draw decals as plain sprites, which need no depth. A `Stage` with no scenery always does.
    bool flat_decals = false;

    Occlusion occlusion = Occlusion::Auto;  ///< For scenery that WebGPU draws, and only with `cull`.
};

struct View {
    Camera camera{};
    Viewport viewport{};                ///< Must lie inside the target. An empty one draws nothing.
    WGPUTextureView color = nullptr;    ///< Loaded and blended into.
    WGPUTextureView resolve = nullptr;  ///< Optional, with 4 samples.
    /// Tested, and written by scenery and opaque particles. Required if the format names one.
    WGPUTextureView depth = nullptr;
    WGPUTextureView depth_sampled = nullptr;  ///< With a stencil format: a view of the depth aspect alone.
    DrawOptions options{};
    /// The viewport is the whole target, which is first cleared to transparent black and the far plane. That can be
    /// quicker than a pass of your own.
    bool clear = false;
};

}  // namespace brazier
