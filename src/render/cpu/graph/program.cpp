#include "render/cpu/graph/program.h"

#include <algorithm>
#include <optional>

#include "core/text.h"

namespace brazier::cpu {
namespace {

/// For each node, how often it is used on the way to `results`. The inputs of a node that `is_given` do not count.
template <class IsGiven>
std::vector<std::uint32_t> count_uses(const Graph& graph, std::span<const Value> results, const IsGiven& is_given) {
    std::vector<std::uint32_t> uses(graph.nodes().size());
    const auto use = [&uses](std::span<const Value> values) {
        for (const Value value : values) {
            if (!value.is_literal()) ++uses[value.word()];
        }
    };
    use(results);
    for (auto node = static_cast<std::uint32_t>(uses.size()); node-- > 0;) {
        if (uses[node] > 0 && !is_given(node)) use(graph.inputs_of(graph.nodes()[node]));
    }
    return uses;
}

}  // namespace

std::vector<Value> nodes_to_keep(Graph& graph, std::span<const Value> often, std::span<const Value> seldom) {
    const auto is_fixed = [&graph](std::uint32_t node) { return graph.nodes()[node].dependence == kOnBirth; };
    const std::vector<std::uint32_t> uses = count_uses(graph, often, is_fixed);
    const auto is_kept = [&](std::uint32_t node) { return is_fixed(node) && uses[node] > 0; };
    const std::vector<std::uint32_t> rare_uses = count_uses(graph, seldom, is_kept);

    std::vector<Value> kept;
    for (std::uint32_t node = 0; node < uses.size(); ++node) {
        const bool is_raw = is_fixed(node) && graph.nodes()[node].operation.code == Code::Input;
        if (is_kept(node) || (is_raw && rare_uses[node] > 0)) kept.emplace_back(graph, node);
    }
    return kept;
}

/// Gives each value a register, and each register a row that it shares with those whose lives do not overlap its own.
class Program::Compiler {
public:
    Compiler(Program& program, const Graph& graph, std::span<const Value> results, const KeptNodes& kept)
        : program_(program),
          graph_(graph),
          kept_(kept),
          uses_(count_uses(graph, results, [&kept](std::uint32_t node) { return kept.contains(node); })),
          registers_(uses_.size()),
          fused_(uses_.size()) {}

    void compile(std::span<const Value> results) {
        for (std::uint32_t node = 0; node < uses_.size(); ++node) {
            if (uses_[node] == 0) continue;
            if (is_input(node)) add_input(node);
            if (const auto product = product_in(node)) fused_[product->word()] = true;
        }
        for (std::uint32_t node = 0; node < uses_.size(); ++node) {
            if (uses_[node] > 0 && !is_input(node) && !fused_[node] && code_of(node) != Code::Result) add_step(node);
        }
        for (const Value result : results) program_.results_.push_back(register_of(result));
    }

private:
    [[nodiscard]] Code code_of(std::uint32_t node) const { return graph_.nodes()[node].operation.code; }
    [[nodiscard]] std::span<const Value> inputs_of(std::uint32_t node) const {
        return graph_.inputs_of(graph_.nodes()[node]);
    }
    [[nodiscard]] bool is_input(std::uint32_t node) const {
        return code_of(node) == Code::Input || kept_.contains(node);
    }
    [[nodiscard]] bool is_shared(std::uint32_t node) const { return graph_.nodes()[node].dependence == kOnView; }
    [[nodiscard]] bool is_of_plays(std::uint32_t node) const {
        return (graph_.nodes()[node].dependence & (kOnPlay | kOnBirth | kOnParticle)) == kOnPlay;
    }

    /// For a sum or a difference, a product in it that nothing else uses.
    [[nodiscard]] std::optional<Value> product_in(std::uint32_t node) const {
        if (is_input(node) || (code_of(node) != Code::Add && code_of(node) != Code::Subtract)) return std::nullopt;
        for (const Value input : inputs_of(node).last(code_of(node) == Code::Add ? 2 : 1)) {
            const std::uint32_t own = input.word();
            if (input.is_literal() || is_input(own) || is_shared(own)) continue;
            if (code_of(own) == Code::Multiply && uses_[own] == 1) return input;
        }
        return std::nullopt;
    }

