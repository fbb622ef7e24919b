#include "runtime/effects/plays.h"

#include <algorithm>
#include <cstddef>

#include "brazier/error.hpp"
#include "core/prefetch.h"
#include "core/ranges.h"
#include "core/text.h"
#include "effect/parameters.h"
#include "runtime/effects/event_estimate.h"

namespace brazier {
namespace {

/// A play that begins up to this late, as one that comes over a network does, still has its first cues.
constexpr Ticks kCueGrace = kTicksPerSecond / 4;

/// Of one key of a play's parameters.
std::uint32_t key_cells(const CompiledEffect& effect) { return 1 + effect.parameter_cells(); }

void write_parameters(Heap& heap, Address key, const CompiledEffect& effect, const ParameterValues& parameters) {
    const ParameterCells cells = with_derived(effect, parameters);
    heap.write_bytes(key + 1, std::as_bytes(std::span(cells).first(std::size_t{4} * effect.parameter_cells())));
}

/// The same keys, with the derived values of an effect that has the same parameters.
History derived_anew(Heap& heap, const History& history, const CompiledEffect& effect) {
    History anew(key_cells(effect));
    for (std::uint32_t number = 0; number < history.size(); ++number) {
        const Address key = anew.append(heap, [](auto...) {});
        heap.copy(history.key(number), key, 1);
        write_parameters(heap, key, effect, parameters_at(heap, history.key(number), effect));
    }
    return anew;
}

}  // namespace

Plays::Plays(Heap& heap, Pool& pool, Budgets& budgets)
    : heap_(heap), emitters_(heap, pool, budgets), arbiter_(plays_, emitters_, budgets) {
    heap.reserve(heap.top() + (kFirstPlays * kCells<PlayRecord>));
    plays_.reserve(kFirstPlays);
    ends_.reserve(kFirstPlays);
    moving_.reserve(kFirstPlays);
    by_stream_.reserve(kFirstPlays);
}

Block Plays::store_places(std::span<const Vec3> places) {
    if (places.empty()) return {};
    Block block(heap_, kCells<PlacesRecord> + static_cast<std::uint32_t>(places.size()));
    Address next = block.address() + kCells<PlacesRecord>;
    vec4 min(INFINITY);
    vec4 max(-INFINITY);
    for (const Vec3 place : places) {
        const vec4 offset(to_glm(place), 0);
        heap_.write(next++, offset);
        min = glm::min(min, offset);
        max = glm::max(max, offset);
    }
    heap_.write(block.address(), PlacesRecord{.center = (min + max) / 2.0F, .extent = (max - min) / 2.0F});
    return block;
}

std::uint64_t Plays::start(PlaySetup setup, const ParameterValues& parameters, Ticks clock) {
    const std::uint64_t id = plays_.acquire();
    PlayState& play = *plays_.find(id);
    play.setup = std::move(setup);
    play.parameters = History(key_cells(play.effect()));
    play.set_pace(play.setup.speed, false);
    play.cued_until = clock - 1 - (play.setup.births_after ? 0 : kCueGrace);
    if (play.effect().reports) ++reporters_;
    priorities_.add(recorded_priority(play.setup.priority));
    try {
        play.record = Block(heap_, kCells<PlayRecord>);
        if (const Block* surface = play.setup.surface.get();
            surface != nullptr && heap_.read<SurfaceRecord>(surface->address()).joints > 0)
            play.skin = std::make_unique<SkinPoses>(heap_, *surface, clock);
        add_emitters(id, play);
        restart(id, play, parameters, clock);
    } catch (const Error&) {
        stop(id);
        throw;
    }
    return id;
}

std::uint64_t Plays::replace(std::uint64_t old, PlaySetup setup, const ParameterValues& parameters, Ticks clock) {
    arbiter_.surrender(SlotMap<PlayState>::slot_of(old), true);
    try {
        const std::uint64_t id = start(std::move(setup), parameters, clock);
        stop(old);
        return id;
    } catch (const Error&) {
        review(old);
        throw;
    }
}

void Plays::rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters) {
    PlayState& play = *plays_.find(id);
    const CompiledEffect& before = play.effect();
    const CompiledEffect& after = loaded.compiled;
    const bool same_parameters = !play.parameters.empty() && parameters == play.parameter_values(heap_) &&
                                 std::ranges::equal(before.info.parameters, after.info.parameters, {},
                                                    &ParameterInfo::name, &ParameterInfo::name);
    if (same_parameters && before.derived.cells() + after.derived.cells() > 0)
        play.parameters = derived_anew(heap_, play.parameters, after);
    std::vector<PastBirths> past;
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        if (has_a_past(*emitters_[emitter].loaded->stream)) past.push_back(emitters_.take_past(emitter, before));
    });
    remove_emitters(id, play);

    forget_speed(play);
    if (before.reports) --reporters_;
    if (after.reports) ++reporters_;
    play.setup.loaded = &loaded;
    if (after.model.speed != before.model.speed) change_pace(play, play.setup.speed, play.paused);
    if (after.model.scale != before.model.scale) play.settled.scale = play.goal().scale;
    hold_lives(id);
    cues_.forget(SlotMap<PlayState>::slot_of(id));
    if (play.clock(now_) != play.restarted_at) play.cued_until = std::max(play.cued_until, play.clock(now_));
    if (!after.remembers_path) play.path = {};
    if (!same_parameters) {
        play.parameters = History(key_cells(after));
        remember_parameters(play, parameters, play.clock(now_));
    }
    add_emitters(id, play);
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        emitters_.restart(emitter, parameters, play.setup.births_after);
        resume(play, emitter, past, parameters);
    });
    schedule_end(id, play);
    review(id);
    publish(play);
}

