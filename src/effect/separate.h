// Splitting a field into a part that each particle draws at birth and a curve that all share.
#pragma once

#include "effect/expr.h"

namespace brazier {

/// steady + scale * shape, where `shape` is a function of one input and the others are free of it.
struct Separated {
    Expr steady, scale, shape = 1;
};

/// Whether `expr` changes during a particle's life.
bool varies_in_life(const Expr& expr);

/// Absent if `expr` has no such form.
std::optional<Separated> separate(const Expr& expr, Op input);

/// `shape`, a function of `input` alone, at `x`.
double shape_at(const Expr& shape, double x);

/// The mean of `shape` between two values of its input.
double shape_mean(const Expr& shape, double from, double to);

}  // namespace brazier
