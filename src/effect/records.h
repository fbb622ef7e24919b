// A compiled emitter as the GPU reads it. Offsets count cells from the start of its StreamRecord.
#pragma once

#include <cstdint>

#include "core/atlas_records.h"
#include "core/flags.h"
#include "core/linear_algebra.h"
#include "core/ticks.h"

namespace brazier {

enum class Births : std::uint32_t { Population, Rate, Distance, Burst, Child, Trail };

enum class ShapeKind : std::uint32_t {
    Point,
    Sphere,
    Hemisphere,
    Cone,
    Circle,
    Box,
    Rectangle,
    Grid,
    Torus,
    Surface,
    Path
};

/// The last two have an axis in the first of their Turns. A beam turns about its own to face the camera, and a swept
/// ribbon lies across its own.
enum class Facing : std::uint32_t { Camera, Flat, Upright, Velocity, Emitter, Heading, Beam, Swept };

enum class Sides : std::uint32_t { Both, Front, Back };

enum class LookKind : std::uint32_t { Plain, Glow, Ring, Flame, Puff, Star, Polygon };

enum class StreamFlag : std::uint32_t {
    Loops = 1,
    WorldSpace = 2,
    Sorted = 4,  // Always. Other sprites are sorted only where something covers them.
    DepthTest = 8,
    PixelSize = 16,
    SrgbNumbers = 32,
    NeedsBirthCycle = 64,
    EndlessShots = 128,
    Unbounded = 256,
    Simulated = 512,
    EmitsLight = 1024,
    Undrawn = 2048,
    PerCorner = 4096,   // Its program reads a mesh's UVs.
    AddsLight = 8192,   // So fog only dims it.
    Stepped = 16384,    // It keeps the timing of a system that is stepped on the CPU.
    Animated = 32768,   // It has a track, or a shape whose scale varies.
    LendsAxes = 65536,  // Its events hold its particles' own axes, for a child.
};

enum class LookFlag : std::uint32_t {
    Additive = 1,
    Opaque = 2,
    Tones = 4,
    Textured = 8,
    BlendFrames = 16,
    Multiply = 32,
    Subtract = 64,
    Distort = 128,
    Premultiplied = 256,
    Lit = 512,
    Soft = 1024,
    Dissolve = 2048,
    Repeat = 4096,
    Mirror = 8192,
    Nearest = 16384,
    Segment = 32768,  // Of a trail or a ribbon.
    Triangle = 65536,
    WritesDepth = 131072,
    Strips = 262144,   // Triangles that are shaded as a ribbon is. Strip number n has V from 2n to 2n + 1.
    Layered = 524288,  // It has a LayeringRecord, and its own texture is one of the layers.
    NormalMapped = 1048576,
    SixWay = 2097152,
    Decal = 4194304,
};

inline constexpr std::uint32_t kMaxTurns = 4;

/// Steps in which curved forces and speeds are integrated over a life.
inline constexpr std::uint32_t kMotionSteps = 32;

/// The index of a birth by rate or distance wraps here, to stay exact in a float.
inline constexpr std::uint32_t kIndexPeriod = 1048576;

/// A stream's `sort_bits` has three fields. The lowest is its place in its effect, which breaks ties of depth. The
/// other two are zero unless `order` matters in the effect. Then each order that a covering stream has is a *level*,
/// and the highest counts them. The middle one is the stream's rank: twice the levels below its order, plus 1 if it is
/// on one.
inline constexpr std::uint32_t kRankShift = 8;
inline constexpr std::uint32_t kLevelsShift = 20;
inline constexpr std::uint32_t kLastPlace = 31;
inline constexpr int kFirstOrder = -64, kLastOrder = 63;

/// Salts of the draws that no field names. A field's salt is the hash of its place in the file.
enum class Salt : std::uint32_t {
    Shared,
    ShapeA,
    ShapeB,
    ShapeC,
    Along,
    Scatter,
    Scroll,
    Life,
    Jitter,
    Chance,
    FirstShot,
    Thinning,
    Trigger,
    Pan
};

/// What one pixel of a sprite needs.
struct alignas(16) LookRecord {
    LookKind kind = LookKind::Plain;
    std::uint32_t flags = 0;
    float falloff = 1;
    float shape = 1;           // A glow's plateau, or a ring's thickness.
    std::uint32_t corner = 0;  // Of the image in the atlas. See core/atlas_records.h.
    std::uint32_t layer = 0;
    vec2 tile{};  // Texels in one frame.
    std::uint32_t columns = 1;
    std::uint32_t frames = 1;
    float last_level = 0;
    float cutoff = 0;
    vec2 soft{};  // It fades in between these distances in front of the scene.
    vec2 tiling{};
    float corners = 3;
    float dissolve_glow = 0;
    std::uint32_t function = 0;
    Sides sides = Sides::Both;
    std::uint32_t insets = 0;  // As in effect/outline.h.
    std::uint32_t cuts = 0;
    std::uint32_t layering = 0;  // Cells from here to its LayeringRecord.
    float decal_depth = 0;       // How far a decal reaches on each side of its plane, over its longer side.
};

/// One way in which an emitter gives birth, with all that its particles share.
/// Stream time is the play's clock, less `delay`, plus `lead`. No birth has a negative stream time.
/// The record is followed by its LookRecord, a TailRecord, the slots' constant values, and the program.
struct alignas(16) StreamRecord {
    Ticks delay = 0;
    Ticks lead = 0;  // Prewarming.
    Ticks duration = 0;
    Ticks last_birth = 0;
    Ticks shortest_life = 0;
    Ticks longest_life = 0;
    Ticks shot_period = 0;  // Between one round of shots and the next.
    Ticks shot_spacing = 0;
    Ticks shot_jitter = 0;  // A shot comes up to this much early or late.
    std::uint32_t shots = 0;
    float probability = 1;
    Births births = Births::Population;
    std::uint32_t flags = 0;
    std::uint32_t motion = 0;  // Offset of the MotionRecords, if there are curves.
    std::uint32_t sort_bits = 0;
    std::uint32_t warp = 0;  // Offset of the curve from cycle to the share of its births so far, if the rate varies.
    std::uint32_t unwarp = 0;
    std::uint32_t warp_margin = 0;  // Ticks by which rounding may move a birth.
    float pixel_reach = 0;          // Of a sprite that is sized in pixels.
    vec3 axis_x{};                  // Emitter space to play space.
    ShapeKind shape = ShapeKind::Point;
    vec3 axis_y{};
    std::uint32_t surface = 0;  // Offset of a mesh shape's SurfaceRecord.
    vec3 axis_z{};
    std::uint32_t columns = 1;
    vec3 origin{};
    std::uint32_t rows = 1;
    vec3 shape_scale{};
    Facing facing = Facing::Camera;
    vec3 orbit_axis{};
    float surface_gain = 0;  // Metres of bounds for each metre of a play's own surface.
    vec2 pivot{};            // From -1 to 1 across the sprite.
    vec2 sprite_scale{};
    vec3 box_center{};  // Bounds in play space of all motion but gravity's.
    float sprite_reach = 0;
    vec3 box_extent{};
    std::uint32_t mesh = 0;    // Offset of the CornerRecords.
    vec3 fall_center{};        // Bounds of gravity's part, in world axes.
    std::uint32_t pieces = 1;  // Triangles of a mesh.
    vec3 fall_extent{};
    std::uint32_t simulation = 0;  // Offset of the SimulationRecord.
    Ticks linger = 0;              // A particle keeps its slot this long after death, for its children and reports.
    float head_start = 0;
    std::uint32_t constant_cells = 0;
    std::uint32_t birth_instructions = 0;  // In the simulated tier, these follow Survive and are needed once,
    std::uint32_t step_instructions = 0;   // and these next are needed only to step.
    vec2 thinning{};                       // Distances between which fewer and fewer show.
    std::uint32_t turns = 0;
    float light_size = 0;
    std::uint32_t track = 0;  // Offset of the EmitterTrackRecord, if there is one.
    std::uint32_t unused = 0;
};

/// Followed by its TrackKeys. Its times are on the play's clock.
struct alignas(16) EmitterTrackRecord {
    Ticks until = 0;
    Ticks repeat_start = 0;
    std::uint64_t phase_step = 0;  // Rounds for each tick, times 2^64.
    std::uint32_t keys = 0;
    float repeat = 0;  // Seconds in a round.
};

/// From the space that an emitter is placed in to its play's, `time` seconds into the play.
struct alignas(16) TrackKey {
    vec3 position{};
    float time = 0;
    vec4 rotation{};
    vec3 scale{};
    std::uint32_t unused0 = 0;
    vec3 shear{};
    std::uint32_t unused1 = 0;
};

/// Three for each triangle of a particle's mesh.
struct alignas(16) CornerRecord {
    vec3 position{};
    std::uint32_t normal = 0;
    vec2 uv{};
    std::uint32_t color = 0;
    std::uint32_t unused = 0;
};

/// Means over one step of a life.
struct alignas(16) MotionRecord {
    vec3 gravity{};
    float pace = 1;
    vec3 force{};
    std::uint32_t unused = 0;
};

/// A curve is a run of these.
struct alignas(16) PieceRecord {
    float start = 0;
    float end = 0;
    std::uint32_t pieces = 0;  // In the whole curve.
    std::uint32_t unused = 0;
    vec4 coefficients{};
};

/// For a curve over what grows with time.
struct alignas(16) WidePieceRecord {
    vec2 start{};  // A wide number.
    float width = 0;
    std::uint32_t pieces = 0;
    vec4 coefficients{};
};

/// Followed by its TriangleRecords. With joints, three SkinRecords for each triangle come next, and then a JointRecord
/// for each joint.
struct alignas(16) SurfaceRecord {
    std::uint32_t triangles = 0;
    float radius = 0;
    std::uint32_t joints = 0;
    std::uint32_t unused = 0;
};

/// The four joints that move a corner, and their weights as unorms. Each has 16 bits.
struct alignas(16) SkinRecord {
    std::uint32_t first_joints = 0;
    std::uint32_t last_joints = 0;
    std::uint32_t first_weights = 0;
    std::uint32_t last_weights = 0;
};

/// The box round the corners that a joint moves. Its extent is below zero if there are none.
struct alignas(16) JointRecord {
    vec4 center{};
    vec4 extent{};
};

struct alignas(16) TriangleRecord {
    vec3 corner{};
    float share_before = 0;  // Of the whole area.
    vec3 edge_a{};
    std::uint32_t unused0 = 0;
    vec3 edge_b{};
    std::uint32_t unused1 = 0;
};

constexpr bool has(const StreamRecord& stream, StreamFlag flag) { return (stream.flags & flag_if(true, flag)) != 0; }
constexpr bool has(const LookRecord& look, LookFlag flag) { return (look.flags & flag_if(true, flag)) != 0; }

}  // namespace brazier
