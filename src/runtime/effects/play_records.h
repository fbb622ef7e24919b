// What the heap holds for each play. None of it changes while a play merely goes on.
#pragma once

#include "core/linear_algebra.h"
#include "core/ticks.h"
#include "runtime/memory/heap.h"

namespace brazier {

/// Fraction bits of a play's speed, and of the ticks between two births.
inline constexpr std::uint32_t kSpeedBits = 16;
inline constexpr std::uint32_t kPeriodBits = 24;
/// Events that one batch brings back to the CPU.
inline constexpr std::uint32_t kMaxEvents = 4096;

/// Where a play's order is, in its record's flags and in a sprite's sort key.
inline constexpr std::uint32_t kPlayOrderShift = 25;
/// Its priority is in the flags too, counted from 1. Those past either end share a number.
inline constexpr std::uint32_t kPlayPriorityShift = 8;
inline constexpr std::uint32_t kPlayPriorities = 65536;
/// A frame budget leaves an emitter about so many particles, so that it never takes an explosion's one flash.
inline constexpr std::uint32_t kNeverThinned = 4;

enum class PlayFlag : std::uint32_t {
    Hidden = 1,
    Fading = 2,
    Reports = 4,         // Some emitter of its effect does.
    Restarted = 8,       // It began, or was sought, at `anchor_clock`.
    StretchedPath = 16,  // Somewhere along its path, its axes were scaled unequally or mirrored.
    Layered = 32,        // Its layers are not just the first.
};

/// A history is a ring of keys in time order, named by a Cell: address, capacity - 1, first key, keys.
/// A key begins with its time.
struct alignas(16) PlayRecord {
    Ticks anchor_time = 0;  // At this world time the play's clock read `anchor_clock`.
    Ticks anchor_clock = 0;
    Ticks stopped_at = kNever;
    std::uint32_t speed = 0;
    std::uint32_t surface = 0;
    vec3 position{};
    float scale = 1;  // Of what stays round: the median of the sizes of `axis_scale`.
    vec4 rotation{};
    Cell path{};        // Empty unless the play has world-space particles and has moved.
    Cell parameters{};  // Each key is a cell of time, and then the ParameterCells. The last is today's.
    vec3 axis_scale{1};
    std::uint32_t parameter_stride = 1;
    std::uint32_t flags = 0;  // Above kPlayOrderShift is its order, counted from 1.
    std::uint32_t first_emitter = 0;
    Ticks fade_end = kNever;  // In the world's time.
    // The rest is written only while it has a path, is fading or is layered.
    vec3 path_min{};
    float path_scale = 0;  // The largest along the path, on any axis.
    vec3 path_max{};
    float fade_rate = 0;  // The share of its full strength that it loses in a tick.
    Cell layers{};        // In the first word.
};

/// One stream of one play. Culling runs over a table of these; a free one has no stream.
struct alignas(16) EmitterRecord {
    std::uint32_t stream = 0;
    std::uint32_t play = 0;
    std::uint32_t key = 0;
    std::uint32_t capacity = 0;  // The most candidates that culling may name.
    std::uint32_t slots = 0;     // Particles in a population or a shot.
    std::uint32_t stagger = 0;   // A population's births are spread as if it had this many; 0 suits any count.
    Ticks first_shot = 0;
    Cell segments{};               // RateKeys.
    std::uint64_t end_number = 0;  // No birth has this number or a later one.
    std::uint32_t places = 0;      // The address of a PlacesRecord, or zero. The counts above are for each place.
    std::uint32_t place_count = 1;
    // The rest is for the simulated tier.
    std::uint32_t pool = 0;         // The address of its slots. A child's rings follow them.
    std::uint32_t pool_slots = 0;   // For each place.
    std::uint32_t epoch = 0;        // New whenever what the pool holds for it and its sub-emitters stops being true.
    float amount = 0;               // A child's rate, or its births for each metre.
    std::uint32_t first_child = 0;  // One more than a emitter's number, or zero.
    std::uint32_t next_sibling = 0;
    std::uint64_t play_id = 0;
};

/// The box round a play's places. A cell for each follows.
struct alignas(16) PlacesRecord {
    vec4 center{};
    vec4 extent{};
};

/// From `time` on, in warped stream time, births come a period apart, and the first has `number`.
struct alignas(16) RateKey {
    Ticks time = 0;
    std::uint64_t number = 0;
    std::uint64_t period = 0;
    std::uint64_t unused = 0;
};

/// What a play has in place of a SurfaceRecord, if that has joints. It begins as one with no triangles does.
struct alignas(16) PosedSurfaceRecord {
    std::uint32_t triangles = 0;
    float radius = 0;  // Of all its poses.
    std::uint32_t surface = 0;
    std::uint32_t stride = 0;
    Cell poses{};  // A history.
};

/// From `time` on, a surface's joints go to a new pose. Three cells for each follow: the top rows of its matrix.
struct alignas(16) JointsKey {
    Ticks time = 0;
    float pace = 0;  // The share of the way from the key before that they go in a tick.
    float radius = 0;
};

/// Where a play was at `time` on its own clock.
struct alignas(16) PathKey {
    Ticks time = 0;
    std::uint32_t jumped = 0;     // It did not travel here from the key before.
    std::uint32_t stretched = 0;  // Its axes are scaled unequally, or mirrored.
    vec3 position{};
    float scale = 1;
    vec4 rotation{};
    vec3 axis_scale{1};
    std::uint32_t unused = 0;
};

}  // namespace brazier
