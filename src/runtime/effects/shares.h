#pragma once

#include "runtime/effects/demand.h"
#include "runtime/effects/simulation_slots.h"

namespace brazier {

/// Gives an emitter with no parent, and its descendants, their share of the budgets and the pool, and writes their
/// records to suit. Running short is no error, so nothing here throws.
class Shares {
public:
    Shares(Heap& heap, EmitterTable& emitters, Pool& pool, Budgets& budgets)
        : heap_(heap), emitters_(emitters), budgets_(budgets), slots_(emitters, pool) {}

    /// Takes all that they can ever need, so that they need no more attention. It does so only where there is room to
    /// spare. After false, `fit` must follow.
    [[nodiscard]] bool reserve(EmitterInstance& root, Ticks clock);
    /// Takes what they need now, or as much of it as is free, and gives back the rest. Returns the play's clock by
    /// which it must be called again, or kNever.
    Ticks fit(EmitterInstance& root, PlayTime time);
    /// Gives all of it back, the pool's too if `with_memory`. `fit` must follow before the next frame.
    void surrender(EmitterInstance& root, bool with_memory);

    /// Lowers what a copy of the budgets charges for them to what they have alive at present.
    void discount(const EmitterInstance& root, PlayTime time, Budgets& copy) const;
    /// What an emitter would be charged at its fullest.
    [[nodiscard]] double peak_charge(const EmitterInstance& emitter) const;

    [[nodiscard]] SimulationSlots& slots() { return slots_; }

private:
    /// What the pool can give one family.
    struct Memory {
        double root_slots;  ///< At each place.
        double cells;
    };

    /// Things that each take `cost` of the budgets, and all together at most `max_cost`. Memory allows `most`.
    struct Request {
        double wanted, cost, max_cost, most;
    };

    [[nodiscard]] bool reserve_slots(EmitterInstance& root);
    /// Returns how many it got.
    double take(EmitterInstance& emitter, const Request& request);
    void count_dropped(EmitterInstance& emitter, double particles);

    /// Returns the cells that the family then needs.
    double plan(EmitterInstance& root, const Demand& demand, PlayTime time, Memory memory);
    // These return how many of the root's slots at each place may be in use.
    double plan_counted(EmitterInstance& root, const Demand& demand, double most_slots);
    double plan_rate(EmitterInstance& root, const Demand& demand, PlayTime time, double most_slots);
    double plan_distance(EmitterInstance& root, const Demand& demand, PlayTime time, double most_slots);
    void plan_children(const EmitterInstance& parent, double slots, const Demand& demand, bool is_large, double& room);
    /// Makes a rate give birth to this share of its particles.
    void thin_rate(EmitterInstance& root, double share, PlayTime time);
    void set_flow_capacity(EmitterInstance& root, double particles, double spare, double most_slots);
    void clear(EmitterInstance& root);

    Heap& heap_;
    EmitterTable& emitters_;
    Budgets& budgets_;
    SimulationSlots slots_;
};

}  // namespace brazier
