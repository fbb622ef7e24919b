#pragma once

#include "render/cpu/graph/graph.h"

namespace brazier::cpu {

/// Nodes whose values are kept from a particle's birth, with the names by which programs take them as inputs.
using KeptNodes = std::unordered_map<std::uint32_t, std::uint32_t>;

/// The nodes to keep, so that no frame works out anything for `often` that is fixed at birth, and so that `seldom` can
/// be worked out too.
std::vector<Value> nodes_to_keep(Graph& graph, std::span<const Value> often, std::span<const Value> seldom);

/// The kernels that give some of a graph's values, in order. It points to the graph's tables.
class Program {
public:
    struct Input {
        std::uint32_t name = 0;
        std::uint16_t number = 0;  ///< Of its register.
    };

    Program() = default;
    Program(const Graph& graph, std::span<const Value> results, const KeptNodes& kept);

    [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }
    /// In proportion to its time.
    [[nodiscard]] std::size_t cost() const { return steps_.size() + inputs_.size() + results_.size(); }

private:
    friend class Machine;
    class Compiler;

    struct Step {
        Kernel kernel;
        std::uint32_t first_operand;
        std::uint8_t inputs, results;
        bool is_of_plays;  ///< All particles of a play share its results.
        Constants constants;
    };

    /// Where a register's words are.
    struct Place {
        bool is_shared;        ///< By all particles.
        std::uint32_t number;  ///< Of its row, or of its vector among the shared ones.
    };

    std::vector<Step> view_steps_, steps_;  ///< The first depend on the view alone.
    std::vector<std::uint16_t> operands_, results_;
    std::vector<Input> inputs_;
    std::vector<Place> places_;
    std::vector<Word> shared_;  ///< The literal of each shared register, or zero.
    std::uint32_t rows_ = 0;
};

}  // namespace brazier::cpu
