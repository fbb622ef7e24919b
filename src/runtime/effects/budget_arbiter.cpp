#include "runtime/effects/budget_arbiter.h"

#include <algorithm>

namespace brazier {
namespace {

/// Among equals, a play gives way only to one that is this many times nearer the focus, so that two do not trade.
constexpr float kMuchNearer = 2;

}  // namespace

BudgetArbiter::BudgetArbiter(const SlotMap<PlayState>& plays, EmitterInstances& emitters, const Heap& heap)
    : plays_(plays), emitters_(emitters), heap_(heap) {
    thinned_.reserve(kFirstPlays);
}

std::uint64_t BudgetArbiter::shortfall(const PlayState& play) const {
    std::uint64_t dropped = 0;
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) { dropped += emitters_[emitter].claim.dropped; });
    return dropped;
}

void BudgetArbiter::ask_again(const PlayState& play, Ticks now) {
    const ParameterValues parameters = play.parameter_values(heap_);
    emitters_.for_each(play.first_emitter,
                       [&](std::uint32_t emitter) { emitters_.ask_again(emitter, parameters, play.clock(now)); });
}

bool BudgetArbiter::competes(const PlayState& holder, const PlayState& asker) const {
    bool found = false;
    std::optional<std::uint32_t> tried;
    emitters_.for_each(asker.first_emitter, [&](std::uint32_t wanting) {
        // Neighbours are mostly short of the same budget, and an effect may have thousands of emitters.
        const Budgets::Claim& claim = emitters_[wanting].claim;
        if (found || claim.dropped == 0 || std::exchange(tried, claim.limited_by) == claim.limited_by) return;
        emitters_.for_each(holder.first_emitter, [&](std::uint32_t having) {
            found = found || emitters_[having].claim.stands_in_the_way_of(claim);
        });
    });
    return found;
}

std::uint64_t BudgetArbiter::least_important(const PlayState& asker) const {
    const auto distance = [this](const PlayState& play) {
        return focus_ ? glm::distance(play.setup.pose.position, *focus_) : 0;
    };
    std::pair minimum(asker.setup.priority, -kMuchNearer * distance(asker));
    std::uint64_t id = 0;
    for (std::uint32_t slot = 0; slot < plays_.slots(); ++slot) {
        const std::pair importance(plays_[slot].setup.priority, -distance(plays_[slot]));
        if (!plays_.in_use(slot) || !(importance < minimum) || !competes(plays_[slot], asker)) continue;
        minimum = importance;
        id = plays_.id_at(slot);
    }
    return id;
}

void BudgetArbiter::make_room(const PlayState& asker, Ticks now) {
    lowest_priority_ = std::min(lowest_priority_, asker.setup.priority);
    if (!focus_ && asker.setup.priority == lowest_priority_) return;
    const std::size_t earlier = thinned_.size();
    while (shortfall(asker) > 0) {
        const std::uint64_t id = least_important(asker);
        if (id == 0) break;
        surrender(*plays_.find(id));
        thinned_.push_back(id);
        ask_again(asker, now);
    }
    // They take what is left, the most important first.
    for (std::size_t place = thinned_.size(); place-- > earlier;) ask_again(*plays_.find(thinned_[place]), now);
}

void BudgetArbiter::surrender(const PlayState& play) {
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) { emitters_.surrender(emitter); });
}

void BudgetArbiter::restore_thinned(Ticks now) {
    while (!thinned_.empty() && budget_freed_) {
        const PlayState* play = plays_.find(thinned_.back());
        if (play != nullptr) ask_again(*play, now);
        if (play != nullptr && shortfall(*play) > 0) break;
        thinned_.pop_back();
    }
    budget_freed_ = false;
}

}  // namespace brazier
