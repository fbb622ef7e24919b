#include "runtime/effects/emitter_instances.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace brazier {

std::uint32_t EmitterInstances::add(const LoadedStream& loaded, std::uint64_t play, const EmitterRecord& identity,
                                    std::uint32_t next) {
    const std::uint32_t number = emitters_.add();
    EmitterInstance& emitter = emitters_[number];
    emitter.loaded = &loaded;
    emitter.play = play;
    emitter.work = loaded.work;
    emitter.next = next;
    emitter.record = identity;
    if (loaded.stream->parent != Stream::kNoParent) emitter.record.place_count = 1;
    if (loaded.stream->simulation.reports != 0) emitter.record.play_id = play;
    emitter.record.stream = loaded.block.address();
    emitter.claim = {.group = loaded.group, .blended = has(loaded.stream->record, StreamFlag::Sorted)};
    return number;
}

void EmitterInstances::link(std::uint32_t child, std::uint32_t parent) {
    emitters_[child].parent = parent;
    emitters_[child].record.next_sibling = std::exchange(emitters_[parent].record.first_child, child + 1);
}

void EmitterInstances::remove(std::uint32_t number) {
    budgets_.grant(emitters_[number].claim, 0);
    emitters_.remove(number);
}

void EmitterInstances::restart(std::uint32_t number, const ParameterValues& parameters,
                               std::optional<Ticks> births_after) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const double amount = stream.amount_for(parameters, emitter.record.key);
    emitters_.renew(emitter);
    emitter.births_after = emitter.is_root() ? births_after : std::nullopt;
    emitter.record.first_shot = emitter.first_shot();
    if (!emitter.is_root()) {
        emitter.record.amount = static_cast<float>(amount);
        return;
    }
    emitter.record.epoch = 0;
    emitter.amount = RecentAmount(stream.record.births == Births::Distance ? 0 : amount);
    emitter.move = {};
    emitter.peak = emitter.is_counted() ? amount * emitter.loaded->lives : stream.peak_for(amount);
    emitter.thinning = 1;
    emitter.shown_since = kNever;
    emitter.reserved = false;
    emitter.restart_ledger(heap_);
}

void EmitterInstances::change(std::uint32_t number, const ParameterValues& parameters, Ticks clock) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    if (stream.record.births == Births::Distance || !emitter.is_root() || !stream.amount.uses(Op::Parameter)) return;
    if (clock < stream.record.delay) {
        restart(number, parameters, emitter.births_after);
        return;
    }
    const double amount = stream.amount_for(parameters, emitter.record.key);
    if (amount == emitter.amount.latest()) return;
    emitter.amount.set(amount, stream.time_at(clock), stream.record.longest_life + stream.record.linger);
    emitter.peak = std::max(emitter.peak, stream.peak_for(amount));
    emitter.reserved = false;
    if (emitter.is_counted()) return;
    emitter.set_rate(heap_, stream.time_at(clock));
    emitters_.publish(number);  // Its ledger may have moved, and the next emitter's change may throw.
}

PastBirths EmitterInstances::take_past(std::uint32_t number, const CompiledEffect& effect) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    return {.stream = &stream,
            .emitter_name = effect.model.emitters[stream.emitter].name,
            .ledger = std::exchange(emitter.ledger, {}),
            .amount = emitter.amount,
            .thinning = emitter.thinning,
            .shown_since = emitter.shown_since};
}

void EmitterInstances::resume(std::uint32_t number, PastBirths past, Ticks clock) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const Ticks time = stream.time_at(clock);
    emitter.ledger = std::move(past.ledger);
    if (stream.record.births == Births::Distance) {
        emitter.peak = emitter.ledger.births_after(heap_, emitter.forget_the_dead(heap_, time));
        return;
    }
    emitter.amount = past.amount;
    emitter.thinning = past.thinning;
    emitter.shown_since = past.shown_since;
    emitter.peak = stream.peak_for(past.amount.highest(time, stream.record.longest_life + stream.record.linger));
}

void EmitterInstances::travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start,
                              Ticks end) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const Ticks from = stream.time_at(std::max(start, stream.record.delay));
    const Ticks to = std::min(stream.time_at(end), stream.record.last_birth);
    if (stream.record.births != Births::Distance || to <= from || !emitter.ledger.reserve(heap_)) return;

    const double density = stream.amount_for(parameters, emitter.record.key);
    const double per_tick = std::min(density * metres / static_cast<double>(end - start), kMaxParticles);
    const double oldest = emitter.forget_the_dead(heap_, to);
    const double newborn = std::ceil(per_tick * (stream.warped(to) - std::max(stream.warped(from), oldest)));
    emitter.peak = std::max(emitter.peak, emitter.ledger.births_after(heap_, oldest) + newborn);
    emitter.ledger.set_rate(heap_, per_tick, stream.warped(from), stream.warped(to));

    // Those that were missed are taken to die at an even pace.
    EmitterInstance::Move& move = emitter.move;
    const Ticks life = std::max<Ticks>(stream.record.longest_life, 1);
    const double surviving = std::max(1 - (static_cast<double>(end - move.clock) / static_cast<double>(life)), 0.0);
    move = {.clock = end,
            .per_tick = per_tick,
            .births = newborn,
            .missed = emitter.missed_at(end) * surviving,
            .missed_until = emitter.thinning < 1 ? move.clock + life : move.missed_until};
    emitter.thinning = 1;
    emitter.reserved = false;
}

}  // namespace brazier
