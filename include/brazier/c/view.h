// Where and how a world is drawn.
//
// Generated from brazier/view.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

typedef enum BrazierColorFormat {
    BRAZIER_COLOR_FORMAT_RGBA16FLOAT,
    BRAZIER_COLOR_FORMAT_RGBA8UNORM,
    BRAZIER_COLOR_FORMAT_RGBA8UNORM_SRGB,
    BRAZIER_COLOR_FORMAT_BGRA8UNORM,
    BRAZIER_COLOR_FORMAT_BGRA8UNORM_SRGB,
    BRAZIER_COLOR_FORMAT_RGB10A2UNORM,
} BrazierColorFormat;

typedef enum BrazierDepthFormat {
    BRAZIER_DEPTH_FORMAT_NONE,
    BRAZIER_DEPTH_FORMAT_DEPTH16UNORM,
    BRAZIER_DEPTH_FORMAT_DEPTH24PLUS,
    BRAZIER_DEPTH_FORMAT_DEPTH24PLUS_STENCIL8,
    BRAZIER_DEPTH_FORMAT_DEPTH32FLOAT,
} BrazierDepthFormat;

/// What every view of a world draws into. Pipelines are built for it once.
typedef struct BrazierTargetFormat {
    BrazierColorFormat color;  ///< That of each view's colour texture.
    BrazierDepthFormat depth;  ///< That of each view's depth texture, if it has one.
    uint32_t samples;          ///< 1 or 4.
    bool reversed_depth;       ///< The near plane is at depth 1.
    bool depth_bindable;  ///< Depth can be bound as a texture. Without that, all sprites are quads, and none is soft.
    bool color_bindable;  ///< So can colour. Without that, there is no heat distortion.
} BrazierTargetFormat;

/// The numbers that are blended in a target.
typedef enum BrazierColorSpace {
    BRAZIER_COLOR_SPACE_LINEAR,   ///< Light: a float or sRGB-format target.
    BRAZIER_COLOR_SPACE_DISPLAY,  ///< sRGB values as they are shown: a plain 8-bit canvas.
} BrazierColorSpace;

/// How particles and small instances reach the screen. The picture is the same.
typedef enum BrazierRaster {
    BRAZIER_RASTER_AUTO,     ///< Each by the way that is fastest on this device, as its `BrazierTuning` says.
    BRAZIER_RASTER_QUADS,    ///< All as triangles.
    BRAZIER_RASTER_COMPUTE,  ///< Through compute shaders wherever they can be. Opaque scenery is lit in one too.
} BrazierRaster;

/// Whether opaque instances that are hidden behind others are skipped. The picture is the same.
typedef enum BrazierOcclusion {
    BRAZIER_OCCLUSION_AUTO,  ///< Once instances of more than 28 triangles have a million between them.
    BRAZIER_OCCLUSION_ON,
    BRAZIER_OCCLUSION_OFF,
} BrazierOcclusion;

typedef struct BrazierCamera {
    float view[16];        ///< World to view, where the camera looks down -Z. A rotation and a translation.
    float projection[16];  ///< Perspective or orthographic, with depth from 0 to 1 as WebGPU has it.
} BrazierCamera;

/// A camera for hosts that have no matrices of their own.
typedef struct BrazierViewpoint {
    BrazierVec3 position;  ///< Where the camera stands.
    BrazierVec3 target;    ///< The point that it looks at, which must not be its position.
    float fov;             ///< Vertical, in degrees: 0.001 to 179.
    float near_plane;      ///< It sees nothing nearer, in metres. Above zero, unless it is orthographic.
    float far_plane;       ///< It sees nothing farther, in metres. It must be beyond the near plane.
    float ortho_height;    ///< Above zero: an orthographic camera that sees this many metres.
} BrazierViewpoint;
BRAZIER_API BrazierViewpoint brazier_default_viewpoint(void);

/// Works out a camera's matrices. `aspect` is the view's width over its height.
BRAZIER_API BrazierResult brazier_viewpoint_camera(const BrazierViewpoint* viewpoint, float aspect, bool reversed_depth,
                                                   BrazierCamera* camera);

/// Pixels of the target, from its top left corner.
typedef struct BrazierViewport {
    uint32_t x, y, width, height;
} BrazierViewport;

/// A host's own fog, which goes by depth alone. Effects take it after their world's.
typedef struct BrazierDepthFog {
    BrazierColor color;
    float start, end;  ///< If `end` is the greater, it thickens smoothly between them, and hides all past that.
    float density;     ///< Otherwise, light falls as exp(-(density × metres)²).
} BrazierDepthFog;

typedef struct BrazierDrawOptions {
    BrazierColorSpace color_space;  ///< Whether the target holds linear light, or sRGB values as they are shown.
    BrazierRaster raster;   ///< Whether particles and small instances are drawn as triangles or by compute shaders.
    bool cull;              ///< Skip emitters and instances whose bounds are out of view.
    bool scenery, effects;  ///< Draw the two apart to put your own transparent objects between them.
    /// This is the view whose depth particles collide with, in the next frame. Set it on one view a frame.
    bool collides;
    /// Additive light has no alpha, so it is lost where a transparent target is divided by its alpha. This gives it
    /// some, for two full-screen passes. The target's colour must be bindable.
    bool cover_glow;
    uint32_t layers;       ///< The instances that it sees.
    float coarseness;      ///< Multiplies the sizes below which coarser levels of detail show. Zero is full detail.
    bool shadows, lights;  ///< With false, this view goes without the sun's shadows, or without point and spot lights.
    bool show_bounds;      ///< Outline each opaque instance's box.
    uint32_t play_layers;  ///< The plays that it sees.
    /// It shows only the plays that stand at least `plays_from` metres ahead of the camera, and less than `plays_to`.
    /// Draw such slabs from the farthest, to put your own transparent objects between them.
    float plays_from, plays_to;
    BrazierDepthFog fog;  ///< The host's own fog, for effects to fade into. By default there is none.
    /// Shade a quarter as many pixels, for a softer look. Opaque, multiplying and distorting particles stay sharp, and
    /// go behind the rest. The target's depth must be bindable.
    bool half_resolution;
    /// Draw decals as plain sprites, which need no depth. A `BrazierStage` with no scenery always does.
    bool flat_decals;
    BrazierOcclusion occlusion;  ///< For scenery that WebGPU draws, and only with `cull`.
} BrazierDrawOptions;
BRAZIER_API BrazierDrawOptions brazier_default_draw_options(void);

typedef struct BrazierView {
    BrazierCamera camera;
    BrazierViewport viewport;  ///< Must lie inside the target. An empty one draws nothing.
    WGPUTextureView color;     ///< Loaded and blended into.
    WGPUTextureView resolve;   ///< Optional, with 4 samples.
    WGPUTextureView depth;  ///< Tested, and written by scenery and opaque particles. Required if the format names one.
    WGPUTextureView depth_sampled;  ///< With a stencil format: a view of the depth aspect alone.
    BrazierDrawOptions options;
    /// The viewport is the whole target, which is first cleared to transparent black and the far plane. That can be
    /// quicker than a pass of your own.
    bool clear;
} BrazierView;
BRAZIER_API BrazierView brazier_default_view(void);

BRAZIER_END_C
