#pragma once

#include "effect/compiled.h"
#include "particles/birth_ledger.h"
#include "particles/budgets.h"

namespace brazier {

/// A stream whose record is in the heap.
struct LoadedStream {
    const Stream* stream = nullptr;
    gpu::Block block;
    std::uint32_t group = Budgets::kWorld;
};

/// Upper bounds on the candidates that culling can name, by which a frame's lists are sized.
struct Workload {
    gpu::Address table = 0;
    std::uint32_t sources = 0;
    std::uint64_t sorted = 0, additive = 0;
};

/// The table of every stream of every play, with each one's share of the budgets and its births.
/// Times are on the play's clock.
class Sources {
public:
    static constexpr std::uint32_t kNone = ~0U;

    struct Source {
        const LoadedStream* loaded = nullptr;
        std::uint64_t play = 0;
        std::uint32_t next = kNone;  ///< Of the same play.
        SourceRecord record;
        Budgets::Claim claim;
        BirthLedger ledger;
        double amount = 0;  ///< A rate's, as last set.

        /// The particles that each of its places may have.
        [[nodiscard]] std::uint32_t share() const { return claim.granted / record.place_count; }
    };

    Sources(gpu::Heap& heap, Budgets& budgets);

    /// It gives birth to nothing until it is restarted. `identity` has its play, key and places.
    std::uint32_t add(const LoadedStream& loaded, std::uint64_t play, const SourceRecord& identity, std::uint32_t next);
    void remove(std::uint32_t number);

    /// As if the parameters had always been these, and the play had never moved.
    void restart(std::uint32_t number, const ParameterValues& parameters);
    void change(std::uint32_t number, const ParameterValues& parameters, Ticks clock);
    void travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start, Ticks end);
    /// Whether it is a trail whose share, or shortfall, one fast move may have swollen.
    [[nodiscard]] bool holds_much(std::uint32_t number) const;
    /// Makes such a trail give back what its living particles do not need.
    void relax(std::uint32_t number, Ticks clock);

    [[nodiscard]] const Source& operator[](std::uint32_t number) const { return sources_[number]; }
    [[nodiscard]] Workload workload() const;

private:
    /// For each of its places.
    void ask(Source& source, double particles, std::uint64_t unit = 1);
    void set_count(Source& source, double count);
    void set_rate(Source& source, double rate, Ticks time);
    void fit_capacity(Source& source, double births_per_tick);
    void set_capacity(Source& source, double candidates);
    void publish(std::uint32_t number);
    void grow_table();

    gpu::Heap& heap_;
    Budgets& budgets_;
    std::vector<Source> sources_;
    std::vector<std::uint32_t> free_;
    gpu::Block table_;
    std::uint32_t table_size_ = 0;
    std::uint64_t sorted_ = 0, additive_ = 0;
};

}  // namespace brazier
