// The kernels that fill a batch, empty it, and search columns. It is read once for each instruction set.
#if defined(BRAZIER_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_TRANSFER_INL_H
#undef BRAZIER_TRANSFER_INL_H
#else
#define BRAZIER_TRANSFER_INL_H
#endif

#include <hwy/cache_control.h>

#include <bit>
#include <cmath>

#include "render/cpu/graph/motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

/// Most runs are short, so they are copied in the smallest steps that are worth a loop.
inline constexpr std::size_t kCopyStep = std::max<std::size_t>(kLanes, 8);

inline void gather(const Word* columns, std::size_t stride, std::span<const Transfer> transfers, std::size_t at,
                   std::size_t count) {
    HWY_UNROLL(1)
    for (const Transfer transfer : transfers) {
        const Word* const from = columns + (transfer.source * stride);
        Word* const to = transfer.row + at;
        HWY_UNROLL(1)
        for (std::size_t lane = 0; lane < count; lane += kCopyStep) {
            HWY_UNROLL(2)
            for (std::size_t part = 0; part < kCopyStep; part += kLanes)
                store(load(from + lane + part), to + lane + part);
        }
    }
}

inline void spread(const void* values, std::span<const Transfer> transfers, std::size_t at, std::size_t count) {
    HWY_UNROLL(1)
    for (const Transfer transfer : transfers) {
        const Floats value = as_floats(all_words(word_at(values, transfer.source)));
        Word* const to = transfer.row + at;
        HWY_UNROLL(1)
        for (std::size_t lane = 0; lane < count; lane += kCopyStep) {
            HWY_UNROLL(2)
            for (std::size_t part = 0; part < kCopyStep; part += kLanes) store(value, to + lane + part);
        }
    }
}

inline void scatter(const Register& from, std::size_t at, Word* to, std::size_t count) {
    const Register row = from;
    std::size_t lane = 0;
    for (; lane + kLanes <= count; lane += kLanes) store(load(row.words + ((at + lane) & row.lanes)), to + lane);
    if (lane < count)
        hn::StoreN(hn::LoadU(kWords, row.words + ((at + lane) & row.lanes)), kWords, to + lane, count - lane);
}

#if HWY_TARGET <= HWY_AVX3
/// How many particles `transpose` takes.
inline constexpr std::size_t kGroup = 16;

/// Calls `write(lane, word, vector)` with all the words of each lane's record, from a group of lanes of the results.
template <class Write>
HWY_INLINE void transpose(const Register* results, std::size_t at, const Write& write) {
    std::array<Words, 16> rows;
    HWY_UNROLL(16)
    for (std::size_t word = 0; word < 16; ++word)
        rows[word] = hn::LoadU(kWords, results[word].words + (at & results[word].lanes));
    // Four perfect shuffles transpose sixteen rows.
    HWY_UNROLL(4)
    for (int round = 0; round < 4; ++round) {
        const std::array<Words, 16> before = rows;
        HWY_UNROLL(8)
        for (std::size_t pair = 0; pair < 8; ++pair) {
            rows[2 * pair] = hn::InterleaveWholeLower(kWords, before[pair], before[pair + 8]);
            rows[(2 * pair) + 1] = hn::InterleaveWholeUpper(kWords, before[pair], before[pair + 8]);
        }
    }
    HWY_UNROLL(16)
    for (std::size_t lane = 0; lane < 16; ++lane) write(lane, 0, kWords, rows[lane]);
}
#elif HWY_TARGET != HWY_SCALAR
inline constexpr std::size_t kGroup = 4;

