#include "effect/separate.h"

#include "effect/evaluate.h"

namespace brazier {

bool varies_in_life(const Expr& expr) {
    return expr.uses(Op::Progress) || expr.uses(Op::Age) || expr.uses(Op::U) || expr.uses(Op::V);
}

std::optional<Separated> separate(const Expr& expr, Op input) {
    if (!expr.uses(input)) return Separated{.steady = expr, .scale = 0};
    if (expr.function_of(input)) return Separated{.steady = 0, .scale = 1, .shape = expr};
    if (expr.op() != Op::Add && expr.op() != Op::Multiply) return std::nullopt;

    auto a = separate(expr.first(), input);
    auto b = separate(expr.second(), input);
    if (!a || !b) return std::nullopt;
    if (a->scale.is(0)) std::swap(a, b);
    if (expr.op() == Op::Add) {
        if (b->scale.is(0)) return Separated{.steady = a->steady + b->steady, .scale = a->scale, .shape = a->shape};
        if (!a->scale.constant() || !b->scale.constant()) return std::nullopt;
        return Separated{
            .steady = a->steady + b->steady, .scale = 1, .shape = (a->shape * a->scale) + (b->shape * b->scale)};
    }
    if (b->scale.is(0))
        return Separated{.steady = a->steady * b->steady, .scale = a->scale * b->steady, .shape = a->shape};
    if (!a->steady.is(0) || !b->steady.is(0)) return std::nullopt;
    return Separated{.steady = 0, .scale = a->scale * b->scale, .shape = a->shape * b->shape};
}

double shape_at(const Expr& shape, double x) { return evaluate(shape, {.age = x, .life = 1, .cycle = x}); }

double shape_mean(const Expr& shape, double from, double to) {
    // Two-point Gauss-Legendre in each of eight parts: exact for cubics, and close at a kink.
    constexpr int kParts = 8;
    constexpr double kNode = 0.21132486540518713;
    double sum = 0;
    for (int part = 0; part < kParts; ++part) {
        for (const double node : {kNode, 1 - kNode})
            sum += shape_at(shape, std::lerp(from, to, (part + node) / kParts));
    }
    return sum / (2 * kParts);
}

}  // namespace brazier