void Plays::resume(const PlayState& play, std::uint32_t emitter, std::span<PastBirths> past,
                   const ParameterValues& parameters) {
    const Stream& stream = *emitters_[emitter].loaded->stream;
    if (!has_a_past(stream)) return;
    const auto like = std::ranges::find_if(past, [&](const PastBirths& births) {
        return births.suits(play.effect(), stream, emitters_[emitter].amount.latest());
    });
    if (like != past.end()) {
        emitters_.resume(emitter, std::exchange(*like, {}), play.clock(now_));
        return;
    }
    play.path.for_each_leg(heap_, [&](const Pose& from, Ticks start, const Pose& to, Ticks end) {
        if (start < std::min(end, play.stopped_at))
            emitters_.travel(emitter, parameters, scaled_distance(from, to), start, end);
    });
}

void Plays::add_emitters(std::uint64_t id, PlayState& play) {
    const auto& streams = play.setup.loaded->streams;
    EmitterRecord identity{.play = play.record.address(), .places = play.setup.places.address()};
    if (identity.places != 0) identity.place_count = play.setup.places.cells() - kCells<PlacesRecord>;
    by_stream_.resize(streams.size());
    // Linked from the last, so that the list, and so a short budget, runs in the file's order.
    for (std::size_t number = streams.size(); number-- > 0;) {
        identity.key = stream_key(play.setup.seed, number);
        play.first_emitter = emitters_.add(streams[number], id, identity, play.first_emitter);
        by_stream_[number] = play.first_emitter;
        if (play.skin) emitters_.table()[play.first_emitter].work |= 1U << static_cast<unsigned>(Work::GeneralKernel);
    }
    for (std::size_t number = streams.size(); number-- > 0;) {
        if (const std::uint32_t parent = streams[number].stream->parent; parent != Stream::kNoParent)
            emitters_.link(by_stream_[number], by_stream_[parent]);
    }
}

void Plays::remove_emitters(std::uint64_t id, PlayState& play) {
    arbiter_.withdraw(SlotMap<PlayState>::slot_of(id));
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) { emitters_.remove(emitter); });
    play.first_emitter = EmitterInstance::kNone;
}

void Plays::restart(std::uint64_t id, PlayState& play, const ParameterValues& parameters, Ticks clock) {
    play.anchor_time = now_;
    play.anchor_clock = play.restarted_at = clock;
    play.stopped_at = kNever;
    play.suspended = false;
    play.settled = play.goal();
    play.path = {};
    if (play.skin) play.skin->restart(clock);
    play.parameters.clear();
    remember_parameters(play, parameters, clock);
    emitters_.for_each(play.first_emitter,
                       [&](std::uint32_t emitter) { emitters_.restart(emitter, parameters, play.setup.births_after); });
    review(id);
    schedule_end(id, play);
    publish(play);
}

void Plays::seek(std::uint64_t id, Ticks clock) {
    PlayState& play = *plays_.find(id);
    play.setup.births_after.reset();
    play.cued_until = clock - 1;
    restart(id, play, play.parameter_values(heap_), clock);
}

