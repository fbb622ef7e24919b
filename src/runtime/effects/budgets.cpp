#include "runtime/effects/budgets.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "effect/model.h"

namespace brazier {

Budgets::Budgets(std::uint32_t world)
    : budgets_{{.group = ""}, {.group = std::string(kBlendedGroup)}, {.group = "simulation memory"}} {
    set_limit(kWorld, world);
}

std::uint32_t Budgets::find(std::string_view group) {
    for (std::uint32_t budget = 0; budget < size(); ++budget) {
        if (budget != kMemory && budgets_[budget].group == group) return budget;
    }
    budgets_.push_back({.group = std::string(group)});
    return size() - 1;
}

void Budgets::set_limit(std::uint32_t budget, std::uint32_t particles) {
    if (particles > kMaxParticles)
        fail(ErrorCode::OverLimit, "a budget of ", particles, " particles is above the most for it, ",
             static_cast<std::uint64_t>(kMaxParticles));
    if (std::exchange(budgets_[budget].limit, particles) != particles) ++budgets_[budget].revision;
    if (budget == kWorld) uncrowded_ = particles - (particles / 4);
}

Budgets::Room Budgets::room_for(const Claim& claim) const {
    Room room{.particles = free(kWorld)};
    for_each(claim, [&](std::uint32_t budget) {
        if (free(budget) < room.particles) room = {.particles = free(budget), .budget = budget};
    });
    room.particles += claim.granted;
    return room;
}

void Budgets::grant(Claim& claim, std::uint32_t particles) {
    claim.waits = false;
    if (claim.dropped != 0) count_dropped(claim, 0);
    if (particles == claim.granted) return;
    for_each(claim, [&](std::uint32_t budget) {
        budgets_[budget].used += std::uint64_t{particles} - claim.granted;
        ++budgets_[budget].revision;
    });
    claim.granted = particles;
}

bool Budgets::reserve(Claim& claim, double wanted) {
    if ((claim.blended && has_limit(kBlended)) || (claim.group != kWorld && has_limit(claim.group))) return false;
    if (static_cast<double>(budgets_[kWorld].used - claim.granted) + wanted > static_cast<double>(uncrowded_))
        return false;
    grant(claim, static_cast<std::uint32_t>(wanted));
    return true;
}

void Budgets::count_dropped(Claim& claim, std::uint64_t particles) {
    const std::uint64_t more = particles - std::exchange(claim.dropped, particles);
    budgets_[claim.limited_by].dropped += more;
    dropped_ += more;
}

std::string Budgets::describe_dropped() const {
    std::string text = concat("budgets withhold ", dropped_, " particles");
    std::string_view joint = ": ";
    for (std::uint32_t number = 0; number < size(); ++number) {
        const Budget& budget = budgets_[number];
        if (budget.dropped == 0) continue;
        text += std::exchange(joint, "; ");
        if (number == kMemory) {
            text += "there is no more memory for simulated particles";
        } else {
            text += concat(number == kWorld ? "the world's budget" : concat("the budget ", in_quotes(budget.group)),
                           " is full at ", budget.limit.value_or(0));
        }
    }
    return text;
}

std::vector<BudgetReport> Budgets::report() const {
    std::vector<BudgetReport> reports;
    reports.reserve(budgets_.size());
    for (std::uint32_t number = 0; number < size(); ++number) {
        const Budget& budget = budgets_[number];
        if (number == kMemory) continue;
        reports.push_back({.group = budget.group,
                           .limit = budget.limit,
                           .used = budget.used,
                           .free = std::min(budget.free(), free(kWorld)),
                           .dropped = budget.dropped});
    }
    if (const Budget& memory = budgets_[kMemory]; memory.dropped > 0)
        reports.push_back({.group = memory.group, .limit = {}, .dropped = memory.dropped});
    return reports;
}

}  // namespace brazier
