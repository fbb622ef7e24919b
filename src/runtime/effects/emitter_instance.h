#pragma once

#include <span>

#include "effect/compiled.h"
#include "runtime/effects/birth_ledger.h"
#include "runtime/effects/budgets.h"
#include "runtime/effects/recent_amount.h"

namespace brazier {

/// A stream whose record is in the heap.
struct LoadedStream {
    const Stream* stream = nullptr;
    Block block;
    std::uint32_t group = Budgets::kWorld;
    std::uint32_t work = 0;   ///< A bit for each kind of Work that it makes.
    double lives = 1;         ///< The slots that a population or a burst needs, over its count.
    double family_cells = 0;  ///< As `own_cells`, with those of its descendants.
    bool has_children = false;
    bool has_lifelong_child = false;    ///< One that hears of each step.
    bool is_followed = false;           ///< By a trail or an attached child.
    bool with_simulated_light = false;  ///< Some simulated stream of its effect shines.
    /// Expires with it, so that a renderer can tell when to drop what it keeps for it.
    std::shared_ptr<const void> lifetime = std::make_shared<bool>();

    /// The slots that a child has for each of its parent's.
    [[nodiscard]] std::uint32_t per_parent() const { return stream->simulation.events * stream->simulation.per_event; }
    /// The cells of the pool that it takes for each of its slots or, as a child, for each of its parent's.
    [[nodiscard]] std::uint32_t own_cells() const;
};

/// Fills in what each of an effect's streams takes from its family.
void measure_streams(std::span<LoadedStream> streams);

/// One stream of one play. One with no parent is a *root*, and with its descendants it is a *family*.
struct EmitterInstance {
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr std::uint32_t kEffortPerParticle = 16;

    /// The latest move of a play that emits by distance.
    struct Move {
        Ticks clock = -kNever;            ///< When it ended.
        double per_tick = 0, births = 0;  ///< Before thinning.
        double missed = 0;                ///< About how many of the earlier moves' births were thinned away.
        Ticks missed_until = -kNever;     ///< When all of those would have died.
    };

    const LoadedStream* loaded = nullptr;
    std::uint64_t play = 0;
    std::uint32_t next = kNone;  ///< Of the same play.
    std::uint32_t parent = kNone;
    std::uint32_t work = 0;  ///< Its stream's, and what its play adds.
    EmitterRecord record;
    Budgets::Claim claim;
    std::uint32_t placed_slots = 0;  ///< The record's `pool_slots`, when the pool was last laid out for it.
    std::uint32_t edition = 0;       ///< See `EmitterTable::renew`.

    // The rest is for a root.
    std::uint32_t placed_count = 0;  ///< The record's `slots` then.
    Block pool;                      ///< The family's.
    BirthLedger ledger;
    RecentAmount amount;  ///< A count, or a rate before thinning.
    Move move;
    double peak = 0;                    ///< The most slots that it can need at each place.
    double thinning = 1;                ///< The share of its rate, or of its latest move, that the ledger has.
    Ticks shown_since = kNever;         ///< On the play's clock, since when it has had a share.
    std::optional<Ticks> births_after;  ///< On the play's clock, if that does not catch up.
    bool reserved = false;              ///< It holds its peak.

    [[nodiscard]] bool is_root() const { return parent == kNone; }
    [[nodiscard]] bool is_simulated() const { return has(loaded->stream->record, StreamFlag::Simulated); }
    /// Whether it is a population or a burst.
    [[nodiscard]] bool is_counted() const {
        return loaded->stream->record.births == Births::Population || loaded->stream->record.births == Births::Burst;
    }
    /// Whether none of its particles can have been drawn before this reading of the play's clock.
    [[nodiscard]] bool is_new(Ticks clock) const {
        return clock <= std::max(shown_since, loaded->stream->record.delay);
    }

    /// The candidates that one particle makes: one for each place and triangle.
    [[nodiscard]] std::uint64_t weight() const {
        return std::uint64_t{record.place_count} * loaded->stream->record.pieces;
    }
    /// What one particle takes of a budget. One with a very long program counts as several.
    [[nodiscard]] double price() const {
        const std::uint64_t places = weight() * (1 + (loaded->stream->effort / kEffortPerParticle));
        return static_cast<double>(places);
    }
    /// The particles that it is charged for at each of its places.
    [[nodiscard]] double share() const { return std::floor(claim.granted / price()); }
    /// About how many living particles the thinning of its moves has cost.
    [[nodiscard]] double missed_at(Ticks clock) const;

    /// Drops the ledger's segments with nothing left at a stream time. Returns the warped time of the oldest birth.
    double forget_the_dead(const Heap& heap, Ticks time);
    /// The stream time of its first shot.
    [[nodiscard]] Ticks first_shot() const;
    /// Has the ledger begin again, as if its rate had always been what it is.
    void restart_ledger(Heap& heap);
    /// Gives the ledger its thinned rate from a stream time on.
    void set_rate(Heap& heap, Ticks time);
    /// Leaves the latest move this share of its births, if it ended at this very clock.
    void thin_move(Heap& heap, double share, Ticks clock);
};

}  // namespace brazier
