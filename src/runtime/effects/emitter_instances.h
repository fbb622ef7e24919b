#pragma once

#include "runtime/effects/past_births.h"
#include "runtime/effects/shares.h"

namespace brazier {

/// Decides the births of every emitter instance. After a call that changes them, `shares` must give the emitter its
/// share again, which also writes its record. Times are on the play's clock.
class EmitterInstances {
public:
    EmitterInstances(Heap& heap, Pool& pool, Budgets& budgets)
        : heap_(heap), budgets_(budgets), emitters_(heap), shares_(heap, emitters_, pool, budgets) {}

    /// It gives birth to nothing until it is restarted. `identity` has its play, key and places.
    std::uint32_t add(const LoadedStream& loaded, std::uint64_t play, const EmitterRecord& identity,
                      std::uint32_t next);
    /// Before either is restarted.
    void link(std::uint32_t child, std::uint32_t parent);
    void remove(std::uint32_t number);

    /// As if the parameters had always been these, and the play had never moved.
    void restart(std::uint32_t number, const ParameterValues& parameters, std::optional<Ticks> births_after);
    void change(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    void travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start, Ticks end);
    /// Call just before `remove`. `effect` is the one that it belongs to.
    [[nodiscard]] PastBirths take_past(std::uint32_t number, const CompiledEffect& effect);
    /// Call just after `restart`, with births that suit it.
    void resume(std::uint32_t number, PastBirths past, Ticks clock);

    /// Calls `visit(number)` for each of a play's, from its first. `visit` may remove the one that it is given.
    template <class Visit>
    void for_each(std::uint32_t first, Visit visit) const {
        for (std::uint32_t number = first; number != EmitterInstance::kNone;)
            visit(std::exchange(number, emitters_[number].next));
    }

    [[nodiscard]] const EmitterInstance& operator[](std::uint32_t number) const { return emitters_[number]; }
    [[nodiscard]] const EmitterTable& table() const { return emitters_; }
    [[nodiscard]] EmitterTable& table() { return emitters_; }
    [[nodiscard]] const Shares& shares() const { return shares_; }
    [[nodiscard]] Shares& shares() { return shares_; }

private:
    Heap& heap_;
    Budgets& budgets_;
    EmitterTable emitters_;
    Shares shares_;
};

}  // namespace brazier
