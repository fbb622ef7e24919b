#include "runtime/effects/shares.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace brazier {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();
/// Culling names a birth or two more at each end of a window than it must.
constexpr double kSpareCandidates = 6;
/// A trail that holds no more than this may keep it while it rests.
constexpr double kModestTrail = 1024;
/// A family that needs no more cells than this takes them all at once. A larger one takes them as it grows.
constexpr double kModestCells = 1U << 16U;
/// Growing means stepping every particle again from its birth, which a lone emitter is spared for longer.
constexpr double kModestCellsAlone = 1U << 20U;

/// Each slot of a simulated mesh takes a thread for each triangle, alive or not.
bool pays_for_slots(const EmitterInstance& emitter) {
    return emitter.is_simulated() && emitter.loaded->stream->record.pieces > 1;
}

double cells_per_slot(const EmitterInstance& root) { return root.loaded->family_cells * root.record.place_count; }

/// Of `all` the root's slots or shots, those to make room for. Births take them in order, so the first do at first.
double grown(const EmitterInstance& root, const Demand& demand, double all, double slots_each) {
    const double modest = root.record.first_child != 0 ? kModestCells : kModestCellsAlone;
    const double used = std::min(demand.numbers_used(), all);
    double room = std::max(std::floor(modest / std::max(cells_per_slot(root) * slots_each, 1.0)), 1.0);
    while (room < used) room *= 4;
    return std::min(room, all);
}

void set_count(EmitterInstance& root, double count) {
    root.record.slots = static_cast<std::uint32_t>(count);
    root.record.stagger = root.loaded->stream->amount.constant() ? root.record.slots : 0;
}

void note_shown(EmitterInstance& root, Ticks clock) {
    root.shown_since = root.claim.granted > 0 ? std::min(root.shown_since, clock) : kNever;
}

}  // namespace

bool Shares::reserve(EmitterInstance& root, Ticks clock) {
    if (root.reserved) return true;
    const bool is_long_trail = root.loaded->stream->record.births == Births::Distance && root.peak > kModestTrail;
    if (is_long_trail || root.thinning != 1 || !budgets_.reserve(root.claim, root.peak * root.price())) return false;
    if (root.is_counted()) {
        set_count(root, std::round(root.peak / root.loaded->lives));
        emitters_.set_capacity(root, root.peak);
        if (root.is_simulated()) root.record.pool_slots = root.record.capacity;
    } else {
        set_flow_capacity(root, root.peak, kSpareCandidates, kUnlimited);
    }
    if (root.is_simulated() && !reserve_slots(root)) return false;
    note_shown(root, clock);
    emitters_.publish_family(root);
    root.reserved = true;
    return true;
}

bool Shares::reserve_slots(EmitterInstance& root) {
    // One that never ends, and has all its memory already, has nothing to gain by being watched.
    const double held = root.loaded->stream->record.last_birth == kNever ? root.pool.cells() : 0;
    if (root.record.pool_slots * cells_per_slot(root) > std::max(kModestCells, held) || slots_.pool().crowded())
        return false;
    bool granted = true;
    emitters_.for_family(root, [&](EmitterInstance& child) {
        if (child.is_root()) return;
        const EmitterRecord& parent = emitters_[child.parent].record;
        child.record.pool_slots = parent.pool_slots * parent.place_count * child.loaded->per_parent();
        emitters_.set_capacity(child, child.record.pool_slots);
        granted = granted && budgets_.reserve(child.claim, child.record.pool_slots * child.price());
    });
    return granted && slots_.place(root);
}

