#pragma once

#include "effect/compiled.h"
#include "particles/birth_ledger.h"
#include "particles/budgets.h"
#include "particles/pool.h"
#include "particles/workload.h"

namespace brazier {

/// A stream whose record is in the heap.
struct LoadedStream {
    const Stream* stream = nullptr;
    gpu::Block block;
    std::uint32_t group = Budgets::kWorld;
    std::uint32_t loads = 0;  ///< A bit for each Load.
};

/// The table of every stream of every play, with each one's share of the budgets and its births.
/// Times are on the play's clock.
class Sources {
public:
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr std::uint32_t kEffortPerParticle = 16;

    struct Source {
        const LoadedStream* loaded = nullptr;
        std::uint64_t play = 0;
        std::uint32_t next = kNone;  ///< Of the same play.
        SourceRecord record;
        Budgets::Claim claim;
        BirthLedger ledger;
        double amount = 0;  ///< A rate's, as last set.
        gpu::Block pool;

        /// The candidates that one particle makes: one for each place and triangle.
        [[nodiscard]] std::uint64_t weight() const {
            return std::uint64_t{record.place_count} * loaded->stream->record.pieces;
        }
        /// What it takes of a budget. One with a very long program counts as several.
        [[nodiscard]] std::uint64_t price() const {
            return weight() * (1 + (loaded->stream->effort / kEffortPerParticle));
        }
        /// The particles that each of its places may have.
        [[nodiscard]] std::uint32_t share() const { return static_cast<std::uint32_t>(claim.granted / price()); }
    };

    Sources(gpu::Heap& heap, Pool& pool, Budgets& budgets);

    /// It gives birth to nothing until it is restarted. `identity` has its play, key and places.
    std::uint32_t add(const LoadedStream& loaded, std::uint64_t play, const SourceRecord& identity, std::uint32_t next);
    /// Before either is restarted.
    void link(std::uint32_t child, std::uint32_t parent);
    void remove(std::uint32_t number);

    /// As if the parameters had always been these, and the play had never moved.
    void restart(std::uint32_t number, const ParameterValues& parameters);
    void change(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    void travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start, Ticks end);
    /// Gives up its whole share of the budgets.
    void surrender(std::uint32_t number);
    /// Takes what it needs of the budgets as they are now.
    void ask_again(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    /// Whether it is a trail whose share, or shortfall, one fast move may have swollen.
    [[nodiscard]] bool holds_much(std::uint32_t number) const;
    /// Makes such a trail give back what its living particles do not need.
    void relax(std::uint32_t number, Ticks clock);

    [[nodiscard]] const Source& operator[](std::uint32_t number) const { return sources_[number]; }
    [[nodiscard]] const Workload& workload() const { return workload_; }

private:
    /// For each of its places.
    void ask(Source& source, double particles, std::uint64_t unit = 1);
    void set_count(Source& source, double count);
    void set_rate(Source& source, double rate, Ticks time);
    void fit_capacity(Source& source, double births_per_tick);
    void set_capacity(Source& source, double candidates);
    void publish(std::uint32_t number);
    void grow_table();
    // sources_pool.cpp
    void fit_pool(Source& source);
    void fit_children(const Source& parent);
    /// With no room, it gives birth to nothing and reports the shortfall.
    bool take_pool(Source& source, std::uint64_t cells);

    gpu::Heap& heap_;
    Pool& pool_;
    Budgets& budgets_;
    std::vector<Source> sources_;
    std::vector<std::uint32_t> free_;
    gpu::Block table_;
    std::uint32_t table_size_ = 0;
    Workload workload_;
    std::uint32_t epochs_ = 0;
};

}  // namespace brazier
