#include "runtime/effects/simulation_slots.h"

#include <bit>

#include "brazier/error.hpp"
#include "core/hash.h"

namespace brazier {

bool SimulationSlots::take_pool(EmitterInstance& emitter, std::uint64_t cells) {
    emitter.pool = {};
    try {
        if (cells > 0) emitter.pool = Block(pool_, static_cast<std::uint32_t>(std::min<std::uint64_t>(cells, ~0U)));
    } catch (const Error&) {
        budgets_.withhold(emitter.claim);
        emitters_.set_capacity(emitter, 0);
        return false;
    }
    emitter.record.pool = emitter.pool.address();
    return true;
}

void SimulationSlots::fit(EmitterInstance& emitter) {
    const Stream& stream = *emitter.loaded->stream;
    EmitterRecord& record = emitter.record;
    // A trail by distance grows in small steps, and each new pool must be worked out afresh.
    const bool creeps = stream.record.births == Births::Distance && record.capacity > 0;
    const std::uint32_t slots = creeps ? std::bit_ceil(record.capacity) : record.capacity;
    if (slots == record.pool_slots && record.epoch != 0) return;

    const bool fits = take_pool(emitter, std::uint64_t{slots} * record.place_count * stream.simulation.slot_cells);
    record.pool_slots = fits ? slots : 0;
    record.epoch = scramble(++epochs_) | 1U;
    fit_children(emitter);
}

void SimulationSlots::fit_children(const EmitterInstance& parent) {
    for (std::uint32_t next = parent.record.first_child; next != 0; next = emitters_[next - 1].record.next_sibling) {
        EmitterInstance& child = emitters_[next - 1];
        const SimulationRecord& link = child.loaded->stream->simulation;
        const std::uint64_t each = std::uint64_t{link.events} * link.per_event;
        budgets_.give_back(child.claim);
        child.ask(budgets_, static_cast<double>(each * parent.record.pool_slots * parent.record.place_count), each);
        emitters_.set_capacity(child, child.share());
        const std::uint64_t parents = child.share() / each;
        const std::uint64_t events = link.events + ((link.link_flags & flag_if(true, LinkFlag::Attached)) != 0 ? 1 : 0);
        take_pool(child, parents * ((each * link.slot_cells) + 1 + (events * kEventCells)));
        child.record.pool_slots = child.record.capacity;
        child.record.epoch = parent.record.epoch;
        fit_children(child);
        emitters_.publish(next - 1);
    }
}

}  // namespace brazier
