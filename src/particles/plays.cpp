#include "particles/plays.h"

#include "brazier/error.hpp"

namespace brazier {
namespace {

constexpr std::size_t kFirstPlays = 1024;
constexpr double kSpeedUnit = 1U << kSpeedBits;

}  // namespace

std::uint32_t Plays::State::fixed_speed() const {
    return paused ? 0 : static_cast<std::uint32_t>(std::lround(setup.speed * kSpeedUnit));
}

Ticks Plays::State::clock(Ticks now) const {
    return anchor_clock + static_cast<Ticks>(wide_scale(now - anchor_time, fixed_speed(), kSpeedBits));
}

Ticks Plays::State::end() const { return std::min(effect().end, stopped_at + effect().longest_life); }

Plays::Plays(gpu::Heap& heap, Pool& pool, Budgets& budgets) : heap_(heap), sources_(heap, pool, budgets) {
    plays_.reserve(kFirstPlays);
    ends_.reserve(kFirstPlays);
    reviews_.reserve(kFirstPlays);
    moving_.reserve(kFirstPlays);
    by_stream_.reserve(kFirstPlays);
    thinned_.reserve(kFirstPlays);
}

gpu::Block Plays::store_places(std::span<const Vec3> places) {
    if (places.empty()) return {};
    gpu::Block block(heap_, gpu::kCells<PlacesRecord> + static_cast<std::uint32_t>(places.size()));
    gpu::Address next = block.address() + gpu::kCells<PlacesRecord>;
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

std::uint64_t Plays::start(Setup setup, const ParameterValues& parameters, Ticks clock) {
    const std::uint64_t id = plays_.acquire();
    State& play = *plays_.find(id);
    play.setup = std::move(setup);
    try {
        play.record = gpu::Block(heap_, gpu::kCells<PlayRecord>);
        add_sources(id, play);
        restart(id, play, parameters, clock);
        make_room(play);
    } catch (const Error&) {
        stop(id);
        throw;
    }
    return id;
}

void Plays::rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters) {
    State& play = *plays_.find(id);
    const Ticks stopped_at = play.stopped_at;
    remove_sources(play);
    play.setup.loaded = &loaded;
    add_sources(id, play);
    restart(id, play, parameters, play.clock(now_));
    play.stopped_at = stopped_at;
    schedule_end(id, play);
    publish(play);
}

void Plays::add_sources(std::uint64_t id, State& play) {
    const auto& streams = play.setup.loaded->streams;
    play.parameters = History(1 + static_cast<std::uint32_t>(play.effect().info.parameters.size()));
    SourceRecord identity{.play = play.record.address(), .places = play.setup.places.address()};
    if (identity.places != 0) identity.place_count = play.setup.places.cells() - gpu::kCells<PlacesRecord>;
    by_stream_.resize(streams.size());
    // Linked from the last, so that the list, and so a short budget, runs in the file's order.
    for (std::size_t number = streams.size(); number-- > 0;) {
        identity.key = stream_key(play.setup.seed, number);
        play.first_source = sources_.add(streams[number], id, identity, play.first_source);
        by_stream_[number] = play.first_source;
    }
    for (std::size_t number = streams.size(); number-- > 0;) {
        if (const std::uint32_t parent = streams[number].stream->parent; parent != Stream::kNoParent)
            sources_.link(by_stream_[number], by_stream_[parent]);
    }
}

void Plays::remove_sources(State& play) {
    for_each_source(play, [&](std::uint32_t source) { sources_.remove(source); });
    play.first_source = Sources::kNone;
}

void Plays::restart(std::uint64_t id, State& play, const ParameterValues& parameters, Ticks clock) {
    play.anchor_time = now_;
    play.anchor_clock = play.restarted_at = clock;
    play.stopped_at = kNever;
    play.settled = play.setup.pose;
    play.path = {};
    play.parameters.clear();
    remember_parameters(play, parameters, clock);
    for_each_source(play, [&](std::uint32_t source) { sources_.restart(source, parameters); });
    schedule_end(id, play);
    publish(play);
}

void Plays::seek(std::uint64_t id, Ticks clock) {
    State& play = *plays_.find(id);
    restart(id, play, parameters_of(play), clock);
}

void Plays::stop(std::uint64_t id) {
    remove_sources(*plays_.find(id));
    ends_.set(SlotMap<State>::slot_of(id), kNever);
    reviews_.set(SlotMap<State>::slot_of(id), kNever);
    plays_.release(id);
    budget_freed_ = true;
}

void Plays::stop_gently(std::uint64_t id) {
    State& play = *plays_.find(id);
    play.stopped_at = std::min(play.stopped_at, play.clock(now_));
    play.setup.keep = false;
    schedule_end(id, play);
    publish(play);
}

void Plays::move(std::uint64_t id, const Pose& pose) {
    State& play = *plays_.find(id);
    if (pose == play.setup.pose) return;
    play.setup.pose = pose;
    if (!std::exchange(play.moving, true)) moving_.push_back(id);
}

void Plays::teleport(std::uint64_t id, const Pose& pose) {
    State& play = *plays_.find(id);
    play.setup.pose = pose;
    const Ticks clock = play.clock(now_);
    travel(play, clock, clock);
}

void Plays::travel(State& play, Ticks start, Ticks end) {
    const Pose from = std::exchange(play.settled, play.setup.pose);
    const Pose& to = play.setup.pose;
    if (from != to && end != play.restarted_at) {
        if (play.effect().remembers_path) play.path.travel(heap_, from, start, to, end, play.effect().longest_life);
        if (play.effect().emits_by_distance && start < std::min(end, play.stopped_at)) {
            const ParameterValues parameters = parameters_of(play);
            const double metres = glm::distance(from.position, to.position);
            for_each_source(play,
                            [&](std::uint32_t source) { sources_.travel(source, parameters, metres, start, end); });
        }
    }
    publish(play);
}

void Plays::set_parameters(std::uint64_t id, const ParameterValues& parameters) {
    State& play = *plays_.find(id);
    if (parameters == parameters_of(play)) return;
    const Ticks clock = play.clock(now_);
    remember_parameters(play, parameters, clock);
    for_each_source(play, [&](std::uint32_t source) {
        if (clock == play.restarted_at) {
            sources_.restart(source, parameters);
        } else {
            sources_.change(source, parameters, clock);
        }
    });
    publish(play);
}

void Plays::remember_parameters(State& play, const ParameterValues& parameters, Ticks clock) {
    History& history = play.parameters;
    history.forget(heap_, clock - play.effect().longest_life);
    const bool opens_key =
        history.empty() || (play.effect().remembers_parameters && history.time(heap_, history.size() - 1) < clock);
    if (opens_key) heap_.write(history.append(heap_, [](auto...) {}), std::array<Ticks, 2>{clock, 0});
    heap_.write_bytes(history.last() + 1,
                      std::as_bytes(std::span(parameters).first(4 * play.effect().info.parameters.size())));
}

ParameterValues Plays::parameters_of(const State& play) const {
    ParameterValues parameters{};
    for (std::uint32_t number = 0; number < play.effect().info.parameters.size(); ++number) {
        std::ranges::copy(heap_.read<std::array<float, 4>>(play.parameters.last() + 1 + number),
                          &parameters[std::size_t{4} * number]);
    }
    return parameters;
}

void Plays::set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused) {
    State& play = *plays_.find(id);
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
        State& play = *plays_.find(id);
        play.under_review = false;
        for_each_source(play, [&](std::uint32_t source) { sources_.relax(source, play.clock(now)); });
        schedule_review(id, play);
    }
    while (!moving_.empty()) {
        const std::uint64_t id = moving_.back();
        moving_.pop_back();
        State* play = plays_.find(id);
        if (play == nullptr) continue;
        play->moving = false;
        travel(*play, play->clock(before), play->clock(now));
        schedule_review(id, *play);
    }
    while (const auto slot = ends_.take_due(now)) stop(plays_.id_at(*slot));
    restore_thinned();
}

