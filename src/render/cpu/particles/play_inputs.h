#pragma once

#include "render/cpu/graph/machine.h"

namespace brazier::cpu {

/// Those of a program's inputs that come from one struct of a play's. One that is the same for all the plays of a batch
/// is written once, so that what depends on it alone is worked out once too.
class PlayInputs {
public:
    void clear() {
        inputs_.clear();
        varying_.clear();
    }
    void add(Transfer transfer, std::uint16_t register_number) {
        inputs_.push_back({.transfer = transfer, .number = register_number, .value = 0});
        varying_.reserve(inputs_.capacity());
    }
    [[nodiscard]] bool empty() const { return inputs_.empty(); }
    [[nodiscard]] bool varies() const { return !varying_.empty(); }

    /// Gives lanes from `at` on the words of this struct. The first lane begins a batch.
    void spread(const Kernels& kernels, const void* values, std::uint32_t at, std::uint32_t count) {
        if (at == 0) {
            varying_.clear();
            for (Input& input : inputs_) input.value = word_at(values, input.transfer.source);
            return;
        }
        for (std::size_t steady = varying_.size(); steady < inputs_.size(); ++steady) {
            if (word_at(values, inputs_[steady].transfer.source) != inputs_[steady].value) let_vary(steady, at);
        }
        if (varies()) kernels.spread(values, varying_, at, count);
    }
    /// For lanes from `at` on that each have values of their own, which the caller writes.
    std::span<const Transfer> all_varying(std::uint32_t at) {
        if (at == 0) varying_.clear();
        while (varying_.size() < inputs_.size()) let_vary(varying_.size(), at);
        return varying_;
    }
    /// Call it before the program runs.
    void finish(Machine& machine) const {
        for (std::size_t place = 0; place < inputs_.size(); ++place) {
            const Input& input = inputs_[place];
            const bool is_steady = place >= varying_.size();
            if (is_steady) std::fill_n(input.transfer.row, kVectorLanes, input.value);
            machine.point(input.number, {.words = input.transfer.row, .lanes = is_steady ? 0 : Register::kVarying});
        }
    }

private:
    struct Input {
        Transfer transfer;
        std::uint16_t number;
        Word value;  ///< That of all lanes so far, unless it varies.
    };

    void let_vary(std::size_t place, std::uint32_t lanes_so_far) {
        std::fill_n(inputs_[place].transfer.row, lanes_so_far, inputs_[place].value);
        std::swap(inputs_[place], inputs_[varying_.size()]);
        varying_.push_back(inputs_[varying_.size()].transfer);
    }

    std::vector<Input> inputs_;  ///< Those that vary come first.
    std::vector<Transfer> varying_;
};

}  // namespace brazier::cpu
