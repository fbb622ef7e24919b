#include "render/cpu/particles/nursery.h"

namespace brazier::cpu {
namespace {

/// How many particles to make room for, when an emitter first needs any.
std::uint32_t expected_particles(const EmitterState& emitter) {
    // A child has room for the worst that its parents could do, which is seldom near.
    const std::uint32_t most = emitter.subject().record.births == Births::Child ? 32 : 256;
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{emitter.record.capacity} * emitter.record.place_count, most));
}

Word take_anchor(Family& family) {
    if (family.free_anchors.empty()) return family.anchors++;
    const Word anchor = family.free_anchors.back();
    family.free_anchors.pop_back();
    return anchor;
}

}  // namespace

void Nursery::begin(StreamState& stream, const CellBuffer& heap, BlockPool& pool) {
    batch_.begin(stream.programs.birth(), no_view_, heap);
    heap_ = &heap;
    pool_ = &pool;
    run_count_ = 0;
    has_children_ = stream.subject().has_children;
    needs_play_ = batch_.needs_plays();
}

void Nursery::turn_to(EmitterState& emitter) {
    emitter_ = &emitter;
    history_.reset();
    last_pose_.reset();
}

const PlayHistory& Nursery::history() { return history_ ? *history_ : history_.emplace(*heap_, emitter_->record); }

void Nursery::add(BirthValues& birth, Word place, std::uint32_t number) {
    EmitterState& emitter = *emitter_;
    const std::uint32_t lane = needs_play_ ? batch_.add_blanks(emitter, 1) : batch_.add_lane();
    birth.coarse_clock = emitter.coarse(birth.clock);
    if (has_children_) birth.anchor = take_anchor(*emitter.family);
    batch_.set(lane, birth);
    if (!batch_.inputs(Source::BirthParameter).empty())
        batch_.set_birth_parameters(lane,
                                    emitter.has_old_values ? history().parameters_at(birth.clock) : emitter.parameters);
    if (emitter.has_poses) {
        if (!last_pose_ || (emitter.has_path && last_pose_->first != birth.frame_clock)) {
            last_pose_ = {birth.frame_clock, emitter.has_path ? history().pose_at(birth.frame_clock) : emitter.pose};
            emitter.pose_kind = std::max(emitter.pose_kind, kind_of(last_pose_->second));
        }
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it was set above.
        poses_[lane] = history().at_place(last_pose_->second, place);
    }

    Run* const last = run_count_ > 0 ? &runs_[run_count_ - 1] : nullptr;
    if (last != nullptr && last->emitter == &emitter && (number == kLast || number == last->first + last->count)) {
        ++last->count;
    } else {
        runs_[run_count_++] = {.emitter = &emitter, .first = number, .count = 1};
    }
    if (batch_.room() == 0) deliver();
}

void Nursery::finish() {
    if (batch_.size() > 0) deliver();
}

void Nursery::deliver() {
    batch_.run();
    std::uint32_t lane = 0;
    for (const Run& run : std::span(runs_).first(run_count_)) {
        EmitterState& emitter = *run.emitter;
        const std::uint32_t first =
            run.first != kLast ? run.first : emitter.particles.append(*pool_, run.count, expected_particles(emitter));
        const std::uint32_t columns = emitter.stream->programs.columns();
        Word* to = emitter.particles.column(0) + first;
        for (std::uint32_t column = 0; column < columns; ++column, to += emitter.particles.stride()) {
            if (run.count == 1) {
                *to = batch_.result(column)[lane];
            } else {
                batch_.kernels().scatter(batch_.result(column), lane, to, run.count);
            }
        }
        for (std::uint32_t number = 0; number < run.count && emitter.has_poses; ++number)
            emitter.set_pose(first + number, poses_[lane + number]);
        emitter.needs_steps = true;
        lane += run.count;
    }
    run_count_ = 0;
    batch_.clear();
}

}  // namespace brazier::cpu
