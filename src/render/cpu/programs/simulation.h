// The simulated tier: a particle's state, and how it is launched, stepped and shown. simulate_pass.wgsl and step.wgsl
// have the same.
#pragma once

#include "render/cpu/programs/affectors.h"

namespace brazier::cpu {

class Simulation {
public:
    /// The results of `step` that follow the state's.
    enum StepResult : std::uint8_t {
        kIsBehind,   ///< A mask: it needs more steps.
        kStride,     ///< For the next of them.
        kHasEvents,  ///< A mask.
        kEvent,      ///< The first word of an EventValues, if the stream has events.
    };

    /// `at_birth` are the slots at a particle's birth, and `now` is the present. The state is in columns from
    /// `first_column` on.
    Simulation(const Subject& subject, const StreamCells& cells, const Inputs& inputs, const SlotValues& at_birth,
               Value exists, const Instant& now, std::uint32_t first_column);

    /// A value for each of the state's columns.
    [[nodiscard]] std::vector<Value> first_state() const { return to_columns(first_); }
    /// The state after one stride, and then the StepResults.
    [[nodiscard]] std::vector<Value> step(PoseKind kind) const;
    /// The EventValues that show it as it is now, or was when it died. The first of its times says when.
    [[nodiscard]] std::vector<Value> present() const;
    /// What its programs may read, but for their inputs.
    [[nodiscard]] std::vector<Value> ingredients() const;

    /// Whether a collider has yet to kill it.
    [[nodiscard]] Value survives() const;
    [[nodiscard]] Body body(const SlotValues& slots) const;

private:
    struct State {
        Value3 position, velocity, previous;
        Value3 heading;  ///< Its last velocity while the speed curve holds it still, and otherwise zero.
        Value steps;
        Value ends;  ///< When it dies, in steps from its birth.
        Value is_stuck;
    };

    struct Stride {
        State after;
        Value3 velocity;  ///< Before any impact.
        Contact impact;
    };

    /// Those of a state's values that this stream's particles can change.
    template <class AnyState, class Visit>
    void for_each_column(AnyState& state, const Visit& visit) const;
    [[nodiscard]] std::vector<Value> to_columns(const State& state) const;
    /// `time` is in steps from its birth.
    [[nodiscard]] Instant instant_at(Value time, Value age_steps) const;
    [[nodiscard]] Value3 position_at(Value time) const;
    [[nodiscard]] Value3 acceleration(const PoseValue& pose, Value moves) const;
    [[nodiscard]] Stride take_steps(const PoseValue& pose, Value seconds, Value moves) const;
    void respond(Stride& stride, const Contact& contact, const Value3& pull, Value seconds,
                 const Value3& stretch) const;
    [[nodiscard]] Results<EventValues> event(const SlotValues& slots, const Value3& velocity) const;

    const Subject& subject_;
    Inputs inputs_;
    Value birth_cycle_;
    Value now_;     ///< In steps from its birth.
    Matrix3 axes_;  ///< The emitter's, in the play's space.
    Value3 center_;
    bool can_be_held_ = false;
    State first_, state_;
    ClockValue step_clock_;
    SlotValues in_step_, at_present_;
};

}  // namespace brazier::cpu
