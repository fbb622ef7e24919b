#pragma once

#include "gpu/encoder.h"
#include "gpu/shader.h"
#include "gpu/uniform_ring.h"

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

    /// Makes room to sort this many pairs. Throws OutOfMemory.
    void reserve(std::uint32_t capacity);
    /// Sorts `pairs` in place. The first word of `count` says how many there are, which `max_count` bounds. `spare` has
    /// room for as many, and is overwritten.
    void record(ComputePass& pass, const Object& pairs, const Object& spare, const Object& count,
                std::uint32_t max_count) const;

private:
    Device& device_;
    Pipeline count_digits_, sum_counts_, place_pairs_;
    UniformRing shifts_;  ///< A slot for each digit.
    Object counts_;
};

}  // namespace brazier::gpu
