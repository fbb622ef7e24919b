#pragma once

#include "effect/compiled.h"
#include "runtime/effects/birth_ledger.h"
#include "runtime/effects/budgets.h"
#include "runtime/effects/workload.h"

namespace brazier {

/// A stream whose record is in the heap.
struct LoadedStream {
    const Stream* stream = nullptr;
    Block block;
    std::uint32_t group = Budgets::kWorld;
    std::uint32_t work = 0;  ///< A bit for each kind of Work that it makes.
};

/// One stream of one play.
struct EmitterInstance {
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr std::uint32_t kEffortPerParticle = 16;

    const LoadedStream* loaded = nullptr;
    std::uint64_t play = 0;
    std::uint32_t next = kNone;  ///< Of the same play.
    EmitterRecord record;
    Budgets::Claim claim;
    BirthLedger ledger;
    double amount = 0;  ///< A rate's, as last set.
    Block pool;

    /// The candidates that one particle makes: one for each place and triangle.
    [[nodiscard]] std::uint64_t weight() const {
        return std::uint64_t{record.place_count} * loaded->stream->record.pieces;
    }
    /// What one particle takes of a budget. One with a very long program counts as several.
    [[nodiscard]] std::uint64_t price() const { return weight() * (1 + (loaded->stream->effort / kEffortPerParticle)); }
    /// The particles that each of its places may have.
    [[nodiscard]] std::uint32_t share() const { return static_cast<std::uint32_t>(claim.granted / price()); }
    /// Asks for this many particles at each of its places, to be granted in multiples of `unit`.
    void ask(Budgets& budgets, double particles, std::uint64_t unit = 1) {
        budgets.ask(claim, particles * static_cast<double>(price()), unit * price());
    }
};

/// Numbers the emitter instances, keeps their records in one table in the heap, and sums the work that they make.
class EmitterTable {
public:
    explicit EmitterTable(Heap& heap) : heap_(heap) { grow(); }

    /// Returns the number of a blank one.
    std::uint32_t add();
    void remove(std::uint32_t number);
    /// Sets the most candidates that culling may name for it.
    void set_capacity(EmitterInstance& emitter, double candidates);
    /// Writes its record to the heap.
    void publish(std::uint32_t number);

    [[nodiscard]] EmitterInstance& operator[](std::uint32_t number) { return emitters_[number]; }
    [[nodiscard]] const EmitterInstance& operator[](std::uint32_t number) const { return emitters_[number]; }
    [[nodiscard]] const Workload& workload() const { return workload_; }

private:
    void grow();
    [[nodiscard]] Address address(std::uint32_t number) const {
        return table_.address() + (number * kCells<EmitterRecord>);
    }

    Heap& heap_;
    std::vector<EmitterInstance> emitters_;
    std::vector<std::uint32_t> free_;
    Block table_;
    Workload workload_;
};

}  // namespace brazier
