// When an emitter's particles are born. birth.wgsl, history.wgsl and origin.wgsl have the same.
#pragma once

#include "render/cpu/programs/key_ring.h"
#include "render/cpu/programs/subject.h"
#include "runtime/effects/play_records.h"

namespace brazier::cpu {

/// A time that never comes, in seconds or steps.
inline constexpr float kNoBirth = 1e30F;

inline float seconds_of(Ticks ticks) { return static_cast<float>(ticks) / float{kTicksPerSecond}; }

/// From 0 to 1 through the emitter's duration.
float cycle_at(const StreamRecord& stream, Ticks time);

/// Times are the stream's.
class Schedule {
public:
    struct Life {
        Ticks start = 0, length = 0;
        Word key = 0;
        std::int64_t number = 0;  ///< Among its slot's.
    };

    Schedule(const CellBuffer& heap, const Subject& subject, const EmitterRecord& emitter)
        : heap_(heap), stream_(subject.record), link_(subject.link), emitter_(emitter) {}

    /// When a birth that is due takes place.
    [[nodiscard]] Ticks on_its_step(Ticks due) const;

    // For a population. `key` is the emitter's, at one of its places.
    [[nodiscard]] Life life_at(Word key, std::uint32_t slot, Ticks time) const;

    // For bursts. Shots are numbered from the first.
    [[nodiscard]] std::uint64_t first_shot_after(Ticks time) const;
    [[nodiscard]] Ticks time_of_shot(std::uint64_t shot, Word shot_key) const;

    // For births by rate or distance.
    /// The numbers of those that may come after one time and by another, but no more than the emitter has room for.
    [[nodiscard]] std::array<std::uint64_t, 2> numbers_between(Ticks after, Ticks until) const;
    [[nodiscard]] std::uint64_t first_number_kept() const;
    [[nodiscard]] Ticks time_of_birth(std::uint64_t number) const;

    // For a child: seconds from the beginning of an emission to one of its shots, or births by rate.
    [[nodiscard]] float due_time(std::uint32_t number) const;
    /// The same, once it has waited for its step.
    [[nodiscard]] float emission_time(std::uint32_t number) const;

private:
    [[nodiscard]] RateKey rate_key(std::uint32_t number) const;
    [[nodiscard]] float sample_curve(std::uint32_t offset, float x) const;
    [[nodiscard]] Ticks warp_time(std::uint32_t curve, Ticks time) const;
    [[nodiscard]] std::uint64_t births_until(Ticks time) const;

    const CellBuffer& heap_;
    const StreamRecord& stream_;
    const SimulationRecord& link_;
    const EmitterRecord& emitter_;
};

}  // namespace brazier::cpu
