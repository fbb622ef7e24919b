#pragma once

#include "core/prefetch.h"
#include "render/cpu/particles/emitter_state.h"
#include "render/cpu/particles/play_inputs.h"
#include "render/cpu/particles/view_setup.h"

namespace brazier::cpu {

/// Gathers the inputs of one program from as many emitters as it takes to fill the lanes, and runs it.
class Batch {
public:
    /// All three must last until the next call.
    void begin(const Program& program, const ViewSetup& view, const CellBuffer& heap);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t room() const { return static_cast<std::uint32_t>(kBatchLanes) - size_; }
    /// What has been added, in order.
    [[nodiscard]] std::span<const Run> runs() const { return {runs_.data(), run_count_}; }

    // These need enough room.
    void add(const Run& run);
    /// Fills lanes with one particle.
    void add_copies(EmitterState& emitter, std::uint32_t particle, std::uint32_t count);
    /// Fills lanes with no more than what an emitter's play gives, and returns the first.
    std::uint32_t add_blanks(EmitterState& emitter, std::uint32_t count);
    /// Adds a lane with no values, and returns it.
    std::uint32_t add_lane() { return size_++; }

    /// The inputs that the program takes from a source that differs by particle. For each, `source` is the word of
    /// that.
    [[nodiscard]] std::span<const Transfer> inputs(Source source) const {
        return inputs_[static_cast<std::size_t>(source)];
    }
    template <class Values>
    void set(std::uint32_t lane, const Values& values) const {
        for (const Transfer& input : inputs(Values::kSource)) input.row[lane] = word_in(values, input.source);
    }
    void set_birth_parameters(std::uint32_t lane, Address values) const {
        for (const Transfer& input : inputs(Source::BirthParameter))
            input.row[lane] = heap_->word((4 * values) + input.source);
    }

    [[nodiscard]] bool needs_plays() const { return !play_.empty() || !parameters_.empty(); }

    void run();
    void clear();
    [[nodiscard]] const Register& result(std::size_t number) const { return machine_.result(number); }
    /// The struct whose words are the results from `first` on.
    template <class Values>
    [[nodiscard]] Values result_at(std::size_t first, std::size_t lane) const {
        std::array<Word, kWordsIn<Values>> words{};
        for (std::size_t word = 0; word < words.size(); ++word) words[word] = result(first + word)[lane];
        return std::bit_cast<Values>(words);
    }
    [[nodiscard]] const Kernels& kernels() const { return machine_.kernels(); }

    /// Adds the runs, and calls `when_full()` for each batch, the last too. That should run it, and leave it to be
    /// cleared.
    template <class WhenFull>
    void for_batches(std::span<const Run> runs, const WhenFull& when_full) {
        for (std::size_t number = 0; number < runs.size(); ++number) {
            if (number + 4 < runs.size()) {
                prefetch(runs[number + 4].emitter->particles);
                prefetch(runs[number + 4].emitter->pose);
                runs[number + 2].emitter->particles.prefetch_if_few();
            }
            Run run = runs[number];
            while (run.count > 0) {
                const std::uint32_t count = std::min(run.count, room());
                add({.emitter = run.emitter, .first = run.first, .count = count});
                run.first += count;
                run.count -= count;
                if (room() == 0) finish(when_full);
            }
        }
        finish(when_full);
    }
    template <class WhenFull>
    void finish(const WhenFull& when_full) {
        if (size_ > 0) when_full();
        clear();
    }

private:
    /// `step` is zero for copies of one particle.
    void add_followed(const Run& run, std::uint32_t step, std::uint32_t at) const;

    Machine machine_;
    const CellBuffer* heap_ = nullptr;
    std::array<std::vector<Transfer>, static_cast<std::size_t>(Source::Stride) + 1> inputs_;
    PlayInputs play_, pose_, parameters_;
    std::vector<std::uint16_t> column_registers_;
    std::array<Run, kBatchLanes> runs_;
    std::uint32_t size_ = 0, run_count_ = 0;
    std::uint64_t first_digest_ = 0;  ///< Of the first lane's parameters.
    bool needs_cycle_ = false;
    bool reads_in_place_ = false;  ///< The registers of columns point into one emitter's.
};

}  // namespace brazier::cpu
