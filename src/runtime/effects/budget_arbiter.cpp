#include "runtime/effects/budget_arbiter.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

namespace brazier {
namespace {

/// Among equals, a play gives way only to one that is this many times nearer the focus, so that two do not trade.
constexpr float kMuchNearer = 2;
/// Once room is scarce, each review ends so many reservations, so that few are left by the time that it runs out.
constexpr std::size_t kWatchedPerReview = 4;
/// These bound the work of one call. The next updates do the rest.
constexpr std::uint32_t kRankedPerCall = 256, kVainTriesPerUpdate = 32;

}  // namespace

bool BudgetArbiter::Rank::operator<(const Rank& other) const {
    return std::tie(priority, other.distance, other.serial) < std::tie(other.priority, distance, serial);
}

bool BudgetArbiter::Rank::outranks(const Rank& other) const {
    return priority != other.priority ? priority > other.priority : kMuchNearer * distance < other.distance;
}

BudgetArbiter::BudgetArbiter(const SlotMap<PlayState>& plays, EmitterInstances& emitters, Budgets& budgets)
    : plays_(plays), emitters_(emitters), budgets_(budgets), queues_(budgets.size()) {
    seats_.reserve(kFirstPlays);
    reserved_.reserve(kFirstPlays);
    gave_way_.reserve(kFirstPlays);
    touched_.reserve(kFirstPlays);
    reviews_.reserve(kFirstPlays);
    for (Queue& queue : queues_) {
        queue.holding.reserve(kFirstPlays);
        queue.waiting.reserve(kFirstPlays);
    }
}

template <class Visit>
void BudgetArbiter::for_roots(std::uint32_t slot, Visit visit) const {
    emitters_.for_each(plays_[slot].first_emitter, [&](std::uint32_t number) {
        if (emitters_[number].is_root()) visit(emitters_.table()[number]);
    });
}

BudgetArbiter::Rank BudgetArbiter::rank_of(std::uint32_t slot) const {
    const PlaySetup& setup = plays_[slot].setup;
    return {.priority = setup.priority,
            .distance = focus_ ? glm::distance(setup.pose.position, *focus_) : 0,
            .serial = seats_[slot].serial};
}

void BudgetArbiter::set_focus(std::optional<vec3> focus) {
    if (std::exchange(focus_, focus) == focus) return;
    unranked_ = plays_.slots();
    rank_some();
}

void BudgetArbiter::rank_some() {
    if (reserved_.size() == plays_.size()) unranked_ = 0;
    for (std::uint32_t ranked = 0; ranked < kRankedPerCall && unranked_ > 0; ++ranked, --unranked_) {
        next_to_rank_ = next_to_rank_ + 1 < seats_.size() ? next_to_rank_ + 1 : 0;
        if (seats_[next_to_rank_].standing != Standing::Watched) continue;
        enlist(next_to_rank_);
        ranks_changed_ = true;
    }
}

void BudgetArbiter::set_limit(std::string_view group, std::uint32_t particles, Ticks now) {
    const std::uint32_t budget = budgets_.find(group);
    const bool is_first = !budgets_.has_limit(budget);
    budgets_.set_limit(budget, particles);
    if (budget >= queues_.size()) queues_.resize(std::size_t{budget} + 1);
    while (budgets_.crowded() && !reserved_.empty()) watch_reserved(1, now);
    if (!is_first) return;
    for (std::uint32_t slot = 0; slot < seats_.size(); ++slot) {
        bool is_charged = false;
        emitters_.for_each(plays_[slot].first_emitter, [&](std::uint32_t number) {
            Budgets::for_each(emitters_[number].claim, [&](std::uint32_t own) { is_charged |= own == budget; });
        });
        if (is_charged) watch(slot, now);
    }
}

void BudgetArbiter::review(std::uint32_t slot, Ticks now) {
    if (slot >= seats_.size()) seats_.resize(std::size_t{slot} + 1);
    if (seats_[slot].standing == Standing::Absent) seats_[slot].serial = ++serials_;
    if (reserve(slot, now)) return;
    watch(slot, now);
    make_room(slot, now);
    if (budgets_.crowded() || emitters_.shares().slots().pool().crowded()) watch_reserved(kWatchedPerReview, now);
}

bool BudgetArbiter::reserve(std::uint32_t slot, Ticks now) {
    const Ticks clock = plays_[slot].clock(now);
    bool reserved = true;
    for_roots(slot, [&](EmitterInstance& root) { reserved = reserved && emitters_.shares().reserve(root, clock); });
    if (!reserved || seats_[slot].standing == Standing::Reserved) return reserved;
    withdraw(slot);
    seats_[slot].standing = Standing::Reserved;
    seats_[slot].place = static_cast<std::uint32_t>(reserved_.size());
    reserved_.push_back(slot);
    return true;
}

void BudgetArbiter::withdraw(std::uint32_t slot) {
    if (slot >= seats_.size()) return;
    const Standing standing = std::exchange(seats_[slot].standing, Standing::Absent);
    if (standing == Standing::Reserved) {
        const std::uint32_t place = seats_[slot].place;
        seats_[reserved_.back()].place = place;
        reserved_[place] = reserved_.back();
        reserved_.pop_back();
    } else if (standing == Standing::Watched) {
        enlist(slot, true);
        reviews_.set(slot, kNever);
    }
}

void BudgetArbiter::watch(std::uint32_t slot, Ticks now) {
    if (seats_[slot].standing == Standing::Reserved) withdraw(slot);
    seats_[slot].standing = Standing::Watched;
    const PlayState& play = plays_[slot];
    const PlayTime time{.clock = play.clock(now), .stopped_at = play.stopped_at};
    Ticks until = kNever;
    bool gave_back = false;
    bool is_short = false;
    const auto fit = [&](EmitterInstance& root) {
        const std::uint64_t free = budgets_.free(Budgets::kWorld);
        until = std::min(until, emitters_.shares().fit(root, time));
        gave_back = gave_back || (is_short && budgets_.free(Budgets::kWorld) > free);
        is_short = is_short || root.claim.waits;
    };
    for_roots(slot, fit);
    if (gave_back) for_roots(slot, fit);  // What a later emitter no longer needs may be what an earlier one lacked.
    enlist(slot);
    reviews_.set(slot, std::max(play.last_time_before(until), now + 1));
}

void BudgetArbiter::enlist(std::uint32_t slot, bool leaving) {
    const auto queue_of = [this](std::uint32_t budget) -> Queue& {
        if (std::ranges::find(touched_, budget) == touched_.end()) touched_.push_back(budget);
        return queues_[budget];
    };
    emitters_.for_each(plays_[slot].first_emitter, [&](std::uint32_t number) {
        const EmitterInstance& emitter = emitters_[number];
        Budgets::for_each(emitter.claim, [&](std::uint32_t budget) {
            if (budgets_.has_limit(budget)) queue_of(budget).holds |= emitter.claim.granted > 0;
        });
        if (emitter.is_simulated()) queue_of(Budgets::kMemory).holds |= emitter.pool.address() != 0;
        if (emitter.claim.waits) queue_of(emitter.claim.limited_by).waits = true;
    });
    const Rank rank = rank_of(slot);
    for (const std::uint32_t budget : touched_) {
        Queue& queue = queues_[budget];
        std::exchange(queue.holds, false) && !leaving ? queue.holding.set(slot, rank) : queue.holding.erase(slot);
        std::exchange(queue.waits, false) && !leaving ? queue.waiting.set(slot, rank) : queue.waiting.erase(slot);
    }
    touched_.clear();
}

void BudgetArbiter::watch_reserved(std::size_t count, Ticks now) {
    for (; count > 0 && !reserved_.empty(); --count) watch(reserved_.back(), now);
}

void BudgetArbiter::surrender(std::uint32_t slot, bool with_memory) {
    for_roots(slot, [&](EmitterInstance& root) { emitters_.shares().surrender(root, with_memory); });
    if (seats_[slot].standing == Standing::Reserved) withdraw(slot);
    seats_[slot].standing = Standing::Watched;
    enlist(slot, true);
}

std::optional<std::uint32_t> BudgetArbiter::budget_to_take(std::uint32_t slot) const {
    std::optional<std::uint32_t> found;
    emitters_.for_each(plays_[slot].first_emitter, [&](std::uint32_t number) {
        const Budgets::Claim& claim = emitters_[number].claim;
        if (found || !claim.waits) return;
        const auto& holding = queues_[claim.limited_by].holding;
        if (!holding.empty() && rank_of(slot).outranks(rank_of(holding[0].slot))) found = claim.limited_by;
    });
    return found;
}

void BudgetArbiter::make_room(std::uint32_t slot, Ticks now) {
    // Only the world's budget and the pool are ever reserved.
    const auto waits_for = [&](std::uint32_t budget) { return queues_[budget].waiting.contains(slot); };
    for (std::size_t count = kWatchedPerReview;
         !reserved_.empty() && (waits_for(Budgets::kWorld) || waits_for(Budgets::kMemory)); count += count / 2) {
        watch_reserved(count, now);
        watch(slot, now);
    }
    while (const auto budget = budget_to_take(slot)) {
        gave_way_.push_back(queues_[*budget].holding[0].slot);
        surrender(gave_way_.back(), *budget == Budgets::kMemory);
        watch(slot, now);
    }
    // They take what is left, the most important first.
    for (const std::uint32_t other : gave_way_ | std::views::reverse) watch(other, now);
    gave_way_.clear();
}

void BudgetArbiter::review_due(Ticks now) {
    while (const auto slot = reviews_.take_due(now)) review(*slot, now);
}

std::uint64_t BudgetArbiter::state_of(std::uint32_t budget) {
    if (budget != Budgets::kMemory) return budgets_.revision(budget);
    Pool& pool = emitters_.shares().slots().pool();
    return (std::uint64_t{pool.room_for({})} << 32U) + pool.used() + budgets_.revision(Budgets::kWorld);
}

void BudgetArbiter::serve_waiting(Ticks now) {
    rank_some();
    const bool ranks_changed = std::exchange(ranks_changed_, false);
    for (std::uint32_t budget = 0; budget < queues_.size(); ++budget) {
        if (!queues_[budget].waiting.empty()) serve(budget, ranks_changed, now);
    }
}

void BudgetArbiter::serve(std::uint32_t budget, bool ranks_changed, Ticks now) {
    Queue& queue = queues_[budget];
    if (ranks_changed || state_of(budget) != queue.served_state) {
        while (!queue.waiting.empty()) {
            const std::uint32_t slot = queue.waiting[0].slot;
            watch(slot, now);
            make_room(slot, now);
            if (queue.waiting.contains(slot)) break;
        }
        queue.untried = queue.waiting.size();
    }
    // What is too little for the first, such as half a mesh, may do for another.
    for (std::uint32_t vain = 0; vain < kVainTriesPerUpdate && queue.untried > 0; --queue.untried) {
        if (queue.waiting.empty() || budgets_.free(budget) == 0) break;
        const std::uint32_t slot = queue.waiting[queue.cursor % queue.waiting.size()].slot;
        watch(slot, now);
        if (!queue.waiting.contains(slot)) continue;
        ++queue.cursor;
        ++vain;
    }
    queue.served_state = state_of(budget);
}

std::vector<BudgetReport> BudgetArbiter::report(Ticks now) const {
    Budgets alive = budgets_;
    for (const std::uint32_t slot : reserved_) {
        const PlayTime time{.clock = plays_[slot].clock(now), .stopped_at = plays_[slot].stopped_at};
        for_roots(slot, [&](const EmitterInstance& root) { emitters_.shares().discount(root, time, alive); });
    }
    return alive.report();
}

}  // namespace brazier
