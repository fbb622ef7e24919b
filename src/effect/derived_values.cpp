#include "effect/derived_values.h"

#include <algorithm>
#include <array>

#include "effect/evaluate.h"

namespace brazier {
namespace {

bool is_derived(const Expr& expr) {
    constexpr std::array kDelicate = {Op::Curve, Op::Sine, Op::Floor, Op::Fract, Op::Sqrt, Op::Reciprocal,
                                      Op::Exp,   Op::Log,  Op::Step,  Op::Mod,   Op::Power};
    return (expr.function_of(Op::Parameter) || expr.function_of(Op::BirthParameter)) &&
           std::ranges::any_of(kDelicate, [&expr](Op op) { return expr.uses(op); });
}

/// Whenever their parameters are read.
bool same_formula(const Expr& a, const Expr& b) {
    if (a.constant() || b.constant()) return a.constant() == b.constant();
    if (a.size() != b.size() || a.operand() != b.operand()) return false;
    if (is_input(a.op())) return true;
    return a.op() == b.op() && (a.op() != Op::Curve || &a.curve() == &b.curve()) &&
           same_formula(a.first(), b.first()) && same_formula(a.second(), b.second());
}

}  // namespace

void DerivedValues::collect(const Expr& expr) {
    if (values_.size() == kMost || !(expr.uses(Op::Parameter) || expr.uses(Op::BirthParameter))) return;
    if (!is_derived(expr)) {
        collect(expr.first());
        collect(expr.second());
    } else if (!find(expr)) {
        values_.push_back(expr);
    }
}

std::optional<std::uint32_t> DerivedValues::find(const Expr& expr) const {
    if (!is_derived(expr)) return std::nullopt;
    const auto found = std::ranges::find_if(values_, [&expr](const Expr& known) { return same_formula(known, expr); });
    if (found == values_.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - values_.begin());
}

void DerivedValues::evaluate_into(std::span<float> values, std::span<const float> parameters) const {
    std::ranges::transform(values_, values.begin(), [parameters](const Expr& value) {
        return static_cast<float>(evaluate(value, {.parameters = parameters, .birth_parameters = parameters}));
    });
}

}  // namespace brazier
