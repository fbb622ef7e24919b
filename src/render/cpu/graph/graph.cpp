#include "render/cpu/graph/graph.h"

#include <algorithm>

namespace brazier::cpu {
namespace {

/// Of inputs and results together.
constexpr std::size_t kMostOperands = 32;

bool is_same(const Operation& a, const Operation& b) {
    return a.code == b.code && a.constants.number == b.constants.number && a.kernel == b.kernel &&
           a.constants.table.values == b.constants.table.values && a.constants.object == b.constants.object;
}

/// By the very kernel that would have run, so that it makes no difference whether a value is a literal.
void fold(const Operation& operation, std::span<const Value> inputs, std::span<Value> results) {
    std::array<std::array<Word, kVectorLanes>, kMostOperands> rows;
    std::array<Register, kMostOperands> registers;
    std::array<std::uint16_t, kMostOperands> operands{};
    for (std::size_t number = 0; number < inputs.size() + results.size(); ++number) {
        rows[number].fill(number < inputs.size() ? inputs[number].word() : 0);
        registers[number] = {.words = rows[number].data(), .lanes = 0};
        operands[number] = static_cast<std::uint16_t>(number);
    }
    const Kernel kernel = operation.code == Code::Scalar ? operation.kernel : best_kernels()[operation.code];
    kernel({.registers = registers.data(), .operands = operands.data(), .constants = &operation.constants, .count = 1});
    for (std::size_t number = 0; number < results.size(); ++number)
        results[number] = Value::bits(rows[inputs.size() + number][0]);
}

}  // namespace

Range Value::range() const {
    const auto literal = std::bit_cast<float>(word_);
    return is_literal() ? Range{.low = literal, .high = literal} : graph_->nodes()[word_].range;
}

Value Graph::input(std::uint32_t name, Dependence dependence, Range range) {
    return add({.code = Code::Input, .constants = {.number = name, .table = {}}, .dependence = dependence}, {}, range);
}

Value Graph::add(const Operation& operation, std::span<const Value> inputs, Range range) {
    std::uint64_t hash = (std::uint64_t{operation.constants.number} << 8U) + static_cast<std::uint64_t>(operation.code);
    std::uint8_t dependence = operation.dependence;
    for (const Value input : inputs) {
        hash = (hash * 0x9e3779b97f4a7c15U) + (std::uint64_t{input.word()} << 1U) + (input.is_literal() ? 1 : 0);
        if (!input.is_literal()) dependence |= nodes_[input.word()].dependence;
    }
    for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
        const Node& node = nodes_[known->second];
        if (is_same(node.operation, operation) && std::ranges::equal(inputs_of(node), inputs, &Value::is_same))
            return {*this, known->second};
    }

    const auto append = [&](const Operation& what, std::span<const Value> from) {
        nodes_.push_back({.operation = what,
                          .first_input = static_cast<std::uint32_t>(inputs_.size()),
                          .inputs = static_cast<std::uint32_t>(from.size()),
                          .dependence = dependence,
                          .range = range});
        inputs_.insert(inputs_.end(), from.begin(), from.end());
    };
    const Value added(*this, static_cast<std::uint32_t>(nodes_.size()));
    by_hash_.emplace(hash, added.word());
    append(operation, inputs);
    for (std::uint32_t result = 0; operation.results > 1 && result < operation.results; ++result)
        append({.code = Code::Result}, {&added, 1});
    return added;
}

Table Graph::table(std::span<const std::vector<float>> rows, float filler) {
    const auto entries = static_cast<std::uint32_t>(rows.front().size());
    const std::uint32_t stride = std::bit_ceil(std::max<std::uint32_t>(entries, 2 * kVectorLanes));
    std::vector<float> values((rows.size() * stride) + 1, filler);
    for (std::size_t row = 0; row < rows.size(); ++row) std::ranges::copy(rows[row], &values[row * stride]);
    values.back() = static_cast<float>(entries);
    return {.values = tables_.insert(std::move(values)).first->data(), .entries = entries, .stride = stride};
}

void apply(Operation operation, std::span<const Value> inputs, std::span<Value> results, Range range) {
    const auto node = std::ranges::find_if_not(inputs, &Value::is_literal);
    if (node == inputs.end()) {
        fold(operation, inputs, results);
        return;
    }
    operation.results = static_cast<std::uint8_t>(results.size());
    const Value added = node->graph()->add(operation, inputs, range);
    for (std::uint32_t number = 0; number < results.size(); ++number)
        results[number] = results.size() == 1 ? added : Value(*added.graph(), added.word() + 1 + number);
}

}  // namespace brazier::cpu
