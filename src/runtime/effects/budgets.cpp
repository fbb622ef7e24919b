#include "runtime/effects/budgets.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "effect/model.h"

namespace brazier {

Budgets::Budgets(std::uint32_t world, std::uint32_t max_blended) : max_blended_(max_blended) {
    set_limit("", world);
    set_limit(kBlendedGroup, max_blended);
}

std::uint32_t Budgets::find(std::string_view group) {
    const auto place =
        static_cast<std::uint32_t>(std::ranges::find(budgets_, group, &Budget::group) - budgets_.begin());
    if (place == budgets_.size()) budgets_.push_back({.group = std::string(group)});
    return place;
}

void Budgets::set_limit(std::string_view group, std::uint32_t particles) {
    const double maximum = group == kBlendedGroup ? max_blended_ : kMaxParticles;
    if (particles > maximum)
        fail(ErrorCode::OverLimit, "a budget of ", particles, " particles is above the most for it, ",
             static_cast<std::uint64_t>(maximum));
    budgets_[find(group)].limit = particles;
}

void Budgets::ask(Claim& claim, double wanted, std::uint64_t unit) {
    const auto total = static_cast<std::uint64_t>(std::min(wanted, 1e15));
    budgets_[claim.limited_by].dropped -= std::exchange(claim.dropped, 0);
    if (total <= claim.granted) return;

    std::uint64_t more = total - claim.granted;
    for_each(claim, [&](std::uint32_t budget) {
        if (budgets_[budget].free() >= more) return;
        more = budgets_[budget].free() / unit * unit;
        claim.limited_by = budget;
    });
    for_each(claim, [&](std::uint32_t budget) { budgets_[budget].used += more; });
    claim.granted += static_cast<std::uint32_t>(more);
    claim.dropped = total - claim.granted;
    budgets_[claim.limited_by].dropped += claim.dropped;
}

void Budgets::give_back(Claim& claim, std::uint32_t kept) {
    for_each(claim, [&](std::uint32_t budget) { budgets_[budget].used -= claim.granted - kept; });
    budgets_[claim.limited_by].dropped -= std::exchange(claim.dropped, 0);
    claim.granted = kept;
}

void Budgets::withhold(Claim& claim) {
    const std::uint64_t wanted = claim.granted + claim.dropped;
    give_back(claim);
    claim.limited_by = kWorld;
    claim.dropped = wanted;
    budgets_[kWorld].dropped += wanted;
}

std::uint64_t Budgets::dropped() const {
    std::uint64_t sum = 0;
    for (const Budget& budget : budgets_) sum += budget.dropped;
    return sum;
}

std::vector<BudgetReport> Budgets::report() const {
    std::vector<BudgetReport> reports;
    reports.reserve(budgets_.size());
    for (const Budget& budget : budgets_) {
        reports.push_back({.group = budget.group,
                           .limit = budget.limit,
                           .used = budget.used,
                           .free = std::min(budget.free(), budgets_[kWorld].free()),
                           .dropped = budget.dropped});
    }
    return reports;
}

}  // namespace brazier