void Plays::stop(std::uint64_t id) {
    PlayState& play = *plays_.find(id);
    if (play.effect().reports) --reporters_;
    priorities_.remove(recorded_priority(play.setup.priority));
    forget_speed(play);
    remove_emitters(id, play);
    ends_.set(SlotMap<PlayState>::slot_of(id), kNever);
    if (play.effect().outgrown_at != kNever) hold_lives(id);
    if (!play.effect().model.cues.empty()) cues_.forget(SlotMap<PlayState>::slot_of(id));
    plays_.release(id);
}

void Plays::stop_gently(std::uint64_t id) {
    PlayState& play = *plays_.find(id);
    play.setup.keep = play.suspended = false;
    stop_births(id, play);
}

void Plays::suspend(std::uint64_t id) {
    PlayState& play = *plays_.find(id);
    if (play.stopped_at != kNever) return;
    play.suspended = true;
    stop_births(id, play);
}

void Plays::stop_births(std::uint64_t id, PlayState& play) {
    play.stopped_at = std::min(play.stopped_at, play.clock(now_));
    review(id);
    schedule_end(id, play);
    publish(play);
}

void Plays::fade_out(std::uint64_t id, Ticks span) {
    PlayState& play = *plays_.find(id);
    if (span == 0) {
        stop(id);
    } else if (now_ + span < play.fade_end) {
        const float strength = play.fade_end == kNever ? 1 : static_cast<float>(play.fade_end - now_) * play.fade_rate;
        play.fade_end = now_ + span;
        play.fade_rate = strength / static_cast<float>(span);
        schedule_end(id, play);
        publish(play);
    }
}

void Plays::hide(std::uint64_t id, bool hidden) {
    PlayState& play = *plays_.find(id);
    if (std::exchange(play.setup.hidden, hidden) != hidden) publish(play);
}

void Plays::set_layers(std::uint64_t id, std::uint32_t layers) {
    PlayState& play = *plays_.find(id);
    if (std::exchange(play.setup.layers, layers) != layers) publish(play);
}

void Plays::set_order(std::uint64_t id, int order) {
    PlayState& play = *plays_.find(id);
    if (std::exchange(play.setup.order, order) != order) publish(play);
}

void Plays::move(std::uint64_t id, const Pose& pose) {
    PlayState& play = *plays_.find(id);
    if (pose == play.setup.pose) return;
    play.setup.pose = pose;
    if (!std::exchange(play.moving, true)) moving_.push_back(id);
}

void Plays::teleport(std::uint64_t id, const Pose& pose) {
    PlayState& play = *plays_.find(id);
    play.setup.pose = pose;
    const Ticks clock = play.clock(now_);
    if (play.skin) play.skin->jump(clock);
    travel(play, play.goal(), clock, clock);
}

void Plays::travel(PlayState& play, const Pose& to, Ticks start, Ticks end) {
    const Pose from = std::exchange(play.settled, to);
    arbiter_.note_move();
    if (from != to && end != play.restarted_at) {
        if (play.effect().remembers_path) play.path.travel(heap_, from, start, to, end, play.effect().longest_life);
        if (play.effect().emits_by_distance && start < std::min(end, play.stopped_at)) {
            const ParameterValues parameters = play.parameter_values(heap_);
            const double metres = scaled_distance(from, to);
            emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
                emitters_.travel(emitter, parameters, metres, start, end);
            });
        }
    }
    publish(play);
}

void Plays::set_parameters(std::uint64_t id, const ParameterValues& parameters) {
    PlayState& play = *plays_.find(id);
    if (parameters == play.parameter_values(heap_)) return;
    const Ticks clock = play.clock(now_);
    remember_parameters(play, parameters, clock);
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        if (clock == play.restarted_at) {
            emitters_.restart(emitter, parameters, play.setup.births_after);
        } else {
            emitters_.change(emitter, parameters, clock);
        }
    });
    review(id);
    publish(play);
}

void Plays::set_joints(std::uint64_t id, std::span<const float> matrices) {
    const PlayState& play = *plays_.find(id);
    if (!play.skin) fail(ErrorCode::BadArgument, "the play has no surface with joints");
    const Ticks clock = play.clock(now_);
    if (!play.skin->set(matrices, clock, play.effect().longest_life)) return;
    if (clock == play.restarted_at) {
        const ParameterValues parameters = play.parameter_values(heap_);
        emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
            emitters_.restart(emitter, parameters, play.setup.births_after);
        });
        review(id);
    }
    publish(play);
}

