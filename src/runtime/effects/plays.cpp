#include "runtime/effects/plays.h"

#include "brazier/error.hpp"

namespace brazier {

Plays::Plays(Heap& heap, Pool& pool, Budgets& budgets)
    : heap_(heap), emitters_(heap, pool, budgets), arbiter_(plays_, emitters_, heap) {
    plays_.reserve(kFirstPlays);
    ends_.reserve(kFirstPlays);
    reviews_.reserve(kFirstPlays);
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
    try {
        play.record = Block(heap_, kCells<PlayRecord>);
        add_emitters(id, play);
        restart(id, play, parameters, clock);
        arbiter_.make_room(play, now_);
    } catch (const Error&) {
        stop(id);
        throw;
    }
    return id;
}

std::uint64_t Plays::replace(std::uint64_t old, PlaySetup setup, const ParameterValues& parameters, Ticks clock) {
    arbiter_.surrender(*plays_.find(old));
    try {
        const std::uint64_t id = start(std::move(setup), parameters, clock);
        stop(old);
        return id;
    } catch (const Error&) {
        arbiter_.ask_again(*plays_.find(old), now_);
        throw;
    }
}

void Plays::rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters) {
    PlayState& play = *plays_.find(id);
    const Ticks stopped_at = play.stopped_at;
    remove_emitters(play);
    play.setup.loaded = &loaded;
    add_emitters(id, play);
    restart(id, play, parameters, play.clock(now_));
    play.stopped_at = stopped_at;
    schedule_end(id, play);
    publish(play);
}

void Plays::add_emitters(std::uint64_t id, PlayState& play) {
    const auto& streams = play.setup.loaded->streams;
    play.parameters = History(1 + static_cast<std::uint32_t>(play.effect().info.parameters.size()));
    EmitterRecord identity{.play = play.record.address(), .places = play.setup.places.address()};
    if (identity.places != 0) identity.place_count = play.setup.places.cells() - kCells<PlacesRecord>;
    by_stream_.resize(streams.size());
    // Linked from the last, so that the list, and so a short budget, runs in the file's order.
    for (std::size_t number = streams.size(); number-- > 0;) {
        identity.key = stream_key(play.setup.seed, number);
        play.first_emitter = emitters_.add(streams[number], id, identity, play.first_emitter);
        by_stream_[number] = play.first_emitter;
    }
    for (std::size_t number = streams.size(); number-- > 0;) {
        if (const std::uint32_t parent = streams[number].stream->parent; parent != Stream::kNoParent)
            emitters_.link(by_stream_[number], by_stream_[parent]);
    }
}

void Plays::remove_emitters(PlayState& play) {
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) { emitters_.remove(emitter); });
    play.first_emitter = EmitterInstance::kNone;
}

void Plays::restart(std::uint64_t id, PlayState& play, const ParameterValues& parameters, Ticks clock) {
    play.anchor_time = now_;
    play.anchor_clock = play.restarted_at = clock;
    play.stopped_at = kNever;
    play.settled = play.setup.pose;
    play.path = {};
    play.parameters.clear();
    remember_parameters(play, parameters, clock);
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) { emitters_.restart(emitter, parameters); });
    schedule_end(id, play);
    publish(play);
}

void Plays::seek(std::uint64_t id, Ticks clock) {
    PlayState& play = *plays_.find(id);
    restart(id, play, play.parameter_values(heap_), clock);
}

void Plays::stop(std::uint64_t id) {
    remove_emitters(*plays_.find(id));
    ends_.set(SlotMap<PlayState>::slot_of(id), kNever);
    reviews_.set(SlotMap<PlayState>::slot_of(id), kNever);
    plays_.release(id);
    arbiter_.note_freed();
}

void Plays::stop_gently(std::uint64_t id) {
    PlayState& play = *plays_.find(id);
    play.stopped_at = std::min(play.stopped_at, play.clock(now_));
    play.setup.keep = false;
    schedule_end(id, play);
    publish(play);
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
    travel(play, clock, clock);
}

void Plays::travel(PlayState& play, Ticks start, Ticks end) {
    const Pose from = std::exchange(play.settled, play.setup.pose);
    const Pose& to = play.setup.pose;
    if (from != to && end != play.restarted_at) {
        if (play.effect().remembers_path) play.path.travel(heap_, from, start, to, end, play.effect().longest_life);
        if (play.effect().emits_by_distance && start < std::min(end, play.stopped_at)) {
            const ParameterValues parameters = play.parameter_values(heap_);
            const double metres = glm::distance(from.position, to.position);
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
            emitters_.restart(emitter, parameters);
        } else {
            emitters_.change(emitter, parameters, clock);
        }
    });
    publish(play);
}

