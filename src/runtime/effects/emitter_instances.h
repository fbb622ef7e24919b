#pragma once

#include "runtime/effects/past_births.h"
#include "runtime/effects/simulation_slots.h"

namespace brazier {

/// Decides the births of every emitter instance, within its share of the budgets. Times are on the play's clock.
class EmitterInstances {
public:
    EmitterInstances(Heap& heap, Pool& pool, Budgets& budgets)
        : heap_(heap), budgets_(budgets), emitters_(heap), slots_(emitters_, pool, budgets) {}

    /// It gives birth to nothing until it is restarted. `identity` has its play, key and places.
    std::uint32_t add(const LoadedStream& loaded, std::uint64_t play, const EmitterRecord& identity,
                      std::uint32_t next);
    /// Before either is restarted.
    void link(std::uint32_t child, std::uint32_t parent);
    void remove(std::uint32_t number);

    /// As if the parameters had always been these, and the play had never moved.
    void restart(std::uint32_t number, const ParameterValues& parameters);
    void change(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    void travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start, Ticks end);
    /// Call just before `remove`. `effect` is the one that it belongs to.
    [[nodiscard]] PastBirths take_past(std::uint32_t number, const CompiledEffect& effect);
    /// Call just after `restart`, with births that suit it.
    void resume(std::uint32_t number, PastBirths past, Ticks clock);
    /// Gives up its whole share of the budgets.
    void surrender(std::uint32_t number);
    /// Takes what it needs of the budgets as they are now.
    void ask_again(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    /// Whether it is a trail whose share, or shortfall, one fast move may have swollen.
    [[nodiscard]] bool holds_much(std::uint32_t number) const;
    /// Makes such a trail give back what its living particles do not need.
    void relax(std::uint32_t number, Ticks clock);

    /// Calls `visit(number)` for each of a play's, from its first. `visit` may remove the one that it is given.
    template <class Visit>
    void for_each(std::uint32_t first, Visit visit) const {
        for (std::uint32_t number = first; number != EmitterInstance::kNone;)
            visit(std::exchange(number, emitters_[number].next));
    }

    [[nodiscard]] const EmitterInstance& operator[](std::uint32_t number) const { return emitters_[number]; }
    [[nodiscard]] const EmitterTable& table() const { return emitters_; }

private:
    void set_count(EmitterInstance& emitter, double count);
    void set_rate(EmitterInstance& emitter, double rate, Ticks time);
    void fit_capacity(EmitterInstance& emitter, double births_per_tick);
    void publish(std::uint32_t number);

    Heap& heap_;
    Budgets& budgets_;
    EmitterTable emitters_;
    SimulationSlots slots_;
};

}  // namespace brazier