Ticks Shares::fit(EmitterInstance& root, PlayTime time) {
    root.reserved = false;
    root.thin_move(heap_, 1, time.clock);  // So that it asks for all of a move that has only just been made.
    const Demand demand(emitters_, heap_, root, time);
    if (!demand.is_active()) {
        clear(root);
    } else {
        Memory memory{.root_slots = kUnlimited, .cells = kUnlimited};
        for (double cells = plan(root, demand, time, memory); root.is_simulated() && !slots_.place(root);
             cells = plan(root, demand, time, memory)) {
            // All of the family shrink alike, but one parent is kept even if not all of its children fit.
            memory.cells = std::min<double>(slots_.pool().room_for(root.pool), cells - 1);
            const double alike = std::floor(root.record.pool_slots * memory.cells / cells);
            const double alone = std::floor(memory.cells / root.loaded->own_cells() / root.record.place_count);
            memory.root_slots = std::min(std::max(alike, root.is_counted() ? root.loaded->lives : 2), alone);
        }
    }
    note_shown(root, time.clock);
    emitters_.publish_family(root);
    return demand.until();
}

void Shares::clear(EmitterInstance& root) {
    emitters_.for_family(root, [&](EmitterInstance& emitter) {
        budgets_.grant(emitter.claim, 0);
        emitters_.set_capacity(emitter, 0);
        emitter.record.pool_slots = 0;
    });
    root.pool = {};
    if (root.loaded->stream->record.births == Births::Distance) root.peak = 0;
}

void Shares::surrender(EmitterInstance& root, bool with_memory) {
    root.reserved = false;
    emitters_.for_family(root, [&](EmitterInstance& emitter) { budgets_.grant(emitter.claim, 0); });
    if (with_memory) root.pool = {};
}

double Shares::take(EmitterInstance& emitter, const Request& request) {
    auto [room, budget] = budgets_.room_for(emitter.claim);
    const auto cost_of = [&](double things) { return std::ceil(std::min(things * request.cost, request.max_cost)); };
    double got = request.wanted;
    if (cost_of(got) > static_cast<double>(room)) got = std::floor(static_cast<double>(room) / request.cost);
    if (request.most < got) {
        got = request.most;
        budget = Budgets::kMemory;
    }
    budgets_.grant(emitter.claim, static_cast<std::uint32_t>(std::min(cost_of(got), static_cast<double>(room))));
    emitter.claim.waits = got < request.wanted;
    if (emitter.claim.waits) emitter.claim.limited_by = budget;
    return got;
}

void Shares::count_dropped(EmitterInstance& emitter, double particles) {
    const double charge = std::clamp(std::round(particles) * emitter.price(), 0.0, 1e15);
    budgets_.count_dropped(emitter.claim, static_cast<std::uint64_t>(charge));
}

double Shares::plan(EmitterInstance& root, const Demand& demand, PlayTime time, Memory memory) {
    double in_use = 0;
    switch (root.loaded->stream->record.births) {
        case Births::Rate: in_use = plan_rate(root, demand, time, memory.root_slots); break;
        case Births::Distance: in_use = plan_distance(root, demand, time, memory.root_slots); break;
        default: in_use = plan_counted(root, demand, memory.root_slots);
    }
    if (!root.is_simulated()) return 0;

    double room = memory.cells - static_cast<double>(SimulationSlots::cells_of(root));
    const bool is_large = root.record.pool_slots * cells_per_slot(root) > kModestCells;
    plan_children(root, in_use * root.record.place_count, demand, is_large, room);
    double cells = 0;
    emitters_.for_family(root, [&](const EmitterInstance& emitter) {
        cells += static_cast<double>(SimulationSlots::cells_of(emitter));
    });
    return cells;
}

double Shares::plan_counted(EmitterInstance& root, const Demand& demand, double most_slots) {
    const Demand::Load load = demand.of_root(0);
    const double wanted = demand.highest_amount();
    const double lives = root.is_simulated() ? grown(root, demand, root.loaded->lives, wanted) : load.alive;
    const double cost = (pays_for_slots(root) ? lives : load.charge()) * root.price();
    const double count = take(root, {wanted, cost, kUnlimited, std::floor(most_slots / std::max(lives, 1.0))});
    count_dropped(root, load.now * (root.amount.latest() - count));

    root.peak = wanted * root.loaded->lives;
    set_count(root, count);
    emitters_.set_capacity(root, std::min(count * lives, kMaxParticles));
    if (root.is_simulated()) root.record.pool_slots = root.record.capacity;
    return root.record.pool_slots;
}

