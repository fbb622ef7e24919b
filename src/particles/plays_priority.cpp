// How Plays shares a full budget: those that matter least give way, and get theirs back later.
#include <algorithm>

#include "particles/plays.h"

namespace brazier {
namespace {

/// Among equals, a play gives way only to one that is this many times nearer the focus, so that two do not trade.
constexpr float kMuchNearer = 2;

}  // namespace

std::uint64_t Plays::shortfall(const State& play) const {
    std::uint64_t dropped = 0;
    for_each_source(play, [&](std::uint32_t source) { dropped += sources_[source].claim.dropped; });
    return dropped;
}

void Plays::ask_again(const State& play) {
    const ParameterValues parameters = parameters_of(play);
    for_each_source(play, [&](std::uint32_t source) { sources_.ask_again(source, parameters, play.clock(now_)); });
}

bool Plays::competes(const State& holder, const State& asker) const {
    bool found = false;
    std::optional<std::uint32_t> tried;
    for_each_source(asker, [&](std::uint32_t wanting) {
        // Neighbours are mostly short of the same budget, and an effect may have thousands of sources.
        const Budgets::Claim& claim = sources_[wanting].claim;
        if (found || claim.dropped == 0 || std::exchange(tried, claim.limited_by) == claim.limited_by) return;
        for_each_source(
            holder, [&](std::uint32_t having) { found = found || sources_[having].claim.stands_in_the_way_of(claim); });
    });
    return found;
}

std::uint64_t Plays::least_important(const State& asker) const {
    const auto distance = [this](const State& play) {
        return focus_ ? glm::distance(play.setup.pose.position, *focus_) : 0;
    };
    std::pair least(asker.setup.priority, -kMuchNearer * distance(asker));
    std::uint64_t id = 0;
    for (std::uint32_t slot = 0; slot < plays_.slots(); ++slot) {
        const std::pair importance(plays_[slot].setup.priority, -distance(plays_[slot]));
        if (!plays_.in_use(slot) || !(importance < least) || !competes(plays_[slot], asker)) continue;
        least = importance;
        id = plays_.id_at(slot);
    }
    return id;
}

void Plays::make_room(const State& asker) {
    lowest_priority_ = std::min(lowest_priority_, asker.setup.priority);
    if (!focus_ && asker.setup.priority == lowest_priority_) return;
    const std::size_t earlier = thinned_.size();
    while (shortfall(asker) > 0) {
        const std::uint64_t id = least_important(asker);
        if (id == 0) break;
        for_each_source(*plays_.find(id), [&](std::uint32_t source) { sources_.surrender(source); });
        thinned_.push_back(id);
        ask_again(asker);
    }
    // They take what is left, the most important first.
    for (std::size_t place = thinned_.size(); place-- > earlier;) ask_again(*plays_.find(thinned_[place]));
}

std::uint64_t Plays::replace(std::uint64_t old, Setup setup, const ParameterValues& parameters, Ticks clock) {
    for_each_source(*plays_.find(old), [&](std::uint32_t source) { sources_.surrender(source); });
    try {
        const std::uint64_t id = start(std::move(setup), parameters, clock);
        stop(old);
        return id;
    } catch (const Error&) {
        ask_again(*plays_.find(old));
        throw;
    }
}

void Plays::restore_thinned() {
    while (!thinned_.empty() && budget_freed_) {
        const State* play = plays_.find(thinned_.back());
        if (play != nullptr) ask_again(*play);
        if (play != nullptr && shortfall(*play) > 0) break;
        thinned_.pop_back();
    }
    budget_freed_ = false;
}

}  // namespace brazier
