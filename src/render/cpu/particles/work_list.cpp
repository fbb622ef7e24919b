#include "render/cpu/particles/work_list.h"

namespace brazier::cpu {
namespace {

/// About a tenth of a millisecond. Less is not worth waking a thread for.
constexpr std::uint64_t kLeastCost = 1'500'000;

}  // namespace

void WorkList::clear() {
    runs_.clear();
    costs_.clear();
    total_ = 0;
}

std::uint32_t WorkList::divide(std::uint32_t threads) {
    const std::uint64_t parts = std::clamp<std::uint64_t>(total_ / kLeastCost, 1, threads);
    ends_.clear();
    divided_.clear();
    std::uint64_t done = 0;
    for (std::size_t number = 0; number < runs_.size() && parts > 1; ++number) {
        const auto cost = static_cast<std::uint64_t>(std::abs(costs_[number]));
        for (Run rest = runs_[number]; rest.count > 0;) {
            const std::uint64_t goal = total_ / parts * (ends_.size() + 1);
            const bool is_last = ends_.size() + 1 == parts;
            Run run = rest;
            if (costs_[number] > 0 && !is_last) {
                const std::uint64_t batches = ((goal - std::min(goal, done)) / cost / kBatchLanes) + 1;
                run.count = static_cast<std::uint32_t>(std::min<std::uint64_t>(run.count, batches * kBatchLanes));
            }
            divided_.push_back(run);
            rest.first += run.count;
            rest.count -= run.count;
            done += run.count * cost;
            if (done >= goal && !is_last) ends_.push_back(divided_.size());
        }
    }
    if (ends_.empty() || ends_.back() < divided_.size()) ends_.push_back(divided_.size());
    if (ends_.size() == 1) ends_[0] = runs_.size();
    return runs_.empty() ? 0 : static_cast<std::uint32_t>(ends_.size());
}

}  // namespace brazier::cpu
