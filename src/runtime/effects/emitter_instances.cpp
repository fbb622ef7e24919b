#include "runtime/effects/emitter_instances.h"

#include "core/faults.h"

namespace brazier {
namespace {

/// Culling names a birth or two more at each end of a window than it must.
constexpr double kSpareCandidates = 6;
/// A trail that holds no more than this keeps it while it rests.
constexpr std::uint32_t kModestTrail = 1024;

/// In warped time.
double last_birth(const Stream& stream) {
    return stream.record.last_birth == kNever ? static_cast<double>(kNever) : stream.warped(stream.record.last_birth);
}

/// Drops the segments with nothing alive at a stream time. Returns the warped time of the oldest birth that may be.
double forget_the_dead(EmitterInstance& emitter, const Heap& heap, Ticks time) {
    const Stream& stream = *emitter.loaded->stream;
    const double oldest = stream.warped(time - stream.record.longest_life - stream.record.linger);
    emitter.ledger.forget(heap, oldest - stream.record.warp_margin);
    return oldest;
}

}  // namespace

std::uint32_t EmitterInstances::add(const LoadedStream& loaded, std::uint64_t play, const EmitterRecord& identity,
                                    std::uint32_t next) {
    const std::uint32_t number = emitters_.add();
    EmitterInstance& emitter = emitters_[number];
    emitter.loaded = &loaded;
    emitter.play = play;
    emitter.next = next;
    emitter.record = identity;
    if (loaded.stream->parent != Stream::kNoParent) emitter.record.place_count = 1;
    if (loaded.stream->simulation.reports != 0) emitter.record.play_id = play;
    emitter.record.stream = loaded.block.address();
    emitter.record.first_shot = loaded.stream->first_shot_for(identity.key);
    emitter.claim = {.group = loaded.group, .blended = has(loaded.stream->record, StreamFlag::Sorted)};
    return number;
}

void EmitterInstances::link(std::uint32_t child, std::uint32_t parent) {
    emitters_[child].record.next_sibling = std::exchange(emitters_[parent].record.first_child, child + 1);
}

void EmitterInstances::remove(std::uint32_t number) {
    budgets_.give_back(emitters_[number].claim);
    emitters_.remove(number);
}

void EmitterInstances::restart(std::uint32_t number, const ParameterValues& parameters) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const double amount = stream.amount_for(parameters, emitter.record.key);
    emitter.ledger.restart(stream.immediate);
    if (stream.parent != Stream::kNoParent) {
        emitter.record.amount = static_cast<float>(amount);
        publish(number);
        return;
    }
    emitter.record.epoch = 0;
    if (stream.record.births == Births::Rate) {
        set_rate(emitter, amount, 0);
    } else if (stream.record.births != Births::Distance) {
        set_count(emitter, amount);
    }
    publish(number);
}

void EmitterInstances::change(std::uint32_t number, const ParameterValues& parameters, Ticks clock) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    if (stream.record.births == Births::Distance || stream.parent != Stream::kNoParent ||
        !stream.amount.uses(Op::Parameter))
        return;
    if (clock < stream.record.delay) {
        restart(number, parameters);
        return;
    }
    const double amount = stream.amount_for(parameters, emitter.record.key);
    if (stream.record.births != Births::Rate) {
        set_count(emitter, amount);
    } else if (amount != emitter.amount) {
        set_rate(emitter, amount, stream.time_at(clock));
    }
    publish(number);
}

PastBirths EmitterInstances::take_past(std::uint32_t number, const CompiledEffect& effect) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    return {.stream = &stream,
            .emitter_name = effect.model.emitters[stream.emitter].name,
            .ledger = std::exchange(emitter.ledger, {}),
            .amount = emitter.amount,
            .share = emitter.share()};
}

void EmitterInstances::resume(std::uint32_t number, PastBirths past, Ticks clock) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const Ticks time = stream.time_at(clock);
    emitter.ledger = std::move(past.ledger);
    if (stream.record.births == Births::Distance) {
        emitter.ask(budgets_, emitter.ledger.births_after(heap_, forget_the_dead(emitter, heap_, time)));
    } else {
        emitter.ask(budgets_, past.share);
        set_rate(emitter, emitter.amount, std::max<Ticks>(time, 0));  // The budgets may allow another than they did.
    }
    fit_capacity(emitter, emitter.share() / static_cast<double>(std::max<Ticks>(stream.record.longest_life, 1)));
    publish(number);
}

