#include "render/cpu/particles/batch.h"

#include "render/cpu/particles/schedule.h"

namespace brazier::cpu {

void Batch::begin(const Program& program, const ViewSetup& view, const CellBuffer& heap) {
    machine_.bind(program);
    heap_ = &heap;
    for (std::vector<Transfer>& inputs : inputs_) inputs.clear();
    for (PlayInputs* inputs : {&play_, &pose_, &parameters_}) inputs->clear();
    column_registers_.clear();
    size_ = run_count_ = 0;
    needs_cycle_ = reads_in_place_ = false;
    for (const auto& [name, number] : program.inputs()) {
        const Source source = source_of(name);
        if (source == Source::View) {
            machine_.share(number, word_in(view.values, word_of(name)));
            continue;
        }
        const Transfer transfer{.source = word_of(name), .row = machine_.row(number)};
        if (source <= Source::Parameter) {
            std::array{&play_, &pose_, &parameters_}[static_cast<std::size_t>(source) - 1]->add(transfer, number);
        } else {
            inputs_[static_cast<std::size_t>(source)].push_back(transfer);
        }
        if (source == Source::Column) column_registers_.push_back(number);
        needs_cycle_ = needs_cycle_ || name == name_of(Source::Play, word_of(&PlayValues::cycle));
    }
    machine_.prepare(&view.matrices, &heap);
}

std::uint32_t Batch::add_blanks(EmitterState& emitter, std::uint32_t count) {
    if (needs_cycle_) {
        // A copy, since other threads may have other runs of this emitter.
        PlayValues values = emitter.values;
        const StreamRecord& stream = emitter.subject().record;
        values.cycle = cycle_at(stream, values.clock - stream.delay + stream.lead);
        play_.spread(kernels(), &values, size_, count);
    } else {
        play_.spread(kernels(), &emitter.values, size_, count);
    }
    if (size_ == 0) first_digest_ = emitter.parameters_digest;
    if (size_ == 0 || emitter.parameters_digest != first_digest_ || parameters_.varies())
        parameters_.spread(kernels(), heap_->cells().data() + emitter.parameters, size_, count);
    return std::exchange(size_, size_ + count);
}

void Batch::add(const Run& run) {
    EmitterState& emitter = *run.emitter;
    const Columns& particles = emitter.particles;
    const std::uint32_t at = add_blanks(emitter, run.count);
    runs_[run_count_++] = run;
    if (run.count == kBatchLanes) {
        reads_in_place_ = true;
        for (std::size_t input = 0; input < column_registers_.size(); ++input) {
            Word* const words = particles.column(inputs(Source::Column)[input].source) + run.first;
            machine_.point(column_registers_[input], {.words = words, .lanes = Register::kVarying});
        }
    } else {
        kernels().gather(particles.column(0) + run.first, particles.stride(), inputs(Source::Column), at, run.count);
    }
    if (emitter.has_poses) {
        kernels().gather(emitter.pose_column(0) + run.first, particles.stride(), pose_.all_varying(at), at, run.count);
    } else {
        pose_.spread(kernels(), &emitter.pose, at, run.count);
    }
    if (!inputs(Source::Followed).empty()) add_followed(run, 1, at);
}

void Batch::add_copies(EmitterState& emitter, std::uint32_t particle, std::uint32_t count) {
    const std::uint32_t at = add_blanks(emitter, count);
    for (const Transfer& input : inputs(Source::Column))
        std::fill_n(input.row + at, count, emitter.particles.column(input.source)[particle]);
    const PoseValues pose = emitter.pose_of(particle);
    pose_.spread(kernels(), &pose, at, count);
    if (!inputs(Source::Followed).empty())
        add_followed({.emitter = &emitter, .first = particle, .count = count}, 0, at);
}

void Batch::add_followed(const Run& run, std::uint32_t step, std::uint32_t at) const {
    const EmitterState& emitter = *run.emitter;
    const std::uint32_t column = emitter.stream->programs.column_of(&BirthValues::parents_anchor);
    const Register anchors{.words = emitter.particles.column(column) + run.first,
                           .lanes = step != 0 ? Register::kVarying : 0};
    const std::vector<FollowedValues>& followed = emitter.family->followed;
    // Neighbours mostly have one parent.
    for (std::uint32_t first = 0, end = 0; first < run.count; first = end) {
        while (end < run.count && anchors[end] == anchors[first]) ++end;
        kernels().spread(&followed[anchors[first]], inputs(Source::Followed), at + first, end - first);
    }
}

void Batch::run() {
    for (const PlayInputs* inputs : {&play_, &pose_, &parameters_}) inputs->finish(machine_);
    machine_.run(size_);
}

void Batch::clear() {
    size_ = run_count_ = 0;
    if (!std::exchange(reads_in_place_, false)) return;
    for (std::size_t input = 0; input < column_registers_.size(); ++input)
        machine_.point(column_registers_[input],
                       {.words = inputs(Source::Column)[input].row, .lanes = Register::kVarying});
}

}  // namespace brazier::cpu
