#pragma once

#include "render/cpu/particles/buffer.h"
#include "render/cpu/particles/workers.h"

namespace brazier::cpu {

/// Sorts entries by their keys, with several threads if there are many. Equal keys keep their order.
class RadixSorter {
public:
    /// `workers` must outlive it.
    explicit RadixSorter(Workers& workers) : workers_(workers) {}

    /// Gives room for the entries, which the caller fills.
    std::span<SortEntry> begin(std::size_t count);
    /// Takes the least and the greatest of the keys. The result is valid until the next `begin`.
    std::span<SortEntry> sort(Word lowest, Word highest);
    void trim();

private:
    /// A digit's counts, and the lines that it writes to, should fit the cache.
    static constexpr std::uint32_t kMostDigitBits = 11;
    using Counts = std::array<Word, 1U << kMostDigitBits>;

    struct Digits {
        Word lowest;
        std::uint32_t bits, width;  ///< Of all, and of each.
    };

    void sort_alone(Digits digits);
    void sort_in_parts(Digits digits, std::uint32_t parts);

    Workers& workers_;
    Buffer<SortEntry> entries_, spare_;
    std::span<SortEntry> from_, to_;
    std::vector<Counts> counts_;  ///< For each part.
};

}  // namespace brazier::cpu