void Plays::remember_parameters(PlayState& play, const ParameterValues& parameters, Ticks clock) {
    History& history = play.parameters;
    history.forget(heap_, clock - play.effect().longest_life);
    const bool opens_key =
        history.empty() || (play.effect().remembers_parameters && history.time(heap_, history.size() - 1) < clock);
    if (opens_key) heap_.write(history.append(heap_, [](auto...) {}), std::array<Ticks, 2>{clock, 0});
    heap_.write_bytes(history.last() + 1,
                      std::as_bytes(std::span(parameters).first(4 * play.effect().info.parameters.size())));
}

void Plays::set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused) {
    PlayState& play = *plays_.find(id);
    if (speed.value_or(play.setup.speed) == play.setup.speed && paused.value_or(play.paused) == play.paused) return;
    play.anchor_clock = play.clock(now_);
    play.anchor_time = now_;
    play.setup.speed = speed.value_or(play.setup.speed);
    play.paused = paused.value_or(play.paused);
    schedule_end(id, play);
    publish(play);
}

void Plays::advance(Ticks now) {
    const Ticks before = std::exchange(now_, now);
    while (const auto slot = reviews_.take_due(now)) {
        const std::uint64_t id = plays_.id_at(*slot);
        PlayState& play = *plays_.find(id);
        play.under_review = false;
        emitters_.for_each(play.first_emitter,
                           [&](std::uint32_t emitter) { emitters_.relax(emitter, play.clock(now)); });
        schedule_review(id, play);
    }
    while (!moving_.empty()) {
        const std::uint64_t id = moving_.back();
        moving_.pop_back();
        PlayState* play = plays_.find(id);
        if (play == nullptr) continue;
        play->moving = false;
        travel(*play, play->clock(before), play->clock(now));
        schedule_review(id, *play);
    }
    while (const auto slot = ends_.take_due(now)) stop(plays_.id_at(*slot));
    arbiter_.restore_thinned(now);
}

void Plays::schedule_review(std::uint64_t id, PlayState& play) {
    if (play.under_review || !play.effect().emits_by_distance) return;
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        play.under_review = play.under_review || emitters_.holds_much(emitter);
    });
    if (play.under_review)
        reviews_.set(SlotMap<PlayState>::slot_of(id),
                     now_ + std::max<Ticks>(play.effect().longest_life, kTicksPerSecond));
}

void Plays::schedule_end(std::uint64_t id, const PlayState& play) {
    const Ticks left = play.end() + (play.effect().reports ? kReportGrace : 0) - play.anchor_clock;
    Ticks due = kNever;
    if (!play.setup.keep && play.end() < kNever && (left <= 0 || play.fixed_speed() != 0)) {
        due = play.anchor_time +
              (left <= 0 ? 0
                         : static_cast<Ticks>(
                               std::ceil(static_cast<double>(left) * PlayState::kSpeedUnit / play.fixed_speed())));
    }
    ends_.set(SlotMap<PlayState>::slot_of(id), due);
}

void Plays::publish(const PlayState& play) {
    const Pose& pose = play.settled;
    PlayRecord record{.anchor_time = play.anchor_time,
                      .anchor_clock = play.anchor_clock,
                      .stopped_at = play.stopped_at,
                      .speed = play.fixed_speed(),
                      .surface = play.setup.surface ? play.setup.surface->address() : 0,
                      .position = pose.position,
                      .scale = pose.scale,
                      .rotation = pose.rotation,
                      .parameters = play.parameters.cell(),
                      .parameter_stride = 1 + static_cast<std::uint32_t>(play.effect().info.parameters.size())};
    play.path.describe(record);
    heap_.write(play.record.address(), record);
}

bool Plays::finished(std::uint64_t id) const {
    const PlayState* play = plays_.find(id);
    return play == nullptr || play->clock(now_) >= play->end();
}

PlayReport Plays::report(std::uint64_t id) const {
    const PlayState& play = *plays_.find(id);
    const auto& [position, scale, q] = play.setup.pose;
    PlayReport report{.play = {id},
                      .effect = play.setup.effect,
                      .transform = {.position = to_public(position), .rotation = to_quat(q), .scale = scale},
                      .time = to_seconds(play.clock(now_)),
                      .paused = play.paused};
    emitters_.for_each(play.first_emitter, [&](std::uint32_t emitter) {
        report.particles += emitters_[emitter].claim.granted;
        report.dropped += emitters_[emitter].claim.dropped;
    });
    return report;
}

}  // namespace brazier
