#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/curve.h"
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
    [[nodiscard]] Expr with_phase() const;

    std::shared_ptr<const Node> node_;
    double value_ = 0;
};

/// The most nodes in one field, and pieces of curves.
inline constexpr std::uint32_t kLargestExpr = 512, kMaxPieces = 1U << 15U;

constexpr bool is_input(Op op) { return op <= Op::Clock; }
constexpr bool is_binary(Op op) { return op >= Op::Add && op <= Op::Max; }

/// What the ops other than inputs, Curve and Noise compute. None gives a NaN for a finite operand.
double apply(Op op, double a, double b = 0);

inline Expr operator+(const Expr& a, const Expr& b) { return Expr::binary(Op::Add, a, b); }
inline Expr operator*(const Expr& a, const Expr& b) { return Expr::binary(Op::Multiply, a, b); }
inline Expr operator-(const Expr& a, const Expr& b) { return a + (b * -1); }
inline Expr operator/(const Expr& a, const Expr& b) { return a * Expr::unary(Op::Reciprocal, b); }

Expr mix(const Expr& a, const Expr& b, const Expr& share);
/// A negative base counts as zero, unless the exponent is a constant 1, 2, 3 or 4.
Expr power(const Expr& base, const Expr& exponent);

}  // namespace brazier
