#include "effect/expr.h"

#include <algorithm>
#include <cmath>

#include "core/flags.h"

namespace brazier {

struct Expr::Node {
    Op op = Op::Constant;
    std::uint32_t operand = 0;
    Expr first{}, second{};
    std::shared_ptr<const Curve> curve{};
    std::uint64_t ops = 0;
    std::uint32_t size = 1, pieces = 0, depth = 1, mixed_depth = 1, wide_depth = 2;
    bool grows = false, needs_wide = false, has_wide = false, can_be_wide = false;
};

namespace {

/// Of an op on two values that take `width` entries each.
std::uint32_t joint_depth(std::uint32_t a, std::uint32_t b, std::uint32_t width) {
    return std::max({a, b, std::min(a, b) + width});
}

bool is_among(Op op, std::initializer_list<Op> ops) { return std::ranges::find(ops, op) != ops.end(); }
bool is_scaled(const Expr& x) { return x.op() == Op::Multiply && x.second().constant(); }
bool is_shifted(const Expr& x) { return x.op() == Op::Add && x.second().constant(); }

}  // namespace

Expr::Expr(Node node, double value) : value_(value) {
    node.ops = bit(node.op) | node.first.ops() | node.second.ops();
    // A tree of shared nodes can double at each level, so the count must not wrap.
    node.size = std::min(
        1 + (is_input(node.op) ? 0 : node.first.size()) + (is_binary(node.op) ? node.second.size() : 0), 1U << 30U);
    const std::size_t own_pieces = node.curve ? node.curve->pieces().size() : 0;
    node.pieces =
        std::min(static_cast<std::uint32_t>(own_pieces) + node.first.pieces() + node.second.pieces(), 1U << 30U);

    const Op op = node.op;
    const Expr& a = node.first;
    const Expr& b = node.second;
    const bool takes_growth = a.grows() || b.grows();
    const bool keeps_size = is_among(op, {Op::Add, Op::Multiply, Op::Min, Op::Max, Op::Abs, Op::Floor, Op::Mod});
    node.grows = is_time(op) || (keeps_size && takes_growth);
    // These can cancel a number's leading digits, and leave only those that a float lacks.
    node.needs_wide = takes_growth && is_among(op, {Op::Add, Op::Floor, Op::Mod, Op::Fract, Op::Noise, Op::Curve});
    node.has_wide = node.needs_wide || a.has_wide() || b.has_wide();
    // Time magnifies the rounding of whatever it is multiplied by.
    node.can_be_wide = node.grows || node.needs_wide || is_among(op, {Op::Add, Op::Multiply, Op::Reciprocal});

    const auto depth_by = [&](std::uint32_t (Expr::*depth_of)() const, std::uint32_t width) {
        return is_binary(op) ? joint_depth((a.*depth_of)(), (b.*depth_of)(), width) : (a.*depth_of)();
    };
    node.depth = depth_by(&Expr::depth, 1);
    node.mixed_depth = node.needs_wide ? depth_by(&Expr::wide_depth, 2) : depth_by(&Expr::mixed_depth, 1);
    node.wide_depth = node.can_be_wide ? depth_by(&Expr::wide_depth, 2) : std::max(node.mixed_depth, 2U);
    node_ = std::make_shared<const Node>(std::move(node));
}

Expr Expr::input(Op op, std::uint32_t operand) { return Expr(Node{.op = op, .operand = operand}); }

Expr Expr::unary(Op op, const Expr& x, std::uint32_t operand) {
    if (x.constant() && op != Op::Noise) return apply(op, x.value());
    if ((op == Op::Sine || op == Op::Fract) && x.grows() && x.size() <= 2 * kLargestExpr) {
        const Expr turns = x.turns_within_one(1);
        return op == Op::Fract && turns.op() == Op::Fract ? turns : Expr(Node{.op = op, .first = turns});
    }
    // A draw just short of its end is no rounding error, and floor(4 * random) must not reach 4.
    if (op == Op::Floor || op == Op::Fract) operand = flag_if(innermost(x).op() == Op::Random, OperandFlag::Exact);
    return Expr(Node{.op = op, .operand = operand, .first = x});
}

Expr Expr::binary(Op op, const Expr& a, const Expr& b) {
    if (a.constant() && b.constant()) return apply(op, a.value(), b.value());
    if (is_ordered(op)) return Expr(Node{.op = op, .first = a, .second = b});
    if (a.constant()) return binary(op, b, a);
    if (b.constant()) {
        if (op == Op::Multiply && b.is(0)) return 0;
        if ((op == Op::Multiply && b.is(1)) || (op == Op::Add && b.is(0))) return a;
        if (a.op() == op && a.second().constant())
            return binary(op, a.first(), apply(op, a.second().value(), b.value()));
        // An instruction scales and then shifts. The tree does the same, so that both overflow alike.
        if (op == Op::Multiply && is_shifted(a)) return (a.first() * b) + (a.second() * b);
    }
    return Expr(Node{.op = op, .first = a, .second = b});
}

Expr Expr::curve(Curve curve, const Expr& x) {
    curve.advance_jumps(x.grows() ? 0 : kFloatRounding, x.grows() ? kWideSlack.least : 0);
    const Interval values = curve.range(Interval::around_zero(INFINITY));
    if (x.constant() || values.low == values.high) return curve(x.value());
    return Expr(Node{.op = Op::Curve, .first = x, .curve = std::make_shared<const Curve>(std::move(curve))});
}

/// This times `scale`, less the whole turns of each term that grows. A function of period 1 cannot tell the difference.
/// A steady multiple of time becomes a Phase, which is exact and takes one instruction.
Expr Expr::turns_within_one(double scale) const {
    if (!grows()) return *this * scale;
    if (is_time(op())) return Expr(Node{.op = op() == Op::BirthTime ? Op::BirthPhase : Op::Phase}, scale);
    if (op() == Op::Add) return first().turns_within_one(scale) + second().turns_within_one(scale);
    if (is_scaled(*this)) return first().turns_within_one(apply(Op::Multiply, scale, second().value()));
    return Expr(Node{.op = Op::Fract, .first = *this * scale});
}

Op Expr::op() const { return node_ ? node_->op : Op::Constant; }
std::uint32_t Expr::operand() const { return node_->operand; }
const Curve& Expr::curve() const { return *node_->curve; }
const Expr& Expr::first() const { return node_->first; }
const Expr& Expr::second() const { return node_->second; }
std::uint32_t Expr::size() const { return node_ ? node_->size : 1; }
std::uint32_t Expr::pieces() const { return node_ ? node_->pieces : 0; }
std::uint32_t Expr::depth() const { return node_ ? node_->depth : 1; }
std::uint32_t Expr::mixed_depth() const { return node_ ? node_->mixed_depth : 1; }
std::uint32_t Expr::wide_depth() const { return node_ ? node_->wide_depth : 2; }
bool Expr::grows() const { return node_ && node_->grows; }
bool Expr::needs_wide() const { return node_ && node_->needs_wide; }
bool Expr::has_wide() const { return node_ && node_->has_wide; }
bool Expr::can_be_wide() const { return !node_ || node_->can_be_wide; }
std::uint64_t Expr::ops() const { return node_ ? node_->ops : 0; }

Slack Expr::slack() const {
    if (needs_wide()) return kWideSlack;
    return (operand() & flag_if(true, OperandFlag::Exact)) != 0 ? Slack{} : kFloatSlack;
}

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

Expr mix(const Expr& a, const Expr& b, const Expr& share) {
    if (a.constant() && b.constant()) return (share * (b - a)) + a;
    return (a * (1 - share)) + (b * share);
}

Expr power(const Expr& base, const Expr& exponent) {
    if (exponent.is(1)) return base;
    if (exponent.is(2) || exponent.is(3) || exponent.is(4)) return base * power(base, exponent - 1);
    return Expr::binary(Op::Power, base, exponent);
}

Expr step(const Expr& edge, const Expr& x) {
    if (edge.grows() || x.grows()) return Expr::binary(Op::Step, -kWideSlack.least, x - edge);
    // The slack is a share of the edge, so step(0, x - 3) has that of step(3, x).
    if (edge.constant() && is_shifted(x)) return Expr::binary(Op::Step, edge - x.second(), x.first());
    return Expr::binary(Op::Step, edge, x);
}

Expr mod(const Expr& x, const Expr& period) {
    if (period.is(0)) return 0;
    return x.uses(Op::Clock) ? Expr::unary(Op::Fract, x / period) * period : Expr::binary(Op::Mod, x, period);
}

Expr innermost(const Expr& expr) { return is_scaled(expr) || is_shifted(expr) ? innermost(expr.first()) : expr; }

}  // namespace brazier
