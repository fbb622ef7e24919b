#include "render/cpu/particles/radix_sorter.h"

#include <numeric>

namespace brazier::cpu {
namespace {

constexpr std::size_t kEntriesPerThread = 65536;

}  // namespace

std::span<SortEntry> RadixSorter::begin(std::size_t count) {
    entries_.fit(count);
    spare_.fit(count);
    from_ = {entries_.data(), count};
    to_ = {spare_.data(), count};
    return from_;
}

std::span<SortEntry> RadixSorter::sort(Word lowest, Word highest) {
    if (from_.empty() || lowest == highest) return from_;
    const auto bits = static_cast<std::uint32_t>(std::bit_width(highest - lowest));
    const std::uint32_t widest =
        std::clamp(static_cast<std::uint32_t>(std::bit_width(from_.size())), 7U, kMostDigitBits);
    const std::uint32_t passes = (bits + widest - 1) / widest;
    const Digits digits{.lowest = lowest, .bits = bits, .width = (bits + passes - 1) / passes};
    const auto parts =
        static_cast<std::uint32_t>(std::min<std::size_t>(from_.size() / kEntriesPerThread, workers_.threads()));
    parts > 1 ? sort_in_parts(digits, parts) : sort_alone(digits);
    return from_;
}

void RadixSorter::sort_alone(Digits digits) {
    const auto [lowest, bits, width] = digits;
    const Word mask = (1U << width) - 1;
    Counts starts;
    Counts counts;  // Each pass counts the digits of the next.
    std::fill_n(counts.begin(), mask + 1, 0);
    for (const SortEntry entry : from_) ++counts[(entry.key - lowest) & mask];
    for (std::uint32_t shift = 0; shift < bits; shift += width) {
        SortEntry* const to = to_.data();
        std::exclusive_scan(counts.begin(), counts.begin() + mask + 1, starts.begin(), Word{0});
        if (shift + width < bits) {
            std::fill_n(counts.begin(), mask + 1, 0);
            for (const SortEntry entry : from_) {
                const Word rest = (entry.key - lowest) >> shift;
                to[starts[rest & mask]++] = entry;
                ++counts[(rest >> width) & mask];
            }
        } else {
            for (const SortEntry entry : from_) to[starts[(entry.key - lowest) >> shift]++] = entry;
        }
        std::swap(from_, to_);
    }
}

void RadixSorter::sort_in_parts(Digits digits, std::uint32_t parts) {
    const Word mask = (1U << digits.width) - 1;
    counts_.resize(parts);
    const auto share = [&](std::uint32_t part) {
        const std::size_t each = from_.size() / parts;
        return from_.subspan(part * each, part + 1 == parts ? std::dynamic_extent : each);
    };
    for (std::uint32_t shift = 0; shift < digits.bits; shift += digits.width) {
        const auto digit_of = [lowest = digits.lowest, shift, mask](SortEntry entry) {
            return ((entry.key - lowest) >> shift) & mask;
        };
        workers_.run(parts, [&](Worker& /*worker*/, std::uint32_t part) {
            Counts counts{};
            for (const SortEntry entry : share(part)) ++counts[digit_of(entry)];
            counts_[part] = counts;
        });
        Word start = 0;
        for (Word digit = 0; digit <= mask; ++digit) {
            for (Counts& counts : counts_) counts[digit] = std::exchange(start, start + counts[digit]);
        }
        workers_.run(parts, [&, digit_of](Worker& /*worker*/, std::uint32_t part) {
            Counts starts = counts_[part];
            SortEntry* const to = to_.data();
            for (const SortEntry entry : share(part)) to[starts[digit_of(entry)]++] = entry;
        });
        std::swap(from_, to_);
    }
}

void RadixSorter::trim() {
    entries_.trim();
    spare_.trim();
}

}  // namespace brazier::cpu
