// The kernels that fill a batch, empty it, and search columns. It is read once for each instruction set.
#if defined(BRAZIER_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_TRANSFER_INL_H
#undef BRAZIER_TRANSFER_INL_H
#else
#define BRAZIER_TRANSFER_INL_H
#endif

#include <bit>
#include <cmath>

#include "render/cpu/graph/motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

inline void gather(const Word* columns, std::size_t stride, std::span<const Transfer> transfers, std::size_t at,
                   std::size_t count) {
    for (const Transfer transfer : transfers) {
        const Word* from = columns + (transfer.source * stride);
        for (std::size_t lane = 0; lane < count; lane += kLanes) store(load(from + lane), transfer.row + at + lane);
    }
}

inline void spread(const Word* values, std::span<const Transfer> transfers, std::size_t at, std::size_t count) {
    for (const Transfer transfer : transfers) {
        const Floats value = as_floats(all_words(values[transfer.source]));
        for (std::size_t lane = 0; lane < count; lane += kLanes) store(value, transfer.row + at + lane);
    }
}

inline void scatter(const Register& from, std::size_t at, Word* to, std::size_t count) {
    const Register row = from;
    std::size_t lane = 0;
    for (; lane + kLanes <= count; lane += kLanes) store(load(row.words + ((at + lane) & row.lanes)), to + lane);
    if (lane < count)
        hn::StoreN(hn::LoadU(kWords, row.words + ((at + lane) & row.lanes)), kWords, to + lane, count - lane);
}

/// Writes four lanes of a record's results to four records.
HWY_INLINE void transpose(const Register* results, std::size_t at, const std::array<DrawRecord*, 4>& records) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t lane = 0; lane < 4; ++lane) {
        for (std::size_t word = 0; word < 16; ++word) records[lane]->words[word] = results[word][at + lane];
    }
#else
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
        hn::StoreU(hn::BitCast(four, hn::InterleaveLower(two, low_ab, low_cd)), four, &records[0]->words[word]);
        hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(two, low_ab, low_cd)), four, &records[1]->words[word]);
        hn::StoreU(hn::BitCast(four, hn::InterleaveLower(two, high_ab, high_cd)), four, &records[2]->words[word]);
        hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(two, high_ab, high_cd)), four, &records[3]->words[word]);
    }
#endif
}

inline Emitted emit(const Register* results, std::size_t count, DrawRecord* records, Word* keys) {
    std::array<Register, kRecordResults> own;  // So that the compiler knows that no store changes them.
    std::copy_n(results, own.size(), own.begin());
    DrawRecord spare;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += 4) {
        std::array<DrawRecord*, 4> places{};
        const std::size_t before = kept;
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const std::size_t is_kept = own[kKept][at + lane] & static_cast<Word>(at + lane < count);
            places[lane] = is_kept != 0 ? records + kept : &spare;
            if (keys != nullptr) *(is_kept != 0 ? keys + kept : spare.words.data()) = own[kSortKey][at + lane];
            kept += is_kept;
        }
        if (kept != before) transpose(own.data(), at, places);
    }
    Floats coverage = hn::Zero(kFloats);
    for (std::size_t at = 0; at < count; at += kLanes) {
        const Floats area = hn::And(load(own[kCoverage].words + (at & own[kCoverage].lanes)),
                                    load(own[kKept].words + (at & own[kKept].lanes)));
        coverage = hn::Add(coverage, hn::IfThenElseZero(hn::FirstN(kFloats, count - at), area));
    }
    return {.records = kept, .coverage = hn::ReduceSum(kFloats, coverage)};
}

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
