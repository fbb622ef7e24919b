// What the CPU back end makes of a view, for any graphics API to draw. See docs/draw-list.md.
//
// Generated from brazier/draw_list.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"
#include "brazier/c/scenery_list.h"
#include "brazier/c/view.h"

BRAZIER_BEGIN_C

/// A view that a list is made for.
typedef struct BrazierListView {
    BrazierCamera camera;
    BrazierViewport viewport;  ///< The part of the target that the list will be drawn into.
    BrazierDrawOptions options;
    /// Metres ahead of the camera of the host's own transparent objects, in any order. No command reaches across one.
    BrazierFloats splits;
    /// The `revision` of the last list whose textures the host took, or zero if it has none. By default, that of the
    /// last list which gave no number.
    const uint64_t* since;
    bool signed_depth;      ///< The projection's depth runs from -1 to 1, as OpenGL's does.
    bool rows_from_bottom;  ///< The viewport, and a fragment's place, count rows upward, as OpenGL does.
    bool has_depth;         ///< The target has a depth buffer. Without one, opaque particles are sorted too.
} BrazierListView;
BRAZIER_API BrazierListView brazier_default_list_view(void);

/// A sprite, a segment of a ribbon, a triangle or a mesh, in view space. Brazier's shaders read it as four vectors of
/// four unsigned integers.
typedef struct BrazierDrawRecord {
    uint32_t words[16];
} BrazierDrawRecord;
BRAZIER_LIST(BrazierDrawRecords, BrazierDrawRecord);

/// How a fragment's colour S, with alpha A, joins the target's D.
typedef enum BrazierListBlend {
    BRAZIER_LIST_BLEND_PREMULTIPLIED,  ///< S + D × (1 − A). Additive light has an A of zero.
    BRAZIER_LIST_BLEND_MULTIPLY,       ///< D × (1 − S) for colour, and as the last for alpha.
} BrazierListBlend;

/// One instanced draw of triangles, with an instance for each of a range of records.
typedef struct BrazierDrawCommand {
    uint32_t first, count;  ///< Its range of the list's `records`.
    uint32_t vertices;      ///< Of each instance. The shader hides those that a record does not need.
    uint32_t mesh;          ///< Zero, or a number for the one mesh that all its records are.
    BrazierListBlend blend;
    bool writes_depth;  ///< Every command tests depth.
    bool reads_depth;   ///< It may have soft particles, which need the scene's depth as a texture.
    bool reads_color;   ///< It is heat distortion, which needs a copy of the scene.
    /// A key for the host's own sorting: it goes after each split that is at least this far away, and before the rest.
    float depth;
} BrazierDrawCommand;
BRAZIER_LIST(BrazierDrawCommands, BrazierDrawCommand);

/// A point light in the world. At a distance d it gives color / (d² + size²), faded to nothing at its range.
typedef struct BrazierListLight {
    BrazierVec3 position;
    float range;        ///< Metres.
    BrazierVec3 color;  ///< Linear.
    float size;         ///< Metres. A larger one spreads its light more evenly.
} BrazierListLight;
BRAZIER_LIST(BrazierListLights, BrazierListLight);

/// A light that shines in a cone. Where c is the cosine of the angle from `direction`, it gives `light` times
/// smoothstep(0, 1, c × angle_scale + angle_offset).
typedef struct BrazierListSpotLight {
    BrazierListLight light;
    BrazierVec3 direction;            ///< The way that it shines, with a length of 1.
    float angle_scale, angle_offset;  ///< The cosine at the cone's edge is -angle_offset / angle_scale.
} BrazierListSpotLight;
BRAZIER_LIST(BrazierListSpotLights, BrazierListSpotLight);

/// New texels for a rectangle of one layer and mip level.
typedef struct BrazierTexturePatch {
    uint32_t x, y, width, height;  ///< In texels of its level.
    uint32_t layer, level;         ///< The layer and mip level, counted from zero.
    BrazierBytes bytes;            ///< Rows from `y` on, with no padding.
} BrazierTexturePatch;
BRAZIER_LIST(BrazierTexturePatches, BrazierTexturePatch);

/// What has become of a texture since an earlier list.
typedef struct BrazierTextureChanges {
    bool is_new;  ///< Make it anew at this size. The patches then have all of it that is used.
    uint32_t width, height, layers, levels;  ///< Its size in texels, layers and mip levels.
    BrazierTexturePatches patches;           ///< What to upload before drawing this list.
} BrazierTextureChanges;

/// All that it points to is valid until the world's next update or list.
typedef struct BrazierDrawList {
    BrazierDrawRecords records;         ///< The particles, of which each command draws a range.
    BrazierDrawCommands commands;       ///< In the order of drawing.
    BrazierListLights lights;           ///< The point lights of particles and scenery that reach the view.
    BrazierListSpotLights spot_lights;  ///< The scenery's spot lights that may reach the view.
    BrazierListInstances instances;     ///< The scenery, of which each batch draws a range.
    BrazierListBatches batches;         ///< The opaque ones, and then the transparent ones from the farthest.
    BrazierTextureChanges atlas;        ///< RGBA8, in layers: sRGB for a view in the linear colour space.
    BrazierTextureChanges looks;        ///< RGBA32UI.
    BrazierBytes uniforms;              ///< The view's uniform block. Its size never changes.
    uint64_t revision;                  ///< Of the two textures, for the next view's `since`.
    bool has_octagons;  ///< Its sprites are large, so each has 18 vertices that fit it closely. `uniforms` says so too.
} BrazierDrawList;

typedef enum BrazierShaderLanguage {
    BRAZIER_SHADER_LANGUAGE_WGSL,
    BRAZIER_SHADER_LANGUAGE_GLSL330,
    BRAZIER_SHADER_LANGUAGE_GLSL_ES300,
} BrazierShaderLanguage;

/// In WGSL the two are one module, with the entry points `vertex` and `fragment`.
typedef struct BrazierListShader {
    const char* vertex;    ///< The source text of each stage.
    const char* fragment;  ///< The source text of each stage.
} BrazierListShader;

/// The shader that draws every command of a list. Its text lasts for ever.
BRAZIER_API BrazierResult brazier_list_shader(BrazierShaderLanguage language, BrazierListShader* shader);

BRAZIER_END_C