void Plays::schedule_review(std::uint64_t id, State& play) {
    if (play.under_review || !play.effect().emits_by_distance) return;
    for_each_source(
        play, [&](std::uint32_t source) { play.under_review = play.under_review || sources_.holds_much(source); });
    if (play.under_review)
        reviews_.set(SlotMap<State>::slot_of(id), now_ + std::max<Ticks>(play.effect().longest_life, kTicksPerSecond));
}

void Plays::schedule_end(std::uint64_t id, const State& play) {
    const Ticks left = play.end() + (play.effect().reports ? kReportGrace : 0) - play.anchor_clock;
    Ticks due = kNever;
    if (!play.setup.keep && play.end() < kNever && (left <= 0 || play.fixed_speed() != 0)) {
        due = play.anchor_time +
              (left <= 0 ? 0
                         : static_cast<Ticks>(std::ceil(static_cast<double>(left) * kSpeedUnit / play.fixed_speed())));
    }
    ends_.set(SlotMap<State>::slot_of(id), due);
}

void Plays::publish(const State& play) {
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
    const State* play = plays_.find(id);
    return play == nullptr || play->clock(now_) >= play->end();
}

PlayReport Plays::report(std::uint64_t id) const {
    const State& play = *plays_.find(id);
    const auto& [position, scale, q] = play.setup.pose;
    PlayReport report{.play = {id},
                      .effect = play.setup.effect,
                      .transform = {.position = to_public(position), .rotation = to_quat(q), .scale = scale},
                      .time = to_seconds(play.clock(now_)),
                      .paused = play.paused};
    for_each_source(play, [&](std::uint32_t source) {
        report.particles += sources_[source].claim.granted;
        report.dropped += sources_[source].claim.dropped;
    });
    return report;
}

}  // namespace brazier
