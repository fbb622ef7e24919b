#pragma once

#include <optional>
#include <vector>

#include "core/deadlines.h"
#include "core/indexed_heap.h"
#include "core/slot_map.h"
#include "runtime/effects/emitter_instances.h"
#include "runtime/effects/play_state.h"

namespace brazier {

/// Shares the budgets and the pool between plays, which it names by their slots.
///
/// While there is room to spare, a play *reserves* the most that it can ever need, and then costs nothing. Once room is
/// scarce, plays are *watched*: each holds only what it has alive, and is looked at again when that changes. If even
/// that does not fit, those that matter least give way, and wait until there is room again. No call visits every play,
/// but for the first that finds reservations in its way, and one that gives a group its first limit.
class BudgetArbiter {
public:
    BudgetArbiter(const SlotMap<PlayState>& plays, EmitterInstances& emitters, Budgets& budgets);

    void set_focus(std::optional<vec3> focus);
    /// Throws OverLimit.
    void set_limit(std::string_view group, std::uint32_t particles, Ticks now);

    /// Gives a play its share. Call it whenever its births or its pace have changed.
    void review(std::uint32_t slot, Ticks now);
    /// Call before a play's emitters are removed.
    void withdraw(std::uint32_t slot);
    /// Makes a play give up its whole share, until its next review.
    void surrender(std::uint32_t slot, bool with_memory);
    /// A play is somewhere else, which matters if there is a focus.
    void note_move() { unranked_ = focus_ ? plays_.slots() : unranked_; }

    /// Reviews the watched plays whose needs may have changed by now.
    void review_due(Ticks now);
    /// Gives what room there is to the plays that wait for it.
    void serve_waiting(Ticks now);

    [[nodiscard]] bool waits_for_memory() const { return !queues_[Budgets::kMemory].waiting.empty(); }
    /// With what is alive, whatever has been reserved.
    [[nodiscard]] std::vector<BudgetReport> report(Ticks now) const;

private:
    enum class Standing : std::uint8_t { Absent, Reserved, Watched };

    struct Seat {
        Standing standing = Standing::Absent;
        std::uint32_t place = 0;   ///< In `reserved_`.
        std::uint32_t serial = 0;  ///< In the order in which the plays came.
    };

    /// How much a play matters.
    struct Rank {
        int priority = 0;
        float distance = 0;  ///< From the focus.
        std::uint32_t serial = 0;

        bool operator<(const Rank& other) const;
        bool operator>(const Rank& other) const { return other < *this; }
        /// Whether the other must give way to it.
        [[nodiscard]] bool outranks(const Rank& other) const;
    };

    /// The watched plays that have to do with one budget.
    struct Queue {
        IndexedHeap<Rank> holding;
        IndexedHeap<Rank, std::greater<>> waiting;
        std::uint64_t served_state = 0;  ///< The budget's, when those waiting were last served.
        std::size_t untried = 0, cursor = 0;
        bool holds = false, waits = false;  ///< Of the play that is being enlisted.
    };

    template <class Visit>
    void for_roots(std::uint32_t slot, Visit visit) const;
    [[nodiscard]] Rank rank_of(std::uint32_t slot) const;
    [[nodiscard]] std::uint64_t state_of(std::uint32_t budget);

    /// False unless all of the play's emitters could.
    [[nodiscard]] bool reserve(std::uint32_t slot, Ticks now);
    /// Fits its share to its present needs and to what is free, and plans its next review.
    void watch(std::uint32_t slot, Ticks now);
    /// Puts it in the queues of the budgets that it holds or waits for, or with `leaving` in none.
    void enlist(std::uint32_t slot, bool leaving = false);
    /// Takes reservations, and then the shares of plays that matter less, until it has all or neither is left.
    void make_room(std::uint32_t slot, Ticks now);
    /// The budget that it waits for and whose least holder it outranks, if there is one.
    [[nodiscard]] std::optional<std::uint32_t> budget_to_take(std::uint32_t slot) const;
    void watch_reserved(std::size_t count, Ticks now);
    void serve(std::uint32_t budget, bool ranks_changed, Ticks now);
    /// Brings the distances of a few plays up to date.
    void rank_some();

    const SlotMap<PlayState>& plays_;
    EmitterInstances& emitters_;
    Budgets& budgets_;
    std::vector<Seat> seats_;
    std::vector<Queue> queues_;  ///< By budget.
    std::vector<std::uint32_t> reserved_, gave_way_;
    std::vector<std::uint32_t> touched_;  ///< The budgets of the play that is being enlisted.
    Deadlines reviews_;
    std::optional<vec3> focus_;
    std::uint32_t serials_ = 0;
    std::uint32_t unranked_ = 0, next_to_rank_ = 0;
    bool ranks_changed_ = false;
};

}  // namespace brazier
