#include "particles/sources.h"

#include <bit>

namespace brazier {
namespace {

constexpr std::uint32_t kFirstTableSize = 1024;
constexpr std::uint32_t kRecordCells = gpu::kCells<SourceRecord>;
/// Culling names a birth or two more at each end of a window than it must.
constexpr double kSpareCandidates = 6;
/// A trail that holds no more than this keeps it while it rests.
constexpr std::uint32_t kModestTrail = 1024;

/// In warped time.
double last_birth(const Stream& stream) {
    return stream.record.last_birth == kNever ? static_cast<double>(kNever) : stream.warped(stream.record.last_birth);
}

/// Drops the segments with nothing alive at a stream time. Returns the warped time of the oldest birth that may be.
double forget_the_dead(Sources::Source& source, const gpu::Heap& heap, Ticks time) {
    const Stream& stream = *source.loaded->stream;
    const double oldest = stream.warped(time - stream.record.longest_life - stream.record.linger);
    source.ledger.forget(heap, oldest - stream.record.warp_margin);
    return oldest;
}

}  // namespace

Sources::Sources(gpu::Heap& heap, Pool& pool, Budgets& budgets) : heap_(heap), pool_(pool), budgets_(budgets) {
    grow_table();
}

void Sources::grow_table() {
    const std::uint32_t size = std::max(2 * table_size_, kFirstTableSize);
    gpu::Block table(heap_, size * kRecordCells);
    heap_.copy(table_.address(), table.address(), static_cast<std::uint32_t>(sources_.size()) * kRecordCells);
    table_ = std::move(table);
    table_size_ = size;
    workload_.table = table_.address();
    sources_.reserve(size);
    free_.reserve(size);
}

std::uint32_t Sources::add(const LoadedStream& loaded, std::uint64_t play, const SourceRecord& identity,
                           std::uint32_t next) {
    if (free_.empty()) {
        if (sources_.size() == table_size_) grow_table();
        free_.push_back(static_cast<std::uint32_t>(sources_.size()));
        sources_.emplace_back();
        ++workload_.sources;
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    Source& source = sources_[number];
    source.loaded = &loaded;
    source.play = play;
    source.next = next;
    source.record = identity;
    if (loaded.stream->parent != Stream::kNoParent) source.record.place_count = 1;
    if (loaded.stream->simulation.reports != 0) source.record.play_id = play;
    source.record.stream = loaded.block.address();
    source.record.first_shot = loaded.stream->first_shot_for(identity.key);
    source.claim = {.group = loaded.group, .blended = has(loaded.stream->record, StreamFlag::Sorted)};
    return number;
}

void Sources::remove(std::uint32_t number) {
    Source& source = sources_[number];
    set_capacity(source, 0);
    budgets_.give_back(source.claim);
    source = {};
    // One cell is enough to mark it free.
    heap_.write(table_.address() + (number * kRecordCells), Cell{});
    free_.push_back(number);
    if (free_.size() == sources_.size()) {
        sources_.clear();
        free_.clear();
        workload_.sources = 0;
    }
}

void Sources::restart(std::uint32_t number, const ParameterValues& parameters) {
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    const double amount = stream.amount_for(parameters, source.record.key);
    source.ledger.restart(stream.immediate);
    if (stream.parent != Stream::kNoParent) {
        source.record.amount = static_cast<float>(amount);
        publish(number);
        return;
    }
    source.record.epoch = 0;
    if (stream.record.births == Births::Rate) {
        set_rate(source, amount, 0);
    } else if (stream.record.births != Births::Distance) {
        set_count(source, amount);
    }
    publish(number);
}

void Sources::change(std::uint32_t number, const ParameterValues& parameters, Ticks clock) {
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    if (stream.record.births == Births::Distance || stream.parent != Stream::kNoParent ||
        !stream.amount.uses(Op::Parameter))
        return;
    if (clock < stream.record.delay) {
        restart(number, parameters);
        return;
    }
    const double amount = stream.amount_for(parameters, source.record.key);
    if (stream.record.births != Births::Rate) {
        set_count(source, amount);
    } else if (amount != source.amount) {
        set_rate(source, amount, stream.time_at(clock));
    }
    publish(number);
}

void Sources::surrender(std::uint32_t number) {
    budgets_.give_back(sources_[number].claim);
    set_capacity(sources_[number], 0);
}

void Sources::ask_again(std::uint32_t number, const ParameterValues& parameters, Ticks clock) {
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    if (stream.parent != Stream::kNoParent) return;
    source.record.epoch = 0;
    if (stream.record.births == Births::Rate && clock > stream.record.delay && source.ledger.reserve(heap_)) {
        set_rate(source, source.amount, stream.time_at(clock));
    } else if (stream.record.births != Births::Distance) {
        gpu::if_there_is_room([&] { restart(number, parameters); });  // An update may not fail for it.
    }
    publish(number);
}

void Sources::ask(Source& source, double particles, std::uint64_t unit) {
    budgets_.ask(source.claim, particles * static_cast<double>(source.price()), unit * source.price());
}

void Sources::set_count(Source& source, double count) {
    const Stream& stream = *source.loaded->stream;
    const double shots = stream.peak_for(1);
    ask(source, count * shots, static_cast<std::uint64_t>(shots));
    source.record.slots = static_cast<std::uint32_t>(source.share() / shots);
    source.record.stagger = stream.amount.constant() ? source.record.slots : 0;
    set_capacity(source, source.share());
}

void Sources::set_rate(Source& source, double rate, Ticks time) {
    const Stream& stream = *source.loaded->stream;
    const double peak = stream.peak_for(rate);
    ask(source, peak);
    source.amount = rate;
    // Short of budget, births thin out, and each particle still lives its whole life.
    const double per_tick = rate / kTicksPerSecond * (peak > source.share() ? source.share() / peak : 1);
    forget_the_dead(source, heap_, time);
    source.ledger.set_rate(heap_, peak > 0 ? per_tick : 0, stream.warped(time), last_birth(stream));
    fit_capacity(source, per_tick);
}

void Sources::travel(std::uint32_t number, const ParameterValues& parameters, double metres, Ticks start, Ticks end) {
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    const Ticks from = stream.time_at(std::max(start, stream.record.delay));
    const Ticks to = std::min(stream.time_at(end), stream.record.last_birth);
    if (stream.record.births != Births::Distance || to <= from || !source.ledger.reserve(heap_)) return;

    const double density = stream.amount_for(parameters, source.record.key);
    const double per_tick = std::min(density * metres / static_cast<double>(end - start), kMaxParticles);
    const double oldest = forget_the_dead(source, heap_, to);
    const double earlier = source.ledger.births_after(heap_, oldest);
    const double newborn = std::ceil(per_tick * (stream.warped(to) - std::max(stream.warped(from), oldest)));
    ask(source, earlier + newborn);

    const double share = newborn > 0 ? std::clamp((source.share() - earlier) / newborn, 0.0, 1.0) : 0;
    source.ledger.set_rate(heap_, per_tick * share, stream.warped(from), stream.warped(to));
    fit_capacity(source, per_tick * share);
    publish(number);
}

bool Sources::holds_much(std::uint32_t number) const {
    const Source& source = sources_[number];
    const bool by_distance = source.loaded->stream->record.births == Births::Distance;
    return by_distance && (source.share() > kModestTrail || source.claim.dropped > 0);
}

void Sources::relax(std::uint32_t number, Ticks clock) {
    if (!holds_much(number)) return;
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    const double oldest = forget_the_dead(source, heap_, stream.time_at(clock));
    const double kept = std::max<double>(2 * source.ledger.births_after(heap_, oldest), kModestTrail);
    const double granted = source.share();
    budgets_.give_back(
        source.claim, static_cast<std::uint32_t>(static_cast<std::uint64_t>(std::min(kept, granted)) * source.price()));
    set_capacity(source, 0);
    fit_capacity(source, source.share() / static_cast<double>(std::max<Ticks>(stream.record.longest_life, 1)));
    publish(number);
}

void Sources::fit_capacity(Source& source, double births_per_tick) {
    const double granted = source.share();
    const double spare = granted > 0 || source.weight() == 1 ? kSpareCandidates : 0;
    const double in_margins = std::min(births_per_tick * 4 * source.loaded->stream->record.warp_margin, granted);
    set_capacity(source, std::max<double>(source.record.capacity, granted + spare + in_margins));
}

void Sources::set_capacity(Source& source, double candidates) {
    const std::uint64_t before = std::exchange(source.record.capacity, static_cast<std::uint32_t>(candidates));
    for (std::uint32_t loads = source.loaded->loads; loads != 0; loads &= loads - 1)
        workload_.candidates[std::countr_zero(loads)] += (source.record.capacity - before) * source.weight();
    if (const Stream& stream = *source.loaded->stream; has(stream.record, StreamFlag::Simulated))
        workload_.step_effort += (source.record.capacity - before) * source.record.place_count * stream.effort;
}

void Sources::publish(std::uint32_t number) {
    Source& source = sources_[number];
    const Stream& stream = *source.loaded->stream;
    if (has(stream.record, StreamFlag::Simulated) && stream.parent == Stream::kNoParent) fit_pool(source);
    source.ledger.describe(source.record);
    heap_.write(table_.address() + (number * kRecordCells), source.record);
}

}  // namespace brazier
