// An emitter's `order` counts only within its play, while depth decides between plays. One key serves both: a sprite
// keeps its own depth unless that breaks its play's order, and then moves just far enough. effect/records.h says what
// levels and ranks are.
#include "render/cpu/particles/depth_sorter.h"

namespace brazier::cpu {
namespace {

constexpr Word kNearestDepth = (1U << kDepthBits) - 1;

std::uint32_t levels_of(const Section& section) { return section.stream->subject().record.sort_bits >> kLevelsShift; }

std::uint32_t rank_of(const Section& section) {
    return (section.stream->subject().record.sort_bits % (1U << kLevelsShift)) >> kRankShift;
}

bool takes_order(const Section& section) {
    return levels_of(section) != 0 && !section.stream->subject().looks(LookFlag::Distort);
}

}  // namespace

Word DepthSorter::add_levels(std::uint32_t count) {
    const std::size_t first = levels_.size();
    levels_.resize(first + count);
    levels_[first].levels = count;
    return static_cast<Word>(first);
}

void DepthSorter::stack_levels(std::span<const Section> sections, const Word* keys, const Word* first_levels) {
    for (const Section& section : sections) {
        if (!takes_order(section) || section.stream->subject().looks(LookFlag::Additive)) continue;
        const std::uint32_t own = rank_of(section) / 2;
        for (std::size_t record = section.first; record < section.first + section.count;) {
            // A play's records lie together.
            const Word first = first_levels[record];
            Level level = levels_[first + own];
            for (; record < section.first + section.count && first_levels[record] == first; ++record) {
                level.nearest = std::max(level.nearest, keys[record] & kNearestDepth);
                level.farthest = std::min(level.farthest, keys[record] & kNearestDepth);
            }
            levels_[first + own] = level;
        }
    }
    Word bottom = 0;
    for (Level& level : levels_) {
        if (level.levels != 0) bottom = 0;
        level.bottom = bottom;
        if (!level.empty()) bottom = level.raised(level.nearest) + 2;
    }
}

std::span<SortEntry> DepthSorter::sort(std::span<const Section> sections, const Word* keys, const Word* first_levels) {
    std::size_t count = 0;
    for (const Section& section : sections) count += section.count;
    stack_levels(sections, keys, first_levels);

    SortEntry* next = radix_.begin(count).data();
    Word lowest = ~Word{0};
    Word highest = 0;
    const auto add = [&](std::size_t record, Word key) {
        *next++ = {.key = key, .record = static_cast<Word>(record)};
        lowest = std::min(lowest, key);
        highest = std::max(highest, key);
    };
    for (const Section& section : sections) {
        const std::size_t end = section.first + section.count;
        // The lowest level never moves.
        const bool moves =
            takes_order(section) && (rank_of(section) != 1 || section.stream->subject().looks(LookFlag::Additive));
        for (std::size_t record = section.first; record < end && !moves; ++record) add(record, keys[record]);
        for (std::size_t record = section.first; record < end && moves;) {
            const Word first = first_levels[record];
            const Bounds bounds = bounds_for(first, levels_of(section), rank_of(section));
            for (; record < end && first_levels[record] == first; ++record) {
                const Word depth =
                    std::min(std::max(bounds.own.raised(keys[record] & kNearestDepth), bounds.least), bounds.most);
                add(record, (keys[record] & ~kNearestDepth) | depth);
            }
        }
    }
    return radix_.sort(lowest, highest);
}

DepthSorter::Bounds DepthSorter::bounds_for(Word first_level, std::uint32_t levels, std::uint32_t rank) const {
    Bounds bounds{.own = {.farthest = kNearestDepth}, .least = 0, .most = kNearestDepth};
    for (std::uint32_t number = 0; number < levels; ++number) {
        const Level& level = levels_[first_level + number];
        if (level.empty()) continue;
        if ((2 * number) + 1 < rank) bounds.least = level.raised(level.nearest) + 1;
        if ((2 * number) + 1 == rank) bounds.own = level;
        if ((2 * number) + 1 > rank)
            bounds.most = std::min(bounds.most, std::max(level.raised(level.farthest), 1U) - 1);
    }
    return bounds;
}

}  // namespace brazier::cpu
