#include "render/cpu/particles/batch.h"

#include "render/cpu/particles/schedule.h"

namespace brazier::cpu {

void Batch::begin(const Program& program, const ViewSetup& view, const CellBuffer& heap) {
    machine_.bind(program);
    heap_ = &heap;
    for (std::vector<Transfer>& inputs : inputs_) inputs.clear();
    column_registers_.clear();
    size_ = run_count_ = 0;
    needs_cycle_ = reads_in_place_ = false;
    for (const auto& [name, number] : program.inputs()) {
        const Source source = source_of(name);
        if (source == Source::View) {
            machine_.share(number, word_in(view.values, word_of(name)));
            continue;
        }
        inputs_[static_cast<std::size_t>(source)].push_back({.source = word_of(name), .row = machine_.row(number)});
        if (source == Source::Column) column_registers_.push_back(number);
        needs_cycle_ = needs_cycle_ || name == name_of(Source::Play, word_of(&PlayValues::cycle));
    }
    machine_.prepare(&view.matrices, &heap);
}

std::uint32_t Batch::add_blanks(EmitterState& emitter, std::uint32_t count) {
    auto values = std::bit_cast<std::array<Word, kWordsIn<PlayValues>>>(emitter.values);
    if (needs_cycle_) {
        const StreamRecord& stream = emitter.subject().record;
        values[word_of(&PlayValues::cycle)] =
            std::bit_cast<Word>(cycle_at(stream, emitter.values.clock - stream.delay + stream.lead));
    }
    kernels().spread(values.data(), inputs(Source::Play), size_, count);
    if (!inputs(Source::Parameter).empty())
        kernels().spread(heap_->cells()[emitter.parameters].data(), inputs(Source::Parameter), size_, count);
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
        kernels().gather(emitter.pose_column(0) + run.first, particles.stride(), inputs(Source::Pose), at, run.count);
    } else {
        const auto pose = std::bit_cast<std::array<Word, kWordsIn<PoseValues>>>(emitter.pose);
        kernels().spread(pose.data(), inputs(Source::Pose), at, run.count);
    }
    if (inputs(Source::Followed).empty()) return;
    for (std::uint32_t number = 0; number < run.count; ++number) add_followed(emitter, run.first + number, at + number);
}

void Batch::add_copies(EmitterState& emitter, std::uint32_t particle, std::uint32_t count) {
    const std::uint32_t at = add_blanks(emitter, count);
    for (const Transfer& input : inputs(Source::Column))
        std::fill_n(input.row + at, count, emitter.particles.column(input.source)[particle]);
    const auto pose = std::bit_cast<std::array<Word, kWordsIn<PoseValues>>>(emitter.pose_of(particle));
    kernels().spread(pose.data(), inputs(Source::Pose), at, count);
    for (std::uint32_t lane = at; lane < at + count && !inputs(Source::Followed).empty(); ++lane)
        add_followed(emitter, particle, lane);
}

void Batch::add_followed(const EmitterState& emitter, std::uint32_t particle, std::uint32_t lane) const {
    const Word anchor =
        emitter.particles.column(emitter.stream->programs.column_of(&BirthValues::parents_anchor))[particle];
    set(lane, emitter.family->followed[anchor]);
}

void Batch::clear() {
    size_ = run_count_ = 0;
    if (!std::exchange(reads_in_place_, false)) return;
    for (std::size_t input = 0; input < column_registers_.size(); ++input)
        machine_.point(column_registers_[input],
                       {.words = inputs(Source::Column)[input].row, .lanes = Register::kVarying});
}

}  // namespace brazier::cpu