double Shares::plan_rate(EmitterInstance& root, const Demand& demand, PlayTime time, double most_slots) {
    const Stream& stream = *root.loaded->stream;
    const double rate = root.amount.latest();
    const double highest = demand.highest_amount();
    const auto charge_of = [&](const Demand::Load& load) {
        return pays_for_slots(root) ? load.in_pool : load.charge();
    };
    const Demand::Load load = demand.of_root(rate);
    const double needed = std::ceil(charge_of(load));
    // Those of a higher rate live on, if it had room for them.
    const double earlier = highest > rate ? std::min(std::ceil(charge_of(demand.of_root(highest))), root.share()) : 0;
    const double wanted = std::max(needed, earlier);
    const double most_kept = std::max(most_slots - 1, 0.0);
    const double most = load.in_pool > most_kept ? std::floor(needed * most_kept / load.in_pool) : kUnlimited;
    const double got = take(root, {wanted, root.price(), kUnlimited, most});

    // Short of room, births thin out, so that each particle still lives its whole life.
    const double peak = stream.peak_for(rate);
    const double longest = to_seconds(stream.record.longest_life);
    const double paid = std::max(
        longest, (longest + to_seconds(stream.record.linger)) / (pays_for_slots(root) ? 1 : Demand::kDeadPerLiving));
    const double fullest = std::min(peak, rate * paid * (stream.warp ? stream.warp->peak : 1));
    const bool is_cut = got < needed;
    thin_rate(root, is_cut ? std::min(got / fullest, 1.0) : 1, time);
    if (is_cut) count_dropped(root, load.now - (load.alive * got / needed));

    root.peak = stream.peak_for(highest);
    double kept = got;
    if (root.is_simulated()) {
        const double all = is_cut ? std::ceil(std::max(peak * root.thinning, load.in_pool * got / needed)) : root.peak;
        kept = got > 0 ? grown(root, demand, all, 1) : 0;
    }
    // With the usual spare, it would show more than its share of those that were born before it was cut.
    set_flow_capacity(root, kept, is_cut && !root.is_new(time.clock) ? 1 : kSpareCandidates, most_slots);
    return root.is_simulated() ? grown(root, demand, root.record.pool_slots, 1) : 0;
}

void Shares::thin_rate(EmitterInstance& root, double share, PlayTime time) {
    if (share == root.thinning || !root.ledger.reserve(heap_)) return;
    root.thinning = share;
    if (root.is_new(time.clock)) {
        // Nobody has seen its particles, so it can be as if it had always had this share.
        root.record.epoch = 0;
        emitters_.renew(root);
        root.restart_ledger(heap_);
    } else {
        root.set_rate(heap_, root.loaded->stream->time_at(time.clock));
    }
}

double Shares::plan_distance(EmitterInstance& root, const Demand& demand, PlayTime time, double most_slots) {
    const Demand::Load load = demand.of_root(0);
    const double wanted = pays_for_slots(root) ? load.in_pool : std::ceil(load.charge());
    const double kept_for_each = load.in_pool / wanted;
    const double most = std::floor(std::max(most_slots - 1, 0.0) / kept_for_each);
    const double got = take(root, {wanted, root.price(), kUnlimited, most});

    // The latest move gives way first, since the births of the earlier ones have been seen.
    const bool is_cut = got < wanted;
    if (is_cut && root.move.births > 0)
        root.thin_move(heap_, std::max(1 - ((wanted - got) / root.move.births), 0.0), time.clock);
    const double hidden = is_cut ? demand.of_root(0).now - got : 0;
    count_dropped(root, std::max(hidden, 0.0) + root.missed_at(time.clock));

    root.peak = std::ceil(got * kept_for_each);
    set_flow_capacity(root, root.peak, is_cut ? 1 : kSpareCandidates, most_slots);
    return root.record.pool_slots;
}

