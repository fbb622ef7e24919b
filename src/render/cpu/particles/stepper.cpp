#include "render/cpu/particles/stepper.h"

namespace brazier::cpu {

void Stepper::step(StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const Frame& frame) {
    batch_.begin(*stream.program, view, frame.heap);
    // Most need one step. The few that need more are gathered, so that the rest do not wait for them.
    behind_.clear();
    batch_.for_batches(runs, [&] {
        std::fill_n(strides(), batch_.size(), 0);
        const Run* run = batch_.runs().data();
        std::uint32_t first_lane = 0;
        for (const Word lane : take_stride(stream, frame)) {
            for (; lane >= first_lane + run->count; ++run) first_lane += run->count;
            const std::uint32_t particle = run->first + lane - first_lane;
            if (behind_.empty() || behind_.back().emitter != run->emitter ||
                behind_.back().first + behind_.back().count != particle)
                behind_.push_back({.emitter = run->emitter, .first = particle, .count = 0});
            ++behind_.back().count;
        }
    });
    batch_.for_batches(behind_, [&] { catch_up(stream, view, frame); });
    if (stream.subject().is_followed) show_to_followers(stream, runs, view, frame.heap);
}

void Stepper::catch_up(const StreamState& stream, const ViewSetup& view, const Frame& frame) {
    std::array<Run, kBatchLanes> runs;
    const std::span own(runs.begin(), std::ranges::copy(batch_.runs(), runs.begin()).out);
    std::array<Word, kBatchLanes> chosen{};
    for (auto turns = static_cast<std::uint32_t>(view.values.max_steps) + 4; turns > 0; --turns) {
        std::copy_n(chosen.begin(), batch_.size(), strides());
        if (take_stride(stream, frame).empty()) return;
        batch_.kernels().scatter(batch_.result(stream.programs.state_columns() + Simulation::kStride), 0, chosen.data(),
                                 batch_.size());
        batch_.clear();
        for (const Run& run : own) batch_.add(run);
    }
}

std::span<const Word> Stepper::take_stride(const StreamState& stream, const Frame& frame) {
    const std::uint32_t columns = stream.programs.state_columns();
    batch_.run();
    if (stream.subject().has_events()) write_events(columns, frame);
    std::uint32_t lane = 0;
    for (const Run& run : batch_.runs()) {
        const Columns& particles = run.emitter->particles;
        for (std::uint32_t column = 0; column < columns; ++column) {
            Word* const to = particles.column(StreamPrograms::kFirstStateColumn + column) + run.first;
            batch_.kernels().scatter(batch_.result(column), lane, to, run.count);
        }
        lane += run.count;
    }
    // As a time, a mask that is set is one before a mask that is not.
    const Register& is_behind = batch_.result(columns + Simulation::kIsBehind);
    if (is_behind.lanes == 0) return {};
    return {lanes_.data(), batch_.kernels().find_due(is_behind.words, batch_.size(), ~Word{0}, lanes_.data())};
}

void Stepper::write_events(std::size_t first_result, const Frame& frame) {
    const Register has_events = batch_.result(first_result + Simulation::kHasEvents);
    std::uint32_t lane = 0;
    for (const Run& run : batch_.runs()) {
        const EmitterState& emitter = *run.emitter;
        for (std::uint32_t particle = run.first; particle < run.first + run.count; ++particle, ++lane) {
            if (has_events[lane] == 0) continue;
            const auto stride = batch_.result_at<EventValues>(first_result + Simulation::kEvent, lane);
            const EventWriter writer(frame.heap, emitter, stride);
            emitters_.for_each_child(emitter, [&writer](EmitterState& child) { writer.tell_child(child); });
            if (emitter.subject().link.reports != 0)
                writer.tell_game(frame.reported_until, emitter.pose_of(particle), found_);
        }
    }
}

void Stepper::show_to_followers(StreamState& stream, std::span<const Run> runs, const ViewSetup& view,
                                const CellBuffer& heap) {
    batch_.begin(stream.programs.present(), view, heap);
    batch_.for_batches(runs, [&] {
        batch_.run();
        std::uint32_t lane = 0;
        for (const Run& run : batch_.runs()) {
            for (const std::uint32_t end = lane + run.count; lane < end; ++lane) {
                const auto present = batch_.result_at<EventValues>(0, lane);
                const EventWriter writer(heap, *run.emitter, present);
                emitters_.for_each_child(*run.emitter, [&writer](EmitterState& child) { writer.show_to(child); });
            }
        }
    });
}

}  // namespace brazier::cpu