void Plays::remember_parameters(PlayState& play, const ParameterValues& parameters, Ticks clock) {
    History& history = play.parameters;
    history.forget(heap_, clock - play.effect().longest_life);
    const bool opens_key =
        history.empty() || (play.effect().remembers_parameters && history.time(heap_, history.size() - 1) < clock);
    if (opens_key) heap_.write(history.append(heap_, [](auto...) {}), std::array<Ticks, 2>{clock, 0});
    write_parameters(heap_, history.last(), play.effect(), parameters);
}

void Plays::set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused) {
    PlayState& play = *plays_.find(id);
    if (speed.value_or(play.setup.speed) == play.setup.speed && paused.value_or(play.paused) == play.paused) return;
    forget_speed(play);
    change_pace(play, speed.value_or(play.setup.speed), paused.value_or(play.paused));
    review(id);
    schedule_end(id, play);
    publish(play);
}

void Plays::change_pace(PlayState& play, float speed, bool paused) const {
    play.anchor_clock = play.clock(now_);
    play.anchor_time = now_;
    play.set_pace(speed, paused);
}

void Plays::advance(Ticks now, Ticks end) {
    const Ticks before = std::exchange(now_, now);
    arbiter_.review_due(now);
    const bool arrives = now == end;
    const float share = arrives ? 1 : static_cast<float>(now - before) / static_cast<float>(end - before);
    for (const std::uint64_t id : moving_) {
        PlayState* play = plays_.find(id);
        if (play == nullptr) continue;
        play->moving = !arrives;
        const Pose goal = play->goal();
        travel(*play, arrives ? goal : pose_between(play->settled, goal, share), play->clock(before), play->clock(now));
        if (play->effect().emits_by_distance) review(id);
    }
    if (arrives) moving_.clear();
}

void Plays::end_those_over() {
    while (const auto slot = cues_.take_due(now_)) {
        PlayState& play = plays_[*slot];
        cues_.send({plays_.id_at(*slot)}, play, play.parameter_values(heap_), now_);
        cues_.plan(*slot, play);
    }
    while (const auto slot = ends_.take_due(now_)) {
        // A play that has been left alone has long been out of the cache.
        if (const auto next = ends_.next()) prefetch(plays_[*next]);
        stop(plays_.id_at(*slot));
    }
    arbiter_.serve_waiting(now_);
}

std::optional<std::uint64_t> Plays::take_outgrown() {
    const auto slot = horizons_.take_due(now_);
    return slot ? std::optional(plays_.id_at(*slot)) : std::nullopt;
}

void Plays::note_speed(const PlayState& play) {
    if (play.effect().reports && !play.paused) fastest_reporter_ = std::max(fastest_reporter_, play.pace());
}

void Plays::forget_speed(const PlayState& play) {
    if (play.effect().reports && play.pace() > 1 && play.pace() == fastest_reporter_) fastest_is_stale_ = true;
}

float Plays::fastest_reporter() {
    if (std::exchange(fastest_is_stale_, false)) {
        fastest_reporter_ = 1;
        for (std::uint32_t slot = 0; slot < plays_.slots(); ++slot) {
            if (plays_.in_use(slot)) note_speed(plays_[slot]);
        }
    }
    return fastest_reporter_;
}

double Plays::estimate_events(Ticks since) const {
    double events = 0;
    for (std::uint32_t slot = 0; slot < plays_.slots(); ++slot) {
        const PlayState& play = plays_[slot];
        if (!plays_.in_use(slot) || !play.effect().reports) continue;
        const Ticks from = play.clock(std::max(since, play.anchor_time));
        // What is born at the instant of a restart comes after it.
        const PlaySpan span{.after = from == play.restarted_at ? from - 1 : from,
                            .until = play.clock(std::min(now_, play.fade_end)),
                            .stopped_at = play.stopped_at};
        emitters_.for_each(play.first_emitter,
                           [&](std::uint32_t emitter) { events += events_within(span, emitters(), emitter, heap_); });
    }
    return events;
}

void Plays::schedule_end(std::uint64_t id, const PlayState& play) {
    const Ticks left = play.end() + (play.effect().reports ? kReportGrace : 0) - play.anchor_clock;
    Ticks due = kNever;
    if (!play.setup.keep && !play.suspended && play.end() < kNever && (left <= 0 || play.fixed_speed() != 0)) {
        due = play.anchor_time +
              (left <= 0 ? 0
                         : static_cast<Ticks>(
                               std::ceil(static_cast<double>(left) * PlayState::kSpeedUnit / play.fixed_speed())));
    }
    ends_.set(SlotMap<PlayState>::slot_of(id), std::min(due, play.fade_end));
    cues_.plan(SlotMap<PlayState>::slot_of(id), play);
    if (const Ticks horizon = play.effect().outgrown_at; horizon != kNever)
        horizons_.set(SlotMap<PlayState>::slot_of(id),
                      play.clock(now_) >= horizon ? now_ : play.last_time_before(horizon));
}