void EmitterInstances::surrender(std::uint32_t number) {
    budgets_.give_back(emitters_[number].claim);
    emitters_.set_capacity(emitters_[number], 0);
}

void EmitterInstances::ask_again(std::uint32_t number, const ParameterValues& parameters, Ticks clock) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    if (stream.parent != Stream::kNoParent) return;
    emitter.record.epoch = 0;
    if (stream.record.births == Births::Rate && clock > stream.record.delay && emitter.ledger.reserve(heap_)) {
        set_rate(emitter, emitter.amount, stream.time_at(clock));
    } else if (stream.record.births != Births::Distance) {
        if_there_is_room([&] { restart(number, parameters); });  // An update may not fail for it.
    }
    publish(number);
}

void EmitterInstances::set_count(EmitterInstance& emitter, double count) {
    const Stream& stream = *emitter.loaded->stream;
    const double shots = stream.peak_for(1);
    emitter.ask(budgets_, count * shots, static_cast<std::uint64_t>(shots));
    emitter.record.slots = static_cast<std::uint32_t>(emitter.share() / shots);
    emitter.record.stagger = stream.amount.constant() ? emitter.record.slots : 0;
    emitters_.set_capacity(emitter, emitter.share());
}

void EmitterInstances::set_rate(EmitterInstance& emitter, double rate, Ticks time) {
    const Stream& stream = *emitter.loaded->stream;
    const double peak = stream.peak_for(rate);
    emitter.ask(budgets_, peak);
    emitter.amount = rate;
    // Short of budget, births thin out, and each particle still lives its whole life.
    const double per_tick = rate / kTicksPerSecond * (peak > emitter.share() ? emitter.share() / peak : 1);
    forget_the_dead(emitter, heap_, time);
    emitter.ledger.set_rate(heap_, peak > 0 ? per_tick : 0, stream.warped(time), last_birth(stream));
    fit_capacity(emitter, per_tick);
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
    const double oldest = forget_the_dead(emitter, heap_, to);
    const double earlier = emitter.ledger.births_after(heap_, oldest);
    const double newborn = std::ceil(per_tick * (stream.warped(to) - std::max(stream.warped(from), oldest)));
    emitter.ask(budgets_, earlier + newborn);

    const double share = newborn > 0 ? std::clamp((emitter.share() - earlier) / newborn, 0.0, 1.0) : 0;
    emitter.ledger.set_rate(heap_, per_tick * share, stream.warped(from), stream.warped(to));
    fit_capacity(emitter, per_tick * share);
    publish(number);
}

bool EmitterInstances::holds_much(std::uint32_t number) const {
    const EmitterInstance& emitter = emitters_[number];
    const bool by_distance = emitter.loaded->stream->record.births == Births::Distance;
    return by_distance && (emitter.share() > kModestTrail || emitter.claim.dropped > 0);
}

void EmitterInstances::relax(std::uint32_t number, Ticks clock) {
    if (!holds_much(number)) return;
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    const double oldest = forget_the_dead(emitter, heap_, stream.time_at(clock));
    const double kept = std::max<double>(2 * emitter.ledger.births_after(heap_, oldest), kModestTrail);
    const double granted = emitter.share();
    budgets_.give_back(emitter.claim, static_cast<std::uint32_t>(static_cast<std::uint64_t>(std::min(kept, granted)) *
                                                                 emitter.price()));
    emitters_.set_capacity(emitter, 0);
    fit_capacity(emitter, emitter.share() / static_cast<double>(std::max<Ticks>(stream.record.longest_life, 1)));
    publish(number);
}

void EmitterInstances::fit_capacity(EmitterInstance& emitter, double births_per_tick) {
    const double granted = emitter.share();
    const double spare = granted > 0 || emitter.weight() == 1 ? kSpareCandidates : 0;
    const double in_margins = std::min(births_per_tick * 4 * emitter.loaded->stream->record.warp_margin, granted);
    emitters_.set_capacity(emitter, std::max<double>(emitter.record.capacity, granted + spare + in_margins));
}

void EmitterInstances::publish(std::uint32_t number) {
    EmitterInstance& emitter = emitters_[number];
    const Stream& stream = *emitter.loaded->stream;
    if (has(stream.record, StreamFlag::Simulated) && stream.parent == Stream::kNoParent) slots_.fit(emitter);
    emitters_.publish(number);
}

}  // namespace brazier
