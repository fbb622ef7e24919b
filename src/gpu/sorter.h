#pragma once

#include <array>

#include "gpu/encoder.h"

namespace brazier::gpu {

/// Keys that one workgroup sorts.
inline constexpr std::uint32_t kSortBlock = 2048;
/// Digit values whose counts one workgroup sums.
inline constexpr std::uint32_t kSortSumColumns = 16;

/// A stable radix sort of (key, value) pairs by histogram, scan and scatter, in which no workgroup
/// waits for another.
class Sorter {
public:
    explicit Sorter(Device& device);

    /// `pairs` is sorted in place. The first word of `count` says how many, at most `capacity`.
    void bind(const Object& pairs, const Object& count, std::uint32_t capacity);
    /// `most` is an upper bound on the count.
    void record(ComputePass& pass, std::uint32_t most) const;

private:
    static constexpr std::uint32_t kDigits = 4;

    Device& device_;
    Layout layout_;
    Object count_digits_, sum_counts_, place_pairs_;
    Object shifts_, spare_, counts_;
    std::array<Object, 2> directions_;
};

}  // namespace brazier::gpu
