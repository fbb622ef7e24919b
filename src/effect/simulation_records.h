// What the GPU reads of an emitter in the simulated tier, and what it keeps for it in the pool.
#pragma once

#include "core/linear_algebra.h"
#include "core/ticks.h"

namespace brazier {

/// Each particle steps from its own birth, so no frame's timing can change its path.
inline constexpr std::uint32_t kStepsPerSecond = 60;
/// Takes up the rounding of a time that is meant to fall on a step.
inline constexpr std::uint32_t kStepSlackTicks = 20;
inline constexpr std::uint32_t kMaxAffectors = 8;
/// Of emitters that are begun by one another.
inline constexpr std::uint32_t kMaxGenerations = 4;

/// A particle's slot of the pool has its state and then, if others depend on it, an event that shows it as it is now.
inline constexpr std::uint32_t kStateCells = 3;
/// A parent slot has a ring of events for each child stream, after a cell that counts them.
/// For an attached child, one more event shows where its emission ended.
inline constexpr std::uint32_t kEventCells = 5;

enum class AffectorKind : std::uint32_t { Attractor, Vortex, Turbulence, Plane, Sphere, Box, Depth };

inline constexpr vec4 kUnturned{0, 0, 0, 1};

/// A force field or a collider. Its values are in two cells of the slots.
struct alignas(16) AffectorRecord {
    AffectorKind kind = AffectorKind::Attractor;
    std::uint32_t in_world = 0;
    float shape = 0;  // An attractor's or a vortex's falloff, or the octaves of turbulence.
    std::uint32_t unused = 0;
    vec4 rotation = kUnturned;
};

enum class Impact : std::uint32_t { Bounce, Stick, Die };

/// When a parent begins a child's emission. `Life` carries it along for as long as the parent lives.
enum class Moment : std::uint32_t { Birth, Death, Collision, Life };

/// What a child's Y axis follows.
enum class Alignment : std::uint32_t { None, Velocity, Normal, Angle, Particle };

enum class LinkFlag : std::uint32_t {
    Color = 1,
    Size = 2,
    Outlives = 4,
    Attached = 8,
    ScaledBySpeed = 16,
    Immediate = 32
};

/// Followed by its AffectorRecords.
struct alignas(16) SimulationRecord {
    std::uint32_t generation = 0;
    std::uint32_t slot_cells = kStateCells;
    std::uint32_t affectors = 0;
    Impact impact = Impact::Bounce;
    std::uint32_t reports = 0;  // A bit for each Moment.
    std::uint32_t function = 0;
    float overrun = 0;  // Seconds after death in which children are still begun.
    std::uint32_t emitter = 0;
    // The rest is for a child.
    Moment moment = Moment::Birth;
    std::uint32_t way = 0;  // The Births that it would have alone.
    std::uint32_t events = 0;
    std::uint32_t per_event = 1;
    std::uint32_t link_flags = 0;
    Alignment alignment = Alignment::None;
    float chance = 1;
    float inherited_velocity = 0;
    std::uint32_t per_shot = 1;
    std::uint32_t link_salt = 0;
    float first_shot = 0;   // Seconds.
    float trail_steps = 1;  // Between two points.
};

}  // namespace brazier