    std::uint16_t add_register(bool shared, Word literal = 0) {
        if (program_.places_.size() > UINT16_MAX) fail(ErrorCode::OverLimit, "an emitter's formulas are too long");
        std::uint32_t number = 0;
        if (shared) {
            number = static_cast<std::uint32_t>(program_.shared_.size());
            program_.shared_.push_back(literal);
        } else if (free_rows_.empty()) {
            number = program_.rows_++;
        } else {
            number = free_rows_.back();
            free_rows_.pop_back();
        }
        program_.places_.push_back({.is_shared = shared, .number = number});
        return static_cast<std::uint16_t>(program_.places_.size() - 1);
    }

    std::uint16_t register_of(Value value) {
        if (!value.is_literal()) return static_cast<std::uint16_t>(registers_[value.word()] - 1);
        const auto [known, is_new] = literals_.try_emplace(value.word());
        if (is_new) known->second = add_register(true, value.word());
        return known->second;
    }

    void free_row(std::uint16_t number) {
        if (const Place place = program_.places_[number]; !place.is_shared) free_rows_.push_back(place.number);
    }

    void add_input(std::uint32_t node) {
        const std::uint16_t number = add_register(is_shared(node));
        const auto kept = kept_.find(node);
        const std::uint32_t name = kept != kept_.end() ? kept->second : graph_.nodes()[node].operation.constants.number;
        registers_[node] = number + 1U;
        program_.inputs_.push_back({.name = name, .number = number});
    }

    void add_step(std::uint32_t node) {
        Operation operation = graph_.nodes()[node].operation;
        std::span<const Value> inputs = inputs_of(node);
        std::array<Value, 3> fused_inputs;
        const auto product =
            std::ranges::find_if(inputs, [this](Value input) { return !input.is_literal() && fused_[input.word()]; });
        if (product != inputs.end()) {
            const std::span<const Value> factors = inputs_of(product->word());
            fused_inputs = {factors[0], factors[1], inputs[product == inputs.begin() ? 1 : 0]};
            inputs = fused_inputs;
            operation.code = operation.code == Code::Add ? Code::MultiplyAdd : Code::MultiplySubtract;
        }
        (is_shared(node) ? program_.view_steps_ : program_.steps_)
            .push_back({.kernel = operation.code == Code::Scalar ? operation.kernel : best_kernels()[operation.code],
                        .first_operand = static_cast<std::uint32_t>(program_.operands_.size()),
                        .inputs = static_cast<std::uint8_t>(inputs.size()),
                        .results = operation.results,
                        .is_of_plays = is_of_plays(node),
                        .constants = operation.constants});
        // A kernel reads all of a vector's inputs before it writes a result, so the two may share a row. But one vector
        // of a play's value may stand for all.
        std::vector<std::uint16_t> freed_later;
        for (const Value input : inputs) {
            const std::uint16_t number = register_of(input);
            program_.operands_.push_back(number);
            if (input.is_literal() || --uses_[input.word()] > 0) continue;
            is_of_plays(input.word()) ? freed_later.push_back(number) : free_row(number);
        }
        add_results(operation.results == 1 ? node : node + 1, operation.results);
        for (const std::uint16_t number : freed_later) free_row(number);
    }

    void add_results(std::uint32_t first, std::uint32_t count) {
        std::vector<std::uint16_t> unused;
        for (std::uint32_t node = first; node < first + count; ++node) {
            const std::uint16_t number = add_register(is_shared(node));
            program_.operands_.push_back(number);
            if (uses_[node] == 0 || is_input(node)) {
                unused.push_back(number);
            } else {
                registers_[node] = number + 1U;
            }
        }
        for (const std::uint16_t number : unused) free_row(number);
    }

    Program& program_;
    const Graph& graph_;
    const KeptNodes& kept_;
    std::vector<std::uint32_t> uses_;       ///< That are yet to be compiled.
    std::vector<std::uint32_t> registers_;  ///< One more than each node's, or zero.
    std::vector<bool> fused_;               ///< It is a product that is worked out with its sum.
    std::unordered_map<Word, std::uint16_t> literals_;
    std::vector<std::uint32_t> free_rows_;
};

Program::Program(const Graph& graph, std::span<const Value> results, const KeptNodes& kept) {
    Compiler(*this, graph, results, kept).compile(results);
}

}  // namespace brazier::cpu
