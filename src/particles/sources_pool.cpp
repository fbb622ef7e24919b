// How Sources gives simulated streams, and those that they begin, their parts of the pool.
#include <bit>

#include "brazier/error.hpp"
#include "core/hash.h"
#include "particles/sources.h"

namespace brazier {

void Sources::link(std::uint32_t child, std::uint32_t parent) {
    sources_[child].record.next_sibling = std::exchange(sources_[parent].record.first_child, child + 1);
}

bool Sources::take_pool(Source& source, std::uint64_t cells) {
    source.pool = {};
    try {
        if (cells > 0) source.pool = gpu::Block(pool_, static_cast<std::uint32_t>(std::min<std::uint64_t>(cells, ~0U)));
    } catch (const Error&) {
        budgets_.withhold(source.claim);
        set_capacity(source, 0);
        return false;
    }
    source.record.pool = source.pool.address();
    return true;
}

void Sources::fit_pool(Source& source) {
    const Stream& stream = *source.loaded->stream;
    SourceRecord& record = source.record;
    // A trail by distance grows in small steps, and each new pool must be worked out afresh.
    const bool creeps = stream.record.births == Births::Distance && record.capacity > 0;
    const std::uint32_t slots = creeps ? std::bit_ceil(record.capacity) : record.capacity;
    if (slots == record.pool_slots && record.epoch != 0) return;

    const bool fits = take_pool(source, std::uint64_t{slots} * record.place_count * stream.simulation.slot_cells);
    record.pool_slots = fits ? slots : 0;
    record.epoch = scramble(++epochs_) | 1U;
    fit_children(source);
}

void Sources::fit_children(const Source& parent) {
    for (std::uint32_t next = parent.record.first_child; next != 0; next = sources_[next - 1].record.next_sibling) {
        Source& child = sources_[next - 1];
        const SimulationRecord& link = child.loaded->stream->simulation;
        const std::uint64_t each = std::uint64_t{link.events} * link.per_event;
        budgets_.give_back(child.claim);
        ask(child, static_cast<double>(each * parent.record.pool_slots * parent.record.place_count), each);
        set_capacity(child, child.share());
        const std::uint64_t parents = child.share() / each;
        const std::uint64_t events = link.events + ((link.link_flags & flag_if(true, LinkFlag::Attached)) != 0 ? 1 : 0);
        take_pool(child, parents * ((each * link.slot_cells) + 1 + (events * kEventCells)));
        child.record.pool_slots = child.record.capacity;
        child.record.epoch = parent.record.epoch;
        fit_children(child);
        publish(next - 1);
    }
}

}  // namespace brazier