void Plays::publish(const PlayState& play) {
    const Pose& pose = play.settled;
    const bool fading = play.fade_end != kNever;
    const bool layered = play.setup.layers != 1;
    note_speed(play);
    PlayRecord record{
        .anchor_time = play.anchor_time,
        .anchor_clock = play.anchor_clock,
        .stopped_at = play.stopped_at,
        .speed = play.fixed_speed(),
        .surface = play.surface(),
        .position = pose.position,
        .scale = pose.size(),
        .rotation = pose.rotation,
        .parameters = play.parameters.cell(),
        .axis_scale = pose.scale,
        .parameter_stride = key_cells(play.effect()),
        .flags = flag_if(play.setup.hidden, PlayFlag::Hidden) | flag_if(fading, PlayFlag::Fading) |
                 flag_if(play.effect().reports, PlayFlag::Reports) | flag_if(layered, PlayFlag::Layered) |
                 flag_if(play.anchor_clock == play.restarted_at, PlayFlag::Restarted) |
                 (recorded_priority(play.setup.priority) << kPlayPriorityShift) |
                 (static_cast<std::uint32_t>(play.setup.order + kHighestPlayOrder + 1) << kPlayOrderShift),
        .first_emitter = play.first_emitter,
        .fade_end = play.fade_end,
        .fade_rate = play.fade_rate,
        .layers = {play.setup.layers}};
    play.path.describe(record);
    const std::size_t bytes = fading || layered || record.path[3] != 0 ? sizeof record : offsetof(PlayRecord, path_min);
    heap_.write_bytes(play.record.address(), std::as_bytes(std::span(&record, 1)).first(bytes));
    if (EmitterTable& table = emitters_.table(); table.is_watched())
        emitters_.for_each(play.first_emitter, [&table](std::uint32_t emitter) { table.note_change(emitter); });
}

void Plays::compact_heap(std::vector<Block*> others) {
    EmitterTable& table = emitters_.table();
    const std::vector<std::uint32_t> numbers = table.renumber();
    const std::vector<std::uint64_t> all = ids();
    others.push_back(&table.block());
    for (const std::uint64_t id : all) {
        PlayState& play = *plays_.find(id);
        if (play.first_emitter != EmitterInstance::kNone) play.first_emitter = numbers[play.first_emitter];
        others.insert(others.end(), {&play.record, &play.setup.places, &play.parameters.block(), &play.path.block()});
        if (play.skin) std::ranges::copy(play.skin->blocks(), std::back_inserter(others));
        emitters_.for_each(play.first_emitter,
                           [&](std::uint32_t emitter) { others.push_back(&table[emitter].ledger.block()); });
    }
    heap_.compact(others);

    table.note_moved();
    for (const std::uint64_t id : all) {
        const PlayState& play = *plays_.find(id);
        if (play.skin) play.skin->publish();
        publish(play);
        emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
            EmitterRecord& record = table[emitter].record;
            record.stream = table[emitter].loaded->block.address();
            record.play = play.record.address();
            record.places = play.setup.places.address();
            table.publish(emitter);
        });
    }
}

bool Plays::finished(std::uint64_t id) const {
    const PlayState* play = plays_.find(id);
    return play == nullptr || play->clock(now_) >= play->end();
}

PlayReport Plays::report(std::uint64_t id) const {
    const PlayState& play = *plays_.find(id);
    const Pose& pose = play.setup.pose;
    PlayReport report{.play = {id},
                      .effect = play.setup.effect,
                      .transform = {.position = to_public(pose.position),
                                    .rotation = to_quat(pose.rotation),
                                    .scale = pose.size(),
                                    .axis_scale = to_public(pose.scale)},
                      .time = play.effect().seconds_at(play.clock(now_)),
                      .paused = play.paused,
                      .hidden = play.setup.hidden,
                      .suspended = play.suspended};
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        const Budgets::Claim& claim = emitters_[emitter].claim;
        const double peak =
            claim.waits ? 0 : std::min(emitters_.shares().peak_charge(emitters_[emitter]), kMaxParticles);
        report.particles += std::max<std::uint64_t>(claim.granted, static_cast<std::uint64_t>(peak));
        report.dropped += claim.dropped;
    });
    return report;
}

}  // namespace brazier
