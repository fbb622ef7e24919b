#pragma once

#include "render/cpu/particles/emitter_state.h"
#include "render/cpu/particles/radix_sorter.h"

namespace brazier::cpu {

/// Records of one stream that lie together.
struct Section {
    const StreamState* stream = nullptr;
    std::size_t first = 0, count = 0;
};

/// Puts records in the order of drawing. Equal keys keep the order that they had.
class DepthSorter {
public:
    /// `workers` must outlive it.
    explicit DepthSorter(Workers& workers) : radix_(workers) {}

    /// Begins a view.
    void clear_levels() { levels_.clear(); }
    /// Makes room for the levels of one play in which `order` matters, and returns the first one's number.
    Word add_levels(std::uint32_t count);

    /// `keys` and `first_levels` go by the numbers of records. The result is valid until the next call.
    std::span<SortEntry> sort(std::span<const Section> sections, const Word* keys, const Word* first_levels);
    void trim() { radix_.trim(); }

private:
    /// The depths of one play's sprites that cover others, and have one `order`.
    struct Level {
        Word nearest = 0, farthest = ~Word{0};
        Word bottom = 0;           ///< They must lie in front of this.
        std::uint32_t levels = 0;  ///< That its play has, if it is the first.

        [[nodiscard]] bool empty() const { return farthest > nearest; }
        /// What is behind the bottom is pressed thin there, and keeps its order.
        [[nodiscard]] Word raised(Word depth) const {
            return std::max(depth, bottom + ((std::max(depth, farthest) - farthest) / 8));
        }
    };

    /// Where a sprite of some rank may lie in its play: as its own level is raised, and between the others.
    struct Bounds {
        Level own;
        Word least = 0, most = 0;
    };

    void stack_levels(std::span<const Section> sections, const Word* keys, const Word* first_levels);
    [[nodiscard]] Bounds bounds_for(Word first_level, std::uint32_t levels, std::uint32_t rank) const;

    std::vector<Level> levels_;
    RadixSorter radix_;
};

}  // namespace brazier::cpu
