// A particle's arithmetic as a graph of operations. Code that looks as if it computed one particle builds it instead.
// What is constant is worked out as it is built, and what is the same is built once.
#pragma once

#include <bit>
#include <initializer_list>
#include <limits>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "render/cpu/graph/kernels.h"

namespace brazier::cpu {

class Graph;

/// What a value changes with, as bits.
enum Dependence : std::uint8_t { kOnView = 1, kOnBirth = 2, kOnPlay = 4, kOnParticle = 8 };

/// Bounds on a float. They let clamps be left out, and may be off by a rounding.
struct Range {
    float low = -std::numeric_limits<float>::infinity(), high = std::numeric_limits<float>::infinity();
};

/// A literal Word, or a node of a graph.
class Value {
public:
    Value(float literal = 0) : word_(std::bit_cast<Word>(literal)) {}  // NOLINT(google-explicit-constructor)
    Value(Graph& graph, std::uint32_t node) : graph_(&graph), word_(node) {}
    static Value bits(Word literal) {
        Value value;
        value.word_ = literal;
        return value;
    }
    static Value mask(bool is_set) { return bits(is_set ? ~Word{0} : 0); }

    /// Null for a literal.
    [[nodiscard]] Graph* graph() const { return graph_; }
    /// The literal, or the node's number.
    [[nodiscard]] Word word() const { return word_; }
    [[nodiscard]] bool is_literal() const { return graph_ == nullptr; }
    [[nodiscard]] bool is(float literal) const { return is_literal() && std::bit_cast<float>(word_) == literal; }
    [[nodiscard]] bool is_same(Value other) const { return graph_ == other.graph_ && word_ == other.word_; }
    [[nodiscard]] Range range() const;

private:
    Graph* graph_ = nullptr;
    Word word_ = 0;
};

/// What a node does.
struct Operation {
    Code code = Code::Input;
    Constants constants{};
    std::uint8_t results = 1;
    std::uint8_t dependence = 0;  ///< Besides that of its inputs.
    Kernel kernel = nullptr;      ///< For a Scalar.
};

class Graph {
public:
    struct Node {
        Operation operation;
        std::uint32_t first_input = 0, inputs = 0;
        std::uint8_t dependence = 0;
        Range range;
    };

    Graph() = default;
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    Graph(Graph&&) = delete;
    Graph& operator=(Graph&&) = delete;
    ~Graph() = default;

    /// A value that whoever runs a program supplies. `name` tells them which.
    Value input(std::uint32_t name, Dependence dependence, Range range = {});
    /// If the operation has several results, they are the nodes that follow this one.
    Value add(const Operation& operation, std::span<const Value> inputs, Range range);
    /// Keeps rows of one length, padded with `filler`. Equal rows give the same table.
    Table table(std::span<const std::vector<float>> rows, float filler = 0);
    /// Keeps the object of a Scalar for as long as the graph.
    const void* keep(std::shared_ptr<const void> object) { return objects_.emplace_back(std::move(object)).get(); }

    /// Each comes after its inputs.
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Value> inputs_of(const Node& node) const {
        return std::span(inputs_).subspan(node.first_input, node.inputs);
    }

private:
    std::vector<Node> nodes_;
    std::vector<Value> inputs_;
    std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
    std::set<std::vector<float>> tables_;  ///< Each ends with its count of entries.
    std::vector<std::shared_ptr<const void>> objects_;
};

/// Puts an operation's results in `results`. They are literals if its inputs all are.
void apply(Operation operation, std::span<const Value> inputs, std::span<Value> results, Range range = {});

template <std::size_t Results>
std::array<Value, Results> apply(const Operation& operation, std::initializer_list<Value> inputs, Range range = {}) {
    std::array<Value, Results> results;
    apply(operation, inputs, results, range);
    return results;
}

inline Value apply(Code code, std::initializer_list<Value> inputs, Range range = {}, std::uint32_t number = 0) {
    return apply<1>({.code = code, .constants = {.number = number, .table = {}}}, inputs, range)[0];
}

}  // namespace brazier::cpu
