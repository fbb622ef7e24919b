// How a layered look puts several images together. shaders/particle/layering.wgsl reads these.
#pragma once

#include <cstdint>

#include "core/atlas_records.h"
#include "core/linear_algebra.h"

namespace brazier {

/// Layers are sampled in this order, so the first three can move the rest.
enum class LayerUse : std::uint32_t {
    Warp,
    Flow,
    MotionVectors,
    Multiply,
    Add,
    Mask,
    Erosion,
    Normals,
    PositiveLight,  // From the right, the top and behind.
    NegativeLight
};

enum class LayerFlag : std::uint32_t {
    Repeat = 1,
    Mirror = 2,
    Nearest = 4,
    Polar = 8,
    Frames = 16,    // It has the frames of the sprite's flipbook.
    Scrolled = 32,  // By the sprite's own `scroll`.
    Blends = 64,    // The colour of a clear texel must not show.
};

enum class LayeringFlag : std::uint32_t {
    Erodes = 1,
    ErodesByImage = 2,    // Otherwise it goes by the sprite's own alpha.
    ErodesByOpacity = 4,  // Otherwise it goes by `dissolve`.
    HasEdgeColor = 8,
};

/// A sprite has room for one number that says how far all its layers have panned. That wraps after so many seconds,
/// in which each layer must pan by whole images.
inline constexpr std::uint32_t kPanSeconds = 32;
/// That number has 12 bits in `scroll`, and its 4 lowest above these frames.
inline constexpr std::uint32_t kMaxLayeredFrames = 256;
/// A layered sprite's mip level is that of an image with this many levels below its first.
inline constexpr std::uint32_t kLayeredLevels = 14;

/// Followed by a TextureLayerRecord and a TailRecord for each layer, and then by the RampStopRecords.
struct alignas(16) LayeringRecord {
    std::uint32_t layers = 0;
    std::uint32_t stops = 0;
    std::uint32_t flags = 0;
    float flow_cycles = 0;  // In kPanSeconds.
    float face_on = 1;      // What multiplies a mesh's alpha where it faces the camera, and at its outline.
    float edge_on = 1;
    float fresnel_power = 1;
    float softness = 0;  // Of erosion, as are the rest.
    vec3 edge_color{};   // Light.
    float edge_width = 0;
    float edge_brightness = 1;
    float unused = 0;
    vec2 more_unused{};
};

struct alignas(16) TextureLayerRecord {
    std::uint32_t corner = 0;  // As in a LookRecord.
    std::uint32_t layer = 0;
    vec2 tile{};
    vec2 tiling{};
    vec2 pan{};         // In kPanSeconds.
    vec2 range{};       // What black and white become. For a layer that moves others, how far in U and in V.
    vec2 level_bias{};  // From the sprite's mip level to its own, going by U and by V.
    float last_level = 0;
    LayerUse kind = LayerUse::Multiply;
    std::uint32_t flags = 0;
    float twist = 0;  // Turns from the centre to the rim.
};

/// A stop's light is `color` times the particle's brightest channel, plus `own` times the particle's colour.
struct alignas(16) RampStopRecord {
    vec3 color{};
    float own = 0;
    float grey = 0;
    float opacity = 1;
    vec2 unused{};
};

}  // namespace brazier
