#pragma once

#include <algorithm>

#include "render/cpu/graph/program.h"

namespace brazier::cpu {

/// Runs programs over batches. Each thread has its own.
class Machine {
public:
    /// Gives a program its rows. Its inputs that depend on the view alone must then be shared out, and `prepare`
    /// called.
    void bind(const Program& program);
    /// Gives all particles one value.
    void share(std::uint16_t number, Word value) { std::fill_n(registers_[number].words, kVectorLanes, value); }
    /// Both must last until the next `bind`.
    void prepare(const ViewMatrices* view, const void* context);

    /// The register's own row, with room for kBatchLanes and a vector more.
    [[nodiscard]] Word* row(std::uint16_t number) { return rows_[program_->places_[number].number].words.data(); }
    /// Has an input read from elsewhere. No program writes to an input's register.
    void point(std::uint16_t number, Register source) { registers_[number] = source; }

    void run(std::size_t count) { run(program_->steps_, count); }
    /// Valid until the next run, or until an input changes.
    [[nodiscard]] const Register& result(std::size_t number) const { return registers_[program_->results_[number]]; }

    [[nodiscard]] const Kernels& kernels() const { return kernels_; }

private:
    template <std::size_t Lanes>
    struct alignas(64) Row {
        std::array<Word, Lanes> words;
    };

    void run(std::span<const Program::Step> steps, std::size_t count);

    const Kernels& kernels_ = best_kernels();
    const Program* program_ = nullptr;
    Call call_;
    std::vector<Register> registers_;
    std::vector<Row<kBatchLanes + kVectorLanes>> rows_;
    std::vector<Row<kVectorLanes>> shared_;
};

}  // namespace brazier::cpu
