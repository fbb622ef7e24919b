#pragma once

#include "render/cpu/particles/emitters.h"
#include "render/cpu/particles/nursery.h"

namespace brazier::cpu {

/// Brings emitters' particles up to their clocks: adds those that have been born, and removes those that have died.
/// Each thread has its own.
class Lifecycle {
public:
    explicit Lifecycle(Emitters& emitters) : emitters_(emitters) {}

    /// Of whole emitters of one stream. If its particles have events, their deaths wait for `remove_dead`. Of those
    /// that are past their lives already, and are born only for their events, it takes one in `stride`.
    void update(StreamState& stream, std::span<const Run> runs, const CellBuffer& heap, std::uint32_t stride);
    /// About how many such particles the emitter has coming.
    [[nodiscard]] static double late_births(const EmitterState& emitter);
    void remove_dead(EmitterState& emitter);
    /// Whether `update` has anything to do. If not, the emitter now counts as updated.
    [[nodiscard]] static bool needs_update(EmitterState& emitter);

    void trim() { found_.trim(); }

private:
    /// An emitter's times, on its stream's clock.
    struct Span {
        Ticks now = 0;
        Ticks last_birth = 0;  ///< None is due later.
        Ticks oldest = 0;      ///< Those born by then are of no more use.
        Ticks to_clock = 0;    ///< Makes a time the play's.
        Ticks dead = 0;        ///< Those born by then are past their lives.
    };

    /// Sets the time until which it needs no update.
    void plan_next(EmitterState& emitter) const;
    void add_births(EmitterState& emitter, const CellBuffer& heap, bool after_gap);
    void renew_population(EmitterState& emitter, const Schedule& schedule, const Span& span, bool all);
    void add_population(EmitterState& emitter, const Schedule& schedule, const Span& span);
    void add_shots(EmitterState& emitter, const Schedule& schedule, const Span& span, bool after_gap);
    void add_flow(EmitterState& emitter, const Schedule& schedule, const Span& span, bool after_gap);
    void add_children(EmitterState& emitter, const Schedule& schedule);
    /// Returns whether it has more to give.
    bool emit(EmitterState& emitter, const Schedule& schedule, Emission& emission, std::int64_t& room);
    /// Sets the times of a birth with no parent.
    static void date(BirthValues& birth, const EmitterState& emitter, const Span& span, Ticks due, Ticks born);
    /// Counts the teleports before a ribbon's birth, so that its serial is not next to that of one before a teleport.
    Word jumps_before(EmitterState& emitter, Ticks frame_clock);

    void remove_first(EmitterState& emitter, std::uint32_t count);
    void release(EmitterState& parent, std::uint32_t particle);
    std::span<const Word> find_due(const EmitterState& emitter);

    Emitters& emitters_;
    const Kernels& kernels_ = best_kernels();
    Nursery nursery_;
    Buffer<Word> found_;
    std::uint32_t stride_ = 1;
};

}  // namespace brazier::cpu