template <class Write>
HWY_INLINE void transpose(const Register* results, std::size_t at, const Write& write) {
    const hn::Full128<Word> four;
    const hn::Full128<std::uint64_t> two;
    HWY_UNROLL(4)
    for (std::size_t word = 0; word < 16; word += 4) {
        const auto row = [&](std::size_t number) HWY_ATTR {
            return hn::LoadU(four, results[word + number].words + (at & results[word + number].lanes));
        };
        const auto a = row(0);
        const auto b = row(1);
        const auto c = row(2);
        const auto d = row(3);
        const auto low_ab = hn::BitCast(two, hn::InterleaveLower(four, a, b));
        const auto low_cd = hn::BitCast(two, hn::InterleaveLower(four, c, d));
        const auto high_ab = hn::BitCast(two, hn::InterleaveUpper(four, a, b));
        const auto high_cd = hn::BitCast(two, hn::InterleaveUpper(four, c, d));
        write(0, word, four, hn::BitCast(four, hn::InterleaveLower(two, low_ab, low_cd)));
        write(1, word, four, hn::BitCast(four, hn::InterleaveUpper(two, low_ab, low_cd)));
        write(2, word, four, hn::BitCast(four, hn::InterleaveLower(two, high_ab, high_cd)));
        write(3, word, four, hn::BitCast(four, hn::InterleaveUpper(two, high_ab, high_cd)));
    }
}
#else
inline constexpr std::size_t kGroup = 1;

template <class Write>
HWY_INLINE void transpose(const Register* results, std::size_t at, const Write& write) {
    for (std::size_t word = 0; word < 16; ++word) write(0, word, kWords, all_words(results[word][at]));
}
#endif

template <bool Streams>
HWY_INLINE std::size_t write_records(const Register* results, std::size_t count, DrawRecord* records, Word* keys) {
    const hn::CappedTag<Word, kGroup> group;
    DrawRecord spare;  // NOLINT(misc-const-correctness): the lanes that are not kept are written to it.
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += kGroup) {
        const auto in_row = [&](RecordResult result) HWY_ATTR {
            return hn::LoadU(group, results[result].words + (at & results[result].lanes));
        };
        const auto mask = hn::And(hn::MaskFromVec(in_row(kKept)), hn::FirstN(group, count - at));
        const auto bits = static_cast<std::uint32_t>(hn::BitsFromMask(group, mask));
        if (bits == 0) continue;
        DrawRecord* const first = records + kept;
        if (bits == (1U << kGroup) - 1) {
            if (keys != nullptr) hn::StoreU(in_row(kSortKey), group, keys + kept);
            transpose(results, at, [first](std::size_t lane, std::size_t word, auto tag, auto words) HWY_ATTR {
                Streams ? hn::Stream(words, tag, &first[lane].words[word])
                        : hn::StoreU(words, tag, &first[lane].words[word]);
            });
            kept += kGroup;
            continue;
        }
        std::array<DrawRecord*, kGroup> places;
        places.fill(&spare);
        for (std::uint32_t rest = bits; rest != 0; rest &= rest - 1, ++kept) {
            places[std::countr_zero(rest)] = records + kept;
            if (keys != nullptr) keys[kept] = results[kSortKey][at + std::countr_zero(rest)];
        }
        transpose(results, at, [&places](std::size_t lane, std::size_t word, auto tag, auto words) HWY_ATTR {
            hn::StoreU(words, tag, &places[lane]->words[word]);
        });
    }
    return kept;
}

inline Emitted emit(const Register* results, std::size_t count, DrawRecord* records, Word* keys, bool bypasses_cache) {
    std::array<Register, kRecordResults> own;  // So that the compiler knows that no store changes them.
    std::copy_n(results, own.size(), own.begin());
    // Only a store of a whole cache line gains by it.
    constexpr bool kCanStream = kGroup == 16;
    const std::size_t kept = kCanStream && bypasses_cache ? write_records<kCanStream>(own.data(), count, records, keys)
                                                          : write_records<false>(own.data(), count, records, keys);
    Floats coverage = hn::Zero(kFloats);
    for (std::size_t at = 0; at < count; at += kLanes) {
        const Floats area = hn::And(load(own[kCoverage].words + (at & own[kCoverage].lanes)),
                                    load(own[kKept].words + (at & own[kKept].lanes)));
        coverage = hn::Add(coverage, hn::IfThenElseZero(hn::FirstN(kFloats, count - at), area));
    }
    return {.records = kept, .coverage = hn::ReduceSum(kFloats, coverage)};
}

