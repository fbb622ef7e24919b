#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/curve.h"
#include "effect/arithmetic.h"
#include "effect/bytecode.h"

namespace brazier {

/// A field's value: an immutable tree, whose constant parts fold as it is built.
class Expr {
public:
    Expr(double constant = 0) : value_(constant) {}  // NOLINT(google-explicit-constructor): numbers are expressions.

    static Expr input(Op op, std::uint32_t operand = 0);
    static Expr unary(Op op, const Expr& x, std::uint32_t operand = 0);
    static Expr binary(Op op, const Expr& a, const Expr& b);
    static Expr curve(Curve curve, const Expr& x);

    [[nodiscard]] Op op() const;
    [[nodiscard]] std::optional<double> constant() const { return node_ ? std::nullopt : std::optional(value_); }
    [[nodiscard]] bool is(double value) const { return constant() == value; }
    /// A constant's value, or a phase's turns per second.
    [[nodiscard]] double value() const { return value_; }
    [[nodiscard]] std::uint32_t operand() const;
    [[nodiscard]] const Curve& curve() const;
    [[nodiscard]] const Expr& first() const;
    [[nodiscard]] const Expr& second() const;
    /// Nodes, counting a shared one each time that it is used.
    [[nodiscard]] std::uint32_t size() const;
    /// Of its curves, counted likewise.
    [[nodiscard]] std::uint32_t pieces() const;
    /// Stack entries that computing it takes, if the deeper operand always goes first.
    [[nodiscard]] std::uint32_t depth() const;
    /// The same, with wide numbers wherever it needs them, if its result is a float and if it is wide.
    [[nodiscard]] std::uint32_t mixed_depth() const;
    [[nodiscard]] std::uint32_t wide_depth() const;

    /// Whether it may grow as time does, until a float is too coarse for it.
    [[nodiscard]] bool grows() const;
    /// Whether its own op must work on wide numbers.
    [[nodiscard]] bool needs_wide() const;
    /// Whether any of its ops must.
    [[nodiscard]] bool has_wide() const;
    /// Whether its own op does so where a wide result is wanted.
    [[nodiscard]] bool can_be_wide() const;
    /// That of its own op.
    [[nodiscard]] Slack slack() const;

    [[nodiscard]] bool uses(Op op) const { return (ops() & bit(op)) != 0; }
    /// Whether it differs only with `input`.
    [[nodiscard]] bool function_of(Op input) const;
    /// With every `from` made a `to`.
    [[nodiscard]] Expr with(Op from, Op to) const;
    /// With `value` in the place of every input that is `input`.
    [[nodiscard]] Expr with(const Expr& input, const Expr& value) const;

private:
    struct Node;

    explicit Expr(Node node, double value = 0);
    static constexpr std::uint64_t bit(Op op) { return std::uint64_t{1} << static_cast<std::uint32_t>(op); }
    [[nodiscard]] std::uint64_t ops() const;
    [[nodiscard]] Expr turns_within_one(double scale) const;

    std::shared_ptr<const Node> node_;
    double value_ = 0;
};

/// The most nodes in one field, and pieces of curves.
inline constexpr std::uint32_t kLargestExpr = 512, kMaxPieces = 1U << 15U;

constexpr bool is_input(Op op) { return op <= Op::Clock; }
constexpr bool is_binary(Op op) { return op >= Op::Add && op <= Op::Power; }
constexpr bool is_ordered(Op op) { return op >= Op::Step && op <= Op::Power; }
constexpr bool is_time(Op op) { return op == Op::Time || op == Op::BirthTime || op == Op::Clock; }

inline Expr operator+(const Expr& a, const Expr& b) { return Expr::binary(Op::Add, a, b); }
inline Expr operator*(const Expr& a, const Expr& b) { return Expr::binary(Op::Multiply, a, b); }
inline Expr operator-(const Expr& a, const Expr& b) { return a + (b * -1); }
inline Expr operator/(const Expr& a, const Expr& b) { return a * Expr::unary(Op::Reciprocal, b); }

Expr mix(const Expr& a, const Expr& b, const Expr& share);
/// A negative base counts as zero, unless the exponent is whole.
Expr power(const Expr& base, const Expr& exponent);
/// 1 from the edge on, and 0 before it.
Expr step(const Expr& edge, const Expr& x);
/// It has the sign of `period`.
Expr mod(const Expr& x, const Expr& period);

/// The input that `expr` only scales and shifts, or else some other part of it.
Expr innermost(const Expr& expr);

}  // namespace brazier