void Shares::set_flow_capacity(EmitterInstance& root, double particles, double spare, double most_slots) {
    const StreamRecord& stream = root.loaded->stream->record;
    const double life = static_cast<double>(std::max<Ticks>(stream.longest_life, 1));
    const double per_tick = std::max({root.amount.latest() / kTicksPerSecond, root.move.per_tick, particles / life});
    const double in_margins = std::min(per_tick * root.thinning * 4 * stream.warp_margin, particles);
    const double candidates = particles > 0 ? std::min(particles + spare + in_margins, most_slots) : 0;
    emitters_.set_capacity(root, std::min(candidates, kMaxParticles));
    if (!root.is_simulated()) return;

    // Each new layout must be worked out afresh, so a trail, which grows in small steps, is given room to grow.
    const std::uint32_t needed = root.record.capacity;
    const bool still_suits = needed <= root.placed_slots && root.placed_slots / 4 < needed;
    const std::uint32_t fresh = stream.births == Births::Distance && needed > 0 ? std::bit_ceil(needed) : needed;
    root.record.pool_slots =
        static_cast<std::uint32_t>(std::min<double>(still_suits ? root.placed_slots : fresh, most_slots));
}

void Shares::plan_children(const EmitterInstance& parent, double slots, const Demand& demand, bool is_large,
                           double& room) {
    for (std::uint32_t next = parent.record.first_child; next != 0; next = emitters_[next - 1].record.next_sibling) {
        EmitterInstance& child = emitters_[next - 1];
        const Demand::Load load = demand.of_child(child);
        const double each = child.loaded->per_parent();
        // A large family takes no new memory for children that are yet to come, or have gone.
        const double parents = is_large && load.in_pool == 0 ? std::min(slots, child.record.pool_slots / each) : slots;
        const double at_once = pays_for_slots(child) ? each : demand.per_parent(child);
        const double max_cost = pays_for_slots(child) ? kUnlimited : std::ceil(load.charge()) * child.price();
        const double most = std::floor(std::min(room / child.loaded->own_cells(), kMaxParticles / each));

        // Short of room, the last parents have no children.
        const double got = take(child, {parents, at_once * child.price(), max_cost, most});
        if (got < parents) count_dropped(child, std::min(load.now, parents * at_once) - (got * at_once));
        room -= got * child.loaded->own_cells();
        emitters_.set_capacity(child, got * each);
        child.record.pool_slots = child.record.capacity;
        plan_children(child, child.record.pool_slots, demand, is_large, room);
    }
}

void Shares::discount(const EmitterInstance& root, PlayTime time, Budgets& copy) const {
    const Demand demand(emitters_, heap_, root, time);
    emitters_.for_family(root, [&](const EmitterInstance& emitter) {
        double alive = 0;
        if (demand.is_active() && emitter.is_root()) {
            alive = demand.of_root(demand.highest_amount()).now * (root.is_counted() ? root.record.slots : 1);
        } else if (demand.is_active()) {
            alive = demand.of_child(emitter).now;
        }
        Budgets::Claim claim = emitter.claim;
        copy.grant(claim, static_cast<std::uint32_t>(std::min<double>(alive * emitter.price(), claim.granted)));
    });
}

double Shares::peak_charge(const EmitterInstance& emitter) const {
    if (emitter.is_root()) return emitter.peak * emitter.price();
    const EmitterInstance& parent = emitters_[emitter.parent];
    const double parents = peak_charge(parent) / parent.price() * parent.record.place_count;
    return parents * emitter.loaded->per_parent() * emitter.price();
}

}  // namespace brazier
