#include "gpu/sorter.h"

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kDigits = 4;
constexpr std::uint32_t kDigitValues = 256;

}  // namespace

Sorter::Sorter(Device& device) : device_(device), shifts_(device, "sort shifts", kDigits) {
    Shader shader(device, "gpu/sort.wgsl");
    count_digits_ = shader.kernel("count_digits");
    sum_counts_ = shader.kernel("sum_counts");
    place_pairs_ = shader.kernel("place_pairs");
    for (std::uint32_t digit = 0; digit < kDigits; ++digit) shifts_.push(digit * 8);
}

void Sorter::reserve(std::uint32_t capacity) {
    device_.reserve(counts_, "sort counts", std::uint64_t{ceil_div(capacity, kSortBlock) + 2} * kDigitValues * 4);
}

void Sorter::record(ComputePass& pass, const Object& pairs, const Object& spare, const Object& count,
                    std::uint32_t max_count) const {
    const auto bind = [&](const Object& from, const Object& to) {
        return count_digits_.bind({{"shift", shifts_.buffer()},
                                   {"pair_count", count},
                                   {"unsorted", from},
                                   {"sorted", to},
                                   {"counts", counts_}});
    };
    const std::array directions = {bind(pairs, spare), bind(spare, pairs)};
    const std::uint32_t blocks = ceil_div(max_count, kSortBlock);
    for (std::uint32_t digit = 0; digit < kDigits; ++digit) {
        const Program program = directions[digit % 2].at(digit);
        pass.dispatch(program, blocks);
        pass.dispatch(sum_counts_.bind_like(program), kDigitValues / kSortSumColumns);
        pass.dispatch(place_pairs_.bind_like(program), blocks);
    }
}

}  // namespace brazier::gpu
