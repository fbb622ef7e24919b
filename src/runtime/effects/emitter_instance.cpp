#include "runtime/effects/emitter_instance.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace brazier {

std::uint32_t LoadedStream::own_cells() const {
    const SimulationRecord& link = stream->simulation;
    if (stream->parent == Stream::kNoParent) return link.slot_cells;
    const std::uint32_t events = link.events + ((link.link_flags & flag_if(true, LinkFlag::Attached)) != 0 ? 1 : 0);
    return (per_parent() * link.slot_cells) + 1 + (events * kEventCells);
}

void measure_streams(std::span<LoadedStream> streams) {
    const bool shines = std::ranges::any_of(streams, [](const LoadedStream& loaded) {
        return has(loaded.stream->record, StreamFlag::Simulated) && has(loaded.stream->record, StreamFlag::EmitsLight);
    });
    for (LoadedStream& loaded : streams) loaded.with_simulated_light = shines;
    // Children come after their parents. Until its turn, a stream has the cells of those of one of its slots.
    for (LoadedStream& loaded : streams | std::views::reverse) {
        const Stream& stream = *loaded.stream;
        if (stream.parent == Stream::kNoParent) {
            loaded.lives = stream.peak_for(1);
            loaded.family_cells += loaded.own_cells();
        } else {
            loaded.family_cells = (loaded.family_cells * loaded.per_parent()) + loaded.own_cells();
            LoadedStream& parent = streams[stream.parent];
            parent.family_cells += loaded.family_cells;
            parent.has_children = true;
            parent.has_lifelong_child |= stream.simulation.moment == Moment::Life;
            parent.is_followed |= stream.record.births == Births::Trail ||
                                  (stream.simulation.link_flags & flag_if(true, LinkFlag::Attached)) != 0;
        }
    }
}

double EmitterInstance::missed_at(Ticks clock) const {
    const bool latest_lives = clock < move.clock + loaded->stream->record.longest_life;
    return (clock < move.missed_until ? move.missed : 0) + (latest_lives ? move.births * (1 - thinning) : 0);
}

double EmitterInstance::forget_the_dead(const Heap& heap, Ticks time) {
    const Stream& stream = *loaded->stream;
    const double oldest = stream.warped(time - stream.record.longest_life - stream.record.linger);
    ledger.forget(heap, oldest - stream.record.warp_margin);
    return oldest;
}

Ticks EmitterInstance::first_shot() const {
    const Stream& stream = *loaded->stream;
    const Ticks first = stream.first_shot_for(record.key);
    if (!births_after || stream.record.births != Births::Burst) return first;
    const Ticks passed = stream.time_at(*births_after) - first;
    return passed < 0 ? first : first + (((passed / stream.record.shot_period) + 1) * stream.record.shot_period);
}

void EmitterInstance::restart_ledger(Heap& heap) {
    const Stream& stream = *loaded->stream;
    const Ticks start = births_after ? std::max<Ticks>(stream.time_at(*births_after), 0) : 0;
    // It keeps the beat of the births that it leaves out, or plays that take over in every frame would all begin alike.
    const double left_out = amount.latest() * thinning * stream.warped(start) / kTicksPerSecond;
    const double head_start = stream.immediate ? 1 : 0;
    ledger.restart(start > 0 ? left_out - std::floor(left_out) : head_start);
    if (stream.record.births == Births::Rate) set_rate(heap, start);
}

void EmitterInstance::set_rate(Heap& heap, Ticks time) {
    const Stream& stream = *loaded->stream;
    const Ticks last = stream.record.last_birth;
    const double per_tick = peak > 0 ? amount.latest() * thinning / kTicksPerSecond : 0;
    forget_the_dead(heap, time);
    ledger.set_rate(heap, per_tick, stream.warped(time),
                    last == kNever ? static_cast<double>(kNever) : stream.warped(last));
}

void EmitterInstance::thin_move(Heap& heap, double share, Ticks clock) {
    if (clock != move.clock || share == thinning || move.births == 0) return;
    thinning = share;
    ledger.change_last_rate(heap, move.per_tick * share);
}

}  // namespace brazier
