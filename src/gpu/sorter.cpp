#include "gpu/sorter.h"

namespace brazier::gpu {
namespace {

constexpr std::uint32_t kDigitValues = 256;

}  // namespace

Sorter::Sorter(Device& device)
    : device_(device),
      layout_(
          device.compute_layout({Binding::UniformSlot, Binding::Read, Binding::Read, Binding::Write, Binding::Write})),
      shifts_(device.buffer("sort shifts", std::uint64_t{kDigits} * kUniformSlotBytes, Usage::Uniform)) {
    count_digits_ = device.kernel("count_digits", layout_, {"gpu/sort.wgsl"});
    sum_counts_ = device.kernel("sum_counts", layout_, {"gpu/sort.wgsl"});
    place_pairs_ = device.kernel("place_pairs", layout_, {"gpu/sort.wgsl"});
    for (std::uint32_t digit = 0; digit < kDigits; ++digit) {
        const std::array shift = {digit * 8};
        device.write(shifts_, std::uint64_t{digit} * kUniformSlotBytes, std::span(shift));
    }
}

void Sorter::bind(const Object& pairs, const Object& count, std::uint32_t capacity) {
    device_.reserve(spare_, "sort pairs", std::uint64_t{capacity} * 8);
    device_.reserve(counts_, "sort counts", std::uint64_t{ceil_div(capacity, kSortBlock) + 2} * kDigitValues * 4);
    directions_[0] = device_.bind(layout_, {shifts_.ref(), count.ref(), pairs.ref(), spare_.ref(), counts_.ref()});
    directions_[1] = device_.bind(layout_, {shifts_.ref(), count.ref(), spare_.ref(), pairs.ref(), counts_.ref()});
}

void Sorter::record(ComputePass& pass, std::uint32_t most) const {
    const std::uint32_t blocks = ceil_div(most, kSortBlock);
    for (std::uint32_t digit = 0; digit < kDigits; ++digit) {
        const auto run = [&](const Object& kernel, std::uint32_t workgroups) {
            pass.dispatch({.pipeline = kernel.ref(), .bind_group = directions_[digit % 2].ref(), .slot = digit},
                          workgroups);
        };
        run(count_digits_, blocks);
        run(sum_counts_, kDigitValues / kSortSumColumns);
        run(place_pairs_, blocks);
    }
}

}  // namespace brazier::gpu
