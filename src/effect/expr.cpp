#include "effect/expr.h"

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.h"

namespace brazier {

struct Expr::Node {
    Op op = Op::Constant;
    std::uint32_t operand = 0;
    Expr first{}, second{};
    std::shared_ptr<const Curve> curve{};
    std::uint64_t ops = 0;
    std::uint32_t size = 1, pieces = 0, depth = 1;
};

namespace {

/// rate * clock + rest.
struct ClockTerm {
    double rate = 0;
    Expr rest;
};

std::optional<ClockTerm> split_clock(const Expr& x) {
    if (!x.uses(Op::Clock)) return ClockTerm{.rate = 0, .rest = x};
    if (x.op() == Op::Clock) return ClockTerm{.rate = 1, .rest = 0};
    if (x.op() != Op::Add && x.op() != Op::Multiply) return std::nullopt;
    const auto a = split_clock(x.first());
    const auto b = split_clock(x.second());
    if (!a || !b) return std::nullopt;
    if (x.op() == Op::Add) return ClockTerm{.rate = a->rate + b->rate, .rest = a->rest + b->rest};
    const auto factor = x.second().constant();
    return factor ? std::optional(ClockTerm{.rate = a->rate * *factor, .rest = a->rest * *factor}) : std::nullopt;
}

}  // namespace

Expr::Expr(Node node, double value) : value_(value) {
    node.ops = bit(node.op) | node.first.ops() | node.second.ops();
    // A tree of shared nodes can double at each level, so the count must not wrap.
    node.size = std::min(
        1 + (is_input(node.op) ? 0 : node.first.size()) + (is_binary(node.op) ? node.second.size() : 0), 1U << 30U);
    const std::size_t own_pieces = node.curve ? node.curve->pieces().size() : 0;
    node.pieces =
        std::min(static_cast<std::uint32_t>(own_pieces) + node.first.pieces() + node.second.pieces(), 1U << 30U);
    const bool tied = is_binary(node.op) && node.first.depth() == node.second.depth();
    node.depth = std::max(node.first.depth(), node.second.depth()) + (tied ? 1 : 0);
    node_ = std::make_shared<const Node>(std::move(node));
}

Expr Expr::input(Op op, std::uint32_t operand) { return Expr(Node{.op = op, .operand = operand}); }

Expr Expr::unary(Op op, const Expr& x, std::uint32_t operand) {
    if (x.constant() && op != Op::Noise) return apply(op, x.value());
    return Expr(Node{.op = op, .operand = operand, .first = op == Op::Sine || op == Op::Fract ? x.with_phase() : x});
}

Expr Expr::binary(Op op, const Expr& a, const Expr& b) {
    if (a.constant()) return b.constant() ? apply(op, a.value(), b.value()) : binary(op, b, a);
    if (b.constant()) {
        if (op == Op::Multiply && b.is(0)) return 0;
        if ((op == Op::Multiply && b.is(1)) || (op == Op::Add && b.is(0))) return a;
        if (a.op() == op && a.second().constant())
            return binary(op, a.first(), apply(op, a.second().value(), b.value()));
    }
    return Expr(Node{.op = op, .first = a, .second = b});
}

Expr Expr::curve(Curve curve, const Expr& x) {
    const Interval values = curve.range(Interval::around_zero(INFINITY));
    if (x.constant() || values.low == values.high) return curve(x.value());
    return Expr(Node{.op = Op::Curve, .first = x, .curve = std::make_shared<const Curve>(std::move(curve))});
}

/// Inside a function of period 1, the clock's whole turns do not matter.
Expr Expr::with_phase() const {
    if (!uses(Op::Clock) || size() > kLargestExpr) return *this;
    const auto term = split_clock(*this);
    return term ? Expr(Node{.op = Op::Phase}, term->rate) + term->rest : *this;
}

Op Expr::op() const { return node_ ? node_->op : Op::Constant; }
std::uint32_t Expr::operand() const { return node_->operand; }
const Curve& Expr::curve() const { return *node_->curve; }
const Expr& Expr::first() const { return node_->first; }
const Expr& Expr::second() const { return node_->second; }
std::uint32_t Expr::size() const { return node_ ? node_->size : 1; }
std::uint32_t Expr::pieces() const { return node_ ? node_->pieces : 0; }
std::uint32_t Expr::depth() const { return node_ ? node_->depth : 1; }
std::uint64_t Expr::ops() const { return node_ ? node_->ops : 0; }

bool Expr::function_of(Op input) const {
    const std::uint64_t sources = (bit(Op::Curve) - 1) | bit(Op::Noise);
    return (ops() & sources & ~bit(input)) == 0;
}

Expr Expr::with(Op from, Op to) const {
    if (!uses(from)) return *this;
    Node node = *node_;
    if (node.op == from) node.op = to;
    node.first = node.first.with(from, to);
    node.second = node.second.with(from, to);
    return Expr(std::move(node), value_);
}

Expr Expr::with(const Expr& input, const Expr& value) const {
    if (!uses(input.op())) return *this;
    if (op() == input.op()) return operand() == input.operand() ? value : *this;
    Node node = *node_;
    node.first = node.first.with(input, value);
    node.second = node.second.with(input, value);
    return Expr(std::move(node), value_);
}

double apply(Op op, double a, double b) {
    switch (op) {
        case Op::Sine: return std::sin(a * kTurn);
        case Op::Floor: return std::floor(a);
        case Op::Fract: return a - std::floor(a);
        case Op::Abs: return std::abs(a);
        case Op::Sqrt: return std::sqrt(std::max(a, 0.0));
        case Op::Reciprocal: return a == 0 ? 0 : 1 / a;
        case Op::Exp: return std::exp(std::min(a, 80.0));
        case Op::Log: return std::log(std::max(a, 1e-30));
        case Op::NotNegative: return a >= 0 ? 1 : 0;
        case Op::Add: return a + b;
        case Op::Multiply: return a * b;
        case Op::Min: return std::min(a, b);
        case Op::Max: return std::max(a, b);
        default: return a;
    }
}

Expr mix(const Expr& a, const Expr& b, const Expr& share) {
    if (a.constant() && b.constant()) return (share * (b - a)) + a;
    return (a * (1 - share)) + (b * share);
}

Expr power(const Expr& base, const Expr& exponent) {
    if (exponent.is(1)) return base;
    if (exponent.is(2) || exponent.is(3) || exponent.is(4)) return base * power(base, exponent - 1);
    return Expr::unary(Op::Exp, Expr::unary(Op::Log, base) * exponent);
}

}  // namespace brazier
