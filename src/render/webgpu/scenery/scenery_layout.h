// The constants and records that the scenery passes share with their shaders. These work in the world's axes with the
// eye at the origin, so that floats stay precise however far the camera travels.
#pragma once

#include "render/webgpu/lighting/cascade_layout.h"
#include "runtime/lights/records.h"
#include "runtime/scenery/records.h"

namespace brazier {

/// Pixels across the square that one workgroup of deferred shading lights.
inline constexpr std::uint32_t kShadedSide = 8;
/// Triangles that one workgroup rasterises.
inline constexpr std::uint32_t kSpecksPerGroup = 64;

/// Slots of the buffer of draws. Each frustum then has one for each mesh and level.
inline constexpr std::uint32_t kSpeckDraw = 0;
inline constexpr std::uint32_t kBlendedDraw = 1;
inline constexpr std::uint32_t kFirstMeshDraw = 2;

/// Where the first word of `coverage` is in a DrawSlot.
inline constexpr std::uint32_t kPatchesWord = 12;
/// See lighting/layers.wgsl.
inline constexpr std::uint32_t kLayerWords = 5;
/// Pixels that one workgroup puts the layers of in order.
inline constexpr std::uint32_t kPixelsPerLayerGroup = 256;
inline constexpr std::uint32_t kTallyBytes = 8;
/// Triangles are counted by so many, so that a word holds those of many views.
inline constexpr std::uint32_t kTalliedTriangles = 32;
inline constexpr std::uint32_t kSpansHeaderBytes = 16;
inline constexpr std::uint32_t kMemberSpanBytes = 64;

/// Each texel of a level of the depth pyramid covers so many of the level below, or so many pixels, across and down.
inline constexpr std::uint32_t kPyramidStep = 4;
inline constexpr std::uint32_t kPyramidLevels = 5;
/// Texels that one workgroup makes.
inline constexpr std::uint32_t kPyramidGroup = 64;

enum class SceneryFlag : std::uint32_t {
    Cull = 1,
    Lights = 2,
    DisplaySpace = 4,
    Multisampled = 8,
    Orthographic = 16,
    ReversedDepth = 32,
    Deferred = 64,
    Occluders = 128,  // Only the instances that are likely to hide others are listed.
    Occlusion = 256,  // Those that are behind the depth pyramid are left out.
};

struct alignas(16) SceneryView {
    Mat4 clip_from_world{};
    Mat4 cascades{};  // A column is a centre in the sun's axes and a radius. The last has the highest caster in x.
    vec3 eye{};
    float pixels_per_metre = 0;  // At a distance of one.
    vec3 ahead{};
    float coarseness = 0;
    vec2 corner{};  // The viewport, in pixels.
    vec2 size{};
    Ticks now = 0;
    std::uint32_t flags = 0;
    std::uint32_t layers = 0;
    std::uint32_t table = 0;  // These are as in Batches::Plan.
    std::uint32_t opaque_batches = 0;
    std::uint32_t blended_batches = 0;
    std::uint32_t blended_triangles = 0;
    std::uint32_t members = 0;
    std::uint32_t spans = 0;
    std::uint32_t draws = 0;
    std::uint32_t frustums = 0;        // That it is culled against: the camera's, and then one for each cascade.
    std::uint32_t speck_capacity = 0;  // Triangles. The blended ones are listed after.
    float speck_pixels = 0;
    float shadow_texels = 0;
    std::uint32_t layer_capacity = 0;  // Layers of transparent scenery in all pixels. Zero if none are kept.
    // Words of the cull's working buffer, which is the last that it may bind. Its verdicts come first.
    std::uint32_t first_hint = 0;  // For each member, whether it was of no use as an occluder in the last frame.
    std::uint32_t first_pyramid_texel = 0;
    std::uint32_t working_words = 0;  // Zero with no occlusion.
    std::uint32_t unused = 0;
};

/// One slot of the buffer of draws, which the GPU fills and the draw's shaders then read.
struct alignas(16) DrawSlot {
    std::uint32_t corners = 0;  // The arguments of a draw, indexed or not.
    std::uint32_t instances = 0;
    std::uint32_t first_index = 0;
    std::uint32_t base_vertex = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t first_listed = 0;
    std::uint32_t frustum = 0;
    std::uint32_t mesh = 0;
    Cell outlines{};  // The arguments of the draw of their bounds.
    Cell coverage{};  // For the blended draw, its patches in x: see gpu/coverage.wgsl.
};

}  // namespace brazier
