#pragma once

#include <memory>

#include "brazier/cpu.hpp"
#include "effect/bytecode.h"
#include "effect/simulation_records.h"
#include "effect/track.h"
#include "render/cpu/programs/inputs.h"
#include "render/cpu/programs/list_layout.h"
#include "runtime/memory/cell_buffer.h"

namespace brazier::cpu {

inline constexpr float kSteps = kStepsPerSecond;
inline constexpr float kTicksPerStep = float{kTicksPerSecond} / kSteps;

/// All that a stream's programs are made from. It is a copy, so it outlasts changes to the heap.
struct Subject {
    StreamRecord record;
    LookRecord look;
    SimulationRecord link;
    std::vector<AffectorRecord> affectors;
    std::shared_ptr<const EmitterTrack> track;
    RecordShape shape = RecordShape::Sprite;
    Address look_address = 0;
    vec3 mesh_center{0};
    float mesh_radius = 0;  ///< From its origin.
    float mesh_hollow = 0;  ///< From its centre to the plane of its nearest triangle.
    /// Deaths are timed in units of 2 to this many ticks, so that a life fits 30 bits.
    std::uint32_t coarse_bits = 0;
    bool has_children = false;
    bool has_lifelong_child = false;  ///< One that hears of each step.
    bool is_followed = false;         ///< By a trail or an attached child.
    const MotionFunction* motion = nullptr;
    const CpuOptions* options = nullptr;

    [[nodiscard]] bool is(StreamFlag flag) const { return has(record, flag); }
    /// A mesh that blends and shows both sides has a record for each.
    [[nodiscard]] bool has_parted_sides() const {
        return shape == RecordShape::WholeMesh && look.sides == Sides::Both && !looks(LookFlag::Additive) &&
               !looks(LookFlag::WritesDepth);
    }
    [[nodiscard]] bool looks(LookFlag flag) const { return has(look, flag); }
    [[nodiscard]] bool links(LinkFlag flag) const { return (link.link_flags & flag_if(true, flag)) != 0; }
    [[nodiscard]] bool rides_track() const { return track && !is(StreamFlag::WorldSpace); }
    /// Whether each birth takes the place of the one that has just died.
    [[nodiscard]] bool is_reborn_in_place() const { return record.births == Births::Population && record.linger == 0; }
    [[nodiscard]] bool has_events() const { return has_children || link.reports != 0; }
    [[nodiscard]] bool faces_its_way() const {
        return record.facing == Facing::Velocity || record.facing == Facing::Heading;
    }
};

/// The cells of a stream in the heap, by their offsets. It lasts only while the programs are first made.
struct StreamCells {
    const CellBuffer& heap;
    Address address;

    template <class Record>
    [[nodiscard]] Record read(std::uint32_t offset, std::uint32_t number = 0) const {
        return heap.read<Record>(address + offset + (number * kCells<Record>));
    }
};

}  // namespace brazier::cpu