inline void arrange(const DrawRecord* from, std::span<const SortEntry> entries, DrawRecord* to, bool bypasses_cache) {
    constexpr std::size_t kAhead = 24;
    for (std::size_t number = 0; number < entries.size(); ++number) {
        if (HWY_TARGET != HWY_WASM && number + kAhead < entries.size())
            hwy::Prefetch(from + entries[number + kAhead].record);
        const Word* const words = from[entries[number].record].words.data();
        HWY_UNROLL(4)
        for (std::size_t word = 0; word < 16; word += kLanes) {
            const Words part = hn::LoadU(kWords, words + word);
            HWY_TARGET != HWY_WASM&& bypasses_cache ? hn::Stream(part, kWords, &to[number].words[word])
                                                    : hn::StoreU(part, kWords, &to[number].words[word]);
        }
    }
}

inline void finish_stores() { hwy::FlushStream(); }

/// Appends the numbers of a mask's lanes, counted from `first`.
template <class Mask>
HWY_INLINE Word* append_lanes(Mask mask, std::size_t first, Word* found) {
    for (auto bits = static_cast<std::uint32_t>(hn::BitsFromMask(kFloats, mask)); bits != 0; bits &= bits - 1)
        *found++ = static_cast<Word>(first) + static_cast<Word>(std::countr_zero(bits));
    return found;
}

inline std::size_t find_due(const Word* times, std::size_t count, Word now, Word* found) {
    Word* end = found;
    for (std::size_t at = 0; at < count; at += kLanes) {
        const Integers left = hn::BitCast(kIntegers, hn::Sub(hn::LoadU(kWords, times + at), all_words(now)));
        const auto is_due = hn::RebindMask(kFloats, hn::Le(left, hn::Zero(kIntegers)));
        end = append_lanes(hn::And(is_due, hn::FirstN(kFloats, count - at)), at, end);
    }
    return static_cast<std::size_t>(end - found);
}

inline std::int32_t soonest(const Word* times, std::size_t count, Word now) {
    Integers least = hn::Set(kIntegers, INT32_MAX);
    for (std::size_t at = 0; at < count; at += kLanes) {
        const Integers left = hn::BitCast(kIntegers, hn::Sub(hn::LoadU(kWords, times + at), all_words(now)));
        least = hn::IfThenElse(hn::FirstN(kIntegers, count - at), hn::Min(least, left), least);
    }
    return hn::ReduceMin(kIntegers, least);
}

inline std::size_t find_in_view(const Spheres& spheres, std::span<const std::array<float, 4>, 6> planes,
                                const std::array<float, 4>& pixel, Word* found) {
    const float pixel_slope = std::hypot(pixel[0], pixel[1], pixel[2]);
    Word* end = found;
    for (std::size_t at = 0; at < spheres.count; at += kLanes) {
        const Floats x = hn::LoadU(kFloats, spheres.x + at);
        const Floats y = hn::LoadU(kFloats, spheres.y + at);
        const Floats z = hn::LoadU(kFloats, spheres.z + at);
        const Floats radius = hn::LoadU(kFloats, spheres.radius + at);
        const Floats sides = hn::Min(hn::Min(height_over(planes[0], x, y, z), height_over(planes[1], x, y, z)),
                                     hn::Min(height_over(planes[2], x, y, z), height_over(planes[3], x, y, z)));
        const Floats ends = hn::Min(height_over(planes[4], x, y, z), height_over(planes[5], x, y, z));
        const Floats widest_pixel = hn::MulAdd(radius, all(pixel_slope), height_over(pixel, x, y, z));
        const Floats reach =
            hn::MulAdd(hn::ZeroIfNegative(widest_pixel), hn::LoadU(kFloats, spheres.pixels + at), radius);
        const Floats least = hn::Min(sides, hn::Add(ends, hn::LoadU(kFloats, spheres.depth_slack + at)));
        end = append_lanes(hn::And(hn::Ge(least, hn::Neg(reach)), hn::FirstN(kFloats, spheres.count - at)), at, end);
    }
    return static_cast<std::size_t>(end - found);
}

}  // namespace brazier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
