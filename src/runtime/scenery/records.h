// What the GPU holds for scenery. None of it changes while a tween, a clip or a flicker merely goes on.
#pragma once

#include "core/flags.h"
#include "core/linear_algebra.h"
#include "core/ranges.h"
#include "core/ticks.h"
#include "runtime/memory/heap.h"

namespace brazier {

/// Members of a batch that one workgroup culls.
inline constexpr std::uint32_t kMembersPerSpan = 256;
/// A speck is an instance so small that most of its triangles cover no sample. Only those that do are drawn.
inline constexpr std::uint32_t kMaxSpeckTriangles = 28;

/// The properties that a tween can change.
enum class Channel : std::uint32_t { Position, Rotation, Scale, Tint };
inline constexpr std::uint32_t kChannels = 4;

enum class InstanceFlag : std::uint32_t {
    Hidden = 1,
    Special = 2,    // Mirrored, two-sided or with holes, so that the hardware cannot cull its back faces.
    Opaque = 4,     // In part at least.
    Posed = 8,      // In place of a motion, it names a PlaybackRecord.
    Extended = 16,  // It is posed, or its mesh has DetailCells. Only a shader with EXTENDED may draw it.
};

/// instance_cells.h packs it. Addresses are in the high 24 bits of their words.
struct alignas(16) InstanceCells {
    vec3 position{};
    std::uint32_t layers = 0;
    vec3 scale{};
    std::uint32_t tint = 0;                // Ten bits each of red, green and blue, in 255ths.
    std::uint64_t rotation = 0;            // The three smallest parts in 20 bits each, and which is left out.
    std::uint32_t material_and_alpha = 0;  // With no material, each vertex names its own.
    std::uint32_t motion_and_flags = 0;
};

/// A motion is a cell with a word for each channel, and then the TrackRecords that they name.
/// A word is zero, or a track's offset << 16 | its easing << 8 | these flags.
enum class TrackFlag : std::uint32_t { Relative = 1, Pulse = 2 };

/// From the instance's own value to a target.
struct alignas(16) TrackRecord {
    Ticks start = 0;
    std::uint64_t length = 0;  // Ticks; for a pulse, 2^-64ths of a period for each tick.
    vec4 goal{};
};

/// In the geometry buffer, whose indices count these from its start.
struct alignas(16) VertexCells {
    vec3 position{};
    std::uint32_t normal = 0;  // Ten signed bits an axis. Zero means flat faces.
    vec2 uv{};
    std::uint32_t color = 0;
    std::uint32_t material = 0;
};

/// What some models have for each vertex besides. A tangent is as a normal, with its sign in the last two bits.
struct alignas(16) DetailCells {
    vec2 second_uv{};
    std::uint32_t tangent = 0;        // Zero if it has none.
    std::uint32_t bound_tangent = 0;  // Before any joint has moved it.
};

/// The latest clip of an instance, and those that it is still fading from.
inline constexpr std::uint32_t kMaxBlendedClips = 4;

/// The clips that one instance plays. Its ClipRecords follow, from the latest, up to one that is not fading in.
struct alignas(16) PlaybackRecord {
    std::uint32_t motion = 0;
    std::uint32_t first_vertex = 0;  // Of its mesh. The next two have an entry for each vertex from that one on.
    std::uint32_t skin = 0;          // In the geometry buffer, the address of SkinCells.
    std::uint32_t morphs = 0;        // Zero, or a word there. An entry is the address of the vertex's first MorphCells.
};

/// A baked frame is in the geometry buffer. It has the least corner of its box with its phase, from 0 to 1; the
/// greatest; and from this cell on, three rows for each joint. Its morph weights fill cells from its last one backward.
inline constexpr std::uint32_t kFrameJoints = 2;

struct alignas(16) ClipRecord {
    std::uint64_t origin = 0;  // Its phase at the world's time zero, in 2^-64ths.
    std::uint64_t rate = 0;    // What each tick adds to that. It is signed.
    Ticks end = 0;             // From then on it holds its last pose, or its first if it runs backward.
    Ticks fade_start = 0;
    std::uint32_t first = 0;  // The address of its frames.
    std::uint32_t frames = 0;
    std::uint32_t stride = 0;
    float fade_rate = 0;  // Each tick. Zero if it does not fade in.
};

/// A vertex before any joint has moved it.
struct alignas(16) SkinCells {
    vec3 position{};
    std::uint32_t normal = 0;
    std::uint64_t joints = 0;   // Four of a frame's, in 16 bits each.
    std::uint64_t weights = 0;  // In 65,535ths.
};

/// What one morph target adds to one vertex.
struct alignas(16) MorphCells {
    vec3 position{};
    std::uint32_t weight = 0;  // Which of a frame's.
    vec3 normal{};
    std::uint32_t unused = 0;
};

/// Each Cell has a word for each level of detail.
struct alignas(16) MeshRecord {
    vec3 center{};
    float radius = 0;
    vec3 extent{};
    std::uint32_t levels = 0;
    Cell first_index{};
    Cell triangles{};
    vec4 below_pixels{};
};

/// The instances of one mesh that are drawn in one way.
struct alignas(16) BatchRecord {
    std::uint32_t first = 0;  // Spans of the opaque batches before it, or triangles of the blended ones.
    std::uint32_t mesh = 0;
    std::uint32_t members = 0;  // The address of their slots, four to a cell.
    std::uint32_t count = 0;
    std::uint32_t first_draw = 0;
    std::uint32_t unused0 = 0;
    std::uint64_t unused1 = 0;
};

enum class MaterialFlag : std::uint32_t {
    Transparent = 1,
    TwoSided = 2,
    Unlit = 4,
    CastsShadow = 8,
    Stone = 16,
    Flickers = 32,
    StoneByUv = 64,
    Facing = 128,
};

enum class MapKind : std::uint32_t { Color, Emissive, Surface, Normal, Occlusion };
inline constexpr std::uint32_t kMapKinds = 5;

/// Colours are linear.
struct alignas(16) MaterialRecord {
    std::uint32_t flags = 0;
    std::uint32_t maps = 0;  // A bit for each MapKind.
    float roughness = 0;
    float metalness = 0;
    vec4 color{};
    vec3 emissive{};
    float cutoff = 0;
    vec2 uv_scale{};
    vec2 uv_offset{};
    vec4 facing{};  // Dotted with (normal, 1), it runs from 0 to 1 as the glow comes in.
    float occlusion_strength = 0;
    std::uint32_t second_uv_maps = 0;  // A bit for each MapKind.
    // Zero, or in a model's own material, what to add to a vertex's index for its DetailCells in the geometry buffer.
    std::uint32_t details = 0;
    std::uint32_t unused = 0;
};

/// Colours are sRGB.
struct alignas(16) StoneRecord {
    vec2 size{};
    float bond = 0;
    float grain = 0;
    vec3 darkest{};
    float joint = 0;
    vec3 lightest{};
    float bevel = 0;
    vec3 mortar{};
    float bevel_shade = 0;
};

enum class MapFlag : std::uint32_t {
    Smooth = 1,
    SeenByAlpha = 2,  // A texel's colour counts only as much as its alpha.
    CutOut = 4,
};

/// An image's place in the atlas, as core/atlas_records.h says it. Its TailRecord follows.
struct alignas(16) MapRecord {
    std::uint32_t corner = 0;
    std::uint32_t layer = 0;
    vec2 size{};
    std::uint32_t wrap_u = 0;
    std::uint32_t wrap_v = 0;
    std::uint32_t flags = 0;
    float last_level = 0;
};

enum class MapWrap : std::uint32_t { Repeat, Mirror, Clamp };

/// Cells from a MaterialRecord to its FlickerRecord, StoneRecord and MapRecords.
inline constexpr std::uint32_t kMaterialFlicker = 6;
inline constexpr std::uint32_t kMaterialStone = 9;
inline constexpr std::uint32_t kMaterialMaps = 13;
/// From one MapRecord to the next.
inline constexpr std::uint32_t kMapStride = 3;

}  // namespace brazier
