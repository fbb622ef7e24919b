#include "render/cpu/particles/simulator.h"

namespace brazier::cpu {
namespace {

/// The steps that one frame may take for one particle, and for all that there is room for. They are the GPU's, so that
/// both lengthen their steps alike.
constexpr std::uint64_t kMaxSteps = 1200, kMaxStepsInAll = 1U << 28U, kMinSteps = 8;
/// For the particles that there are, in one generation. It is a few tenths of a second.
constexpr std::uint64_t kMaxStepsTaken = 1U << 26U;
/// Likewise, for the particles of one generation that are born and die between two frames, and have events.
constexpr double kMaxLateBirths = 1U << 19U;

// In a program's steps.
constexpr std::uint64_t kCostOfEmitter = 800, kCostOfBirth = 300, kCostOfEvents = 600;

}  // namespace

void Simulator::step_shown(const Frame& frame) {
    if (is_behind(frame)) step(frame, Which::Shown);
    shown_at_ = frame.now;
    shown_revision_ = emitters_.revision();
    emitters_.deselect();
}

void Simulator::step_reporting(const Frame& frame) { step(frame, Which::Reporting); }

void Simulator::step_shining(const Frame& frame) {
    if (is_behind(frame)) step(frame, Which::Shining);
    emitters_.deselect();
}

bool Simulator::is_behind(const Frame& frame) const {
    return frame.emitters.workload().has(Work::Simulated) &&
           (frame.now != shown_at_ || emitters_.revision() != shown_revision_);
}

void Simulator::step(const Frame& frame, Which which) {
    emitters_.deselect();
    for (const std::uint32_t number : emitters_.simulated()) {
        const EmitterState& emitter = emitters_[number];
        const bool is_wanted =
            which == Which::Reporting
                ? emitter.is(PlayFlag::Reports)
                : !emitter.is(PlayFlag::Hidden) && (which == Which::Shown || emitter.stream->with_simulated_light);
        if (is_wanted && emitter.subject().record.births != Births::Trail) emitters_.select(number, frame.now);
    }
    // Parents go before their children.
    std::span<StreamState*> streams = emitters_.selected();
    const auto generation_of = [](const StreamState* stream) { return stream->subject().link.generation; };
    std::ranges::sort(streams, {}, generation_of);
    conditions_.values.wind = frame.wind;
    while (!streams.empty()) {
        const auto end = std::ranges::upper_bound(streams, generation_of(streams.front()), {}, generation_of);
        step_generation({streams.begin(), end}, frame);
        streams = {end, streams.end()};
    }
}

void Simulator::add_births(StreamState& stream) {
    for (EmitterState* emitter : stream.selected) {
        if (!Lifecycle::needs_update(*emitter)) continue;
        const std::uint64_t births =
            emitter->is_fresh && !emitter->family ? emitter->record.capacity : emitter->particles.size() / 64;
        work_.add(*emitter, 1, kCostOfEmitter + (births * kCostOfBirth), false);
    }
}

void Simulator::give_births(const CellBuffer& heap, std::uint32_t stride) {
    workers_.run(work_, [&](Worker& worker, StreamState& stream, std::span<const Run> runs) {
        worker.lifecycle.update(stream, runs, heap, stride);
    });
}

void Simulator::update_selected(const CellBuffer& heap) {
    work_.clear();
    for (StreamState* stream : emitters_.selected()) {
        if (!stream->subject().is(StreamFlag::Simulated)) add_births(*stream);
    }
    give_births(heap, 1);
}

std::uint32_t Simulator::late_stride(std::span<StreamState* const> streams) {
    double births = 0;
    for (const StreamState* stream : streams) {
        if (stream->subject().record.linger == 0) continue;
        for (const EmitterState* emitter : stream->selected) births += Lifecycle::late_births(*emitter);
    }
    const double stride = std::clamp(std::ceil(births / kMaxLateBirths), 1.0, 1e9);
    skipped_births_ += static_cast<std::uint64_t>(births - (births / stride));
    return static_cast<std::uint32_t>(stride);
}

float Simulator::max_steps(std::span<StreamState* const> streams, const Workload& workload) {
    std::uint64_t effort = 1;
    for (const StreamState* stream : streams) {
        for (const EmitterState* emitter : stream->selected) {
            // Each step's events take far longer than the step.
            const std::uint64_t each = stream->effort + (stream->subject().has_lifelong_child ? 16 : 0);
            effort += emitter->needs_steps ? emitter->particles.size() * each : 0;
        }
    }
    const std::uint64_t steps =
        std::min(kMaxStepsInAll / std::max<std::uint64_t>(workload.step_effort, 1), kMaxStepsTaken / effort);
    return static_cast<float>(std::clamp(steps, kMinSteps, kMaxSteps));
}

void Simulator::step_generation(std::span<StreamState* const> streams, const Frame& frame) {
    work_.clear();
    const std::uint32_t stride = late_stride(streams);
    for (StreamState* stream : streams) add_births(*stream);
    give_births(frame.heap, stride);

    conditions_.values.max_steps = max_steps(streams, frame.emitters.workload());
    work_.clear();
    for (StreamState* stream : streams) {
        const Subject& subject = stream->subject();
        PoseKind pose = PoseKind::Moved;
        for (const EmitterState* emitter : stream->selected) pose = std::max(pose, emitter->pose_kind);
        stream->program = &stream->programs.step(pose);
        // No worker may be the first to ask for a program.
        const std::uint64_t cost = stream->program->cost() +
                                   (subject.is_followed ? stream->programs.present().cost() + kCostOfEvents : 0) +
                                   (subject.has_lifelong_child ? kCostOfEvents : 0);
        for (EmitterState* emitter : stream->selected) {
            if (std::exchange(emitter->needs_steps, false))
                work_.add(*emitter, emitter->particles.size(), cost, !subject.has_events());
        }
    }
    workers_.run(work_, [&](Worker& worker, StreamState& stream, std::span<const Run> runs) {
        worker.stepper.step(stream, runs, conditions_, frame);
        if (!stream.subject().has_events()) return;
        for (const Run& run : runs) worker.lifecycle.remove_dead(*run.emitter);
    });
}

void Simulator::deliver_events(ParticleEvents& events) {
    events_.clear();
    for (const auto& worker : workers_.all()) {
        FoundEvents& found = worker->stepper.found();
        events_.insert(events_.end(), found.list.begin(), found.list.end());
        found.list.clear();
        events.inbox().count_dropped(std::exchange(found.dropped, 0));
    }
    std::ranges::sort(events_, {}, [](const ParticleEvent& event) {
        return std::tuple(event.play.id, event.time, event.id, event.kind != ParticleEvent::Kind::Birth,
                          event.kind == ParticleEvent::Kind::Death);
    });
    for (const ParticleEvent& event : events_) events.inbox().add(event);
    events.note_pending({});
}

}  // namespace brazier::cpu
