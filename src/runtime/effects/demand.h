#pragma once

#include "runtime/effects/emitter_table.h"

namespace brazier {

/// Readings of a play's clock.
struct PlayTime {
    Ticks clock = 0, stopped_at = kNever;
};

/// Upper bounds on what an emitter with no parent, and its descendants, have alive from now until a little later. They
/// follow from the time alone, as births do.
class Demand {
public:
    /// In particles. For a population or a burst of the root, in multiples of its count.
    struct Load {
        double now = 0;      ///< Alive at this instant.
        double alive = 0;    ///< At any one time before `until`.
        double in_pool = 0;  ///< With the dead that keep their slots, for their children or their reports.

        /// What a budget is charged. The dead count a little, so that a budget bounds memory too.
        [[nodiscard]] double charge() const { return std::max(alive, in_pool / kDeadPerLiving); }
    };

    static constexpr double kDeadPerLiving = 8;

    Demand(const EmitterTable& emitters, const Heap& heap, const EmitterInstance& root, PlayTime time);

    /// Whether any of them is alive, or keeps a slot.
    [[nodiscard]] bool is_active() const { return active_; }
    /// The play's clock up to which the bounds hold, or kNever.
    [[nodiscard]] Ticks until() const;
    /// The highest count or rate that a living particle of the root was born with.
    [[nodiscard]] double highest_amount() const { return root_.amount.highest(now_, span_); }

    /// At each of its places. A rate's is for this one, and the others ignore it.
    [[nodiscard]] Load of_root(double rate) const;
    /// For all the parents that the root has been granted.
    [[nodiscard]] Load of_child(const EmitterInstance& child) const;
    /// The most that one parent has of a child's particles at once.
    [[nodiscard]] double per_parent(const EmitterInstance& child) const;
    /// The root's births by rate, or its shots, from its first until `until`. Infinite if it is past counting them.
    [[nodiscard]] double numbers_used() const;

private:
    [[nodiscard]] bool has_begun_and_lasts() const;
    [[nodiscard]] bool is_steady() const;
    /// Counts the shots that are due at or before a time, and gives the time of the next.
    [[nodiscard]] Ticks shots_until(Ticks time) const;
    [[nodiscard]] Ticks shot_after(Ticks time) const;
    /// When the next shot may come, or kNever.
    [[nodiscard]] Ticks next_shot() const;

    // After `from`, and up to `to`.
    [[nodiscard]] double root_births(double rate, Ticks from, Ticks to) const;
    [[nodiscard]] double births(const EmitterInstance& emitter, Ticks from, Ticks to) const;
    [[nodiscard]] double births_per_parent(const EmitterInstance& child, Ticks from, Ticks to) const;

    const EmitterTable& emitters_;
    const Heap& heap_;
    const EmitterInstance& root_;
    const Stream& stream_;
    // All in the root's stream time.
    Ticks now_, first_birth_, last_birth_;
    Ticks span_;   ///< How long one of its births matters.
    Ticks ahead_;  ///< Births up to here are counted.
    Ticks until_ = kNever;
    bool active_ = false, steady_ = false;
};

}  // namespace brazier
