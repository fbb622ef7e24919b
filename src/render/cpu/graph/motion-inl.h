// The kernels of vectors, motion and the view. It is read once for each instruction set.
#if defined(BRAZIER_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_MOTION_INL_H
#undef BRAZIER_MOTION_INL_H
#else
#define BRAZIER_MOTION_INL_H
#endif

#include <numbers>

#include "render/cpu/graph/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

HWY_INLINE Several<3> cross(const Several<3>& a, const Several<3>& b) {
    return {hn::MulSub(a[1], b[2], hn::Mul(a[2], b[1])), hn::MulSub(a[2], b[0], hn::Mul(a[0], b[2])),
            hn::MulSub(a[0], b[1], hn::Mul(a[1], b[0]))};
}

inline void rotate(const Call& call) {
    each<7, 3>(call, [](Floats i, Floats j, Floats k, Floats w, Floats x, Floats y, Floats z) HWY_ATTR {
        const Several<3> aside = cross({i, j, k}, {x, y, z});
        const Several<3> half =
            cross({i, j, k}, {hn::MulAdd(w, x, aside[0]), hn::MulAdd(w, y, aside[1]), hn::MulAdd(w, z, aside[2])});
        return Several<3>{hn::MulAdd(all(2), half[0], x), hn::MulAdd(all(2), half[1], y),
                          hn::MulAdd(all(2), half[2], z)};
    });
}

HWY_INLINE Floats height_over(const std::array<float, 4>& plane, Floats x, Floats y, Floats z) {
    return hn::MulAdd(all(plane[0]), x, hn::MulAdd(all(plane[1]), y, hn::MulAdd(all(plane[2]), z, all(plane[3]))));
}

inline void to_view(const Call& call) {
    auto rows = call.view->to_view;
    for (auto& row : rows) row[3] *= static_cast<float>(call.constants->number);
    each<3, 3>(call, [&rows](Floats x, Floats y, Floats z) HWY_ATTR {
        return Several<3>{height_over(rows[0], x, y, z), height_over(rows[1], x, y, z), height_over(rows[2], x, y, z)};
    });
}

inline void in_view(const Call& call) {
    const auto planes = call.view->planes;
    const bool tests_depth = call.constants->number > 4;
    each<4>(call, [&](Floats x, Floats y, Floats z, Floats radius) HWY_ATTR {
        const auto over = [&](std::size_t side, Floats aside) HWY_ATTR {
            const std::array<float, 4>& plane = planes[side];
            return hn::MulAdd(all(plane[side / 2]), aside, hn::MulAdd(all(plane[2]), z, all(plane[3])));
        };
        Floats least = hn::Min(hn::Min(over(0, x), over(1, x)), hn::Min(over(2, y), over(3, y)));
        if (tests_depth) {
            least = hn::Min(least, hn::Min(hn::MulAdd(all(planes[4][2]), z, all(planes[4][3])),
                                           hn::MulAdd(all(planes[5][2]), z, all(planes[5][3]))));
        }
        // This fails for a NaN too.
        const auto is_bounded = hn::Lt(hn::Abs(hn::Add(hn::Add(x, y), hn::Add(z, radius))), all(1e18F));
        return hn::VecFromMask(kFloats, hn::And(hn::Ge(least, hn::Neg(radius)), is_bounded));
    });
}

/// Over a span with steady forces: what is left of a velocity, how far one of 1 goes, and how far a pull of 1 does.
HWY_INLINE Several<3> coasting(Floats drag, Floats span) {
    const Floats x = hn::Mul(drag, span);
    const Floats decay = bounded_exp2(hn::Mul(x, all(-std::numbers::log2e_v<float>)));
    const Floats coast_series =
        hn::NegMulAdd(x, hn::NegMulAdd(x, hn::NegMulAdd(x, all(1.0F / 24), all(1.0F / 6)), all(0.5F)), all(1));
    const Floats push_series =
        hn::NegMulAdd(x, hn::NegMulAdd(x, hn::NegMulAdd(x, all(1.0F / 120), all(1.0F / 24)), all(1.0F / 6)), all(0.5F));
    const auto is_long = hn::Gt(x, all(0.125F));
    const Floats inverse = hn::Div(all(1), hn::Max(drag, all(1e-30F)));
    const Floats coast = hn::IfThenElse(is_long, hn::NegMulAdd(decay, inverse, inverse), hn::Mul(span, coast_series));
    return {decay, coast,
            hn::IfThenElse(is_long, hn::Mul(hn::Sub(span, coast), inverse), hn::Mul(hn::Mul(span, span), push_series))};
}

inline void coast(const Call& call) {
    each<2, 3>(call, [](Floats drag, Floats span) HWY_ATTR { return coasting(drag, span); });
}

inline void respond(const Call& call) {
    const Table table = call.constants->table;
    each<4, 2>(call, [&table](Floats drag, Floats life, Floats age, Floats velocity) HWY_ATTR {
        const auto steps = static_cast<float>(table.entries);
        const Floats span = hn::Mul(life, all(1 / steps));
        const Floats whole = hn::Min(hn::Floor(hn::Div(age, span)), all(steps - 1));
        const auto [decay, coast, push] = coasting(drag, span);
        Floats travel = hn::Zero(kFloats);
        Floats pull = all(table.values[0]);
        Floats pace = all(table.values[table.stride]);
        for (std::uint32_t next = 1; next < table.entries; ++next) {
            const auto goes_on = hn::Le(all(static_cast<float>(next)), whole);
            if (hn::AllFalse(kFloats, goes_on)) break;
            const Floats moved = hn::MulAdd(pace, hn::MulAdd(velocity, coast, hn::Mul(pull, push)), travel);
            travel = hn::IfThenElse(goes_on, moved, travel);
            velocity = hn::IfThenElse(goes_on, hn::MulAdd(velocity, decay, hn::Mul(pull, coast)), velocity);
            pull = hn::IfThenElse(goes_on, all(table.values[next]), pull);
            pace = hn::IfThenElse(goes_on, all(table.values[table.stride + next]), pace);
        }
        const Several<3> last = coasting(drag, hn::Min(span, hn::NegMulAdd(whole, span, age)));
        return Several<2>{hn::MulAdd(pace, hn::MulAdd(velocity, last[1], hn::Mul(pull, last[2])), travel),
                          hn::MulAdd(velocity, last[0], hn::Mul(pull, last[1]))};
    });
}

inline void curl(const Call& call) {
    each<3, 3>(call, [](Floats x, Floats y, Floats z) HWY_ATTR {
        // For each axis, at the near knot and the far one.
        std::array<std::array<Words, 2>, 3> knots;
        std::array<Several<2>, 3> weights;
        std::array<Several<2>, 3> slopes;
        for (int axis = 0; const Floats place : {x, y, z}) {
            const Floats cell = hn::Floor(place);
            const Floats f = hn::Sub(place, cell);
            const Floats u = hn::Mul(hn::Mul(f, f), hn::NegMulAdd(all(2), f, all(3)));
            const Floats slope = hn::Mul(hn::Mul(all(6), f), hn::Sub(all(1), f));
            const Words knot = hn::BitCast(kWords, hn::ConvertTo(kIntegers, cell));
            knots[axis] = {hn::ShiftLeftSame(hn::And(knot, all_words(255)), 8 * axis),
                           hn::ShiftLeftSame(hn::And(hn::Add(knot, all_words(1)), all_words(255)), 8 * axis)};
            weights[axis] = {hn::Sub(all(1), u), u};
            slopes[axis++] = {hn::Neg(slope), slope};
        }
        Several<3> sum{all(0), all(0), all(0)};
        for (unsigned corner = 0; corner < 8; ++corner) {
            const unsigned i = corner & 1U;
            const unsigned j = (corner >> 1U) & 1U;
            const unsigned k = corner >> 2U;
            const Words bits =
                scramble(hn::Add(hn::Or3(knots[0][i], knots[1][j], knots[2][k]), all_words(kGoldenRatio)));
            const auto potential = [](Words part) HWY_ATTR {
                return hn::MulSub(small_to_floats(hn::And(part, all_words(1023))), all(1 / 511.5F), all(1));
            };
            const Several<3> part =
                cross({hn::Mul(slopes[0][i], hn::Mul(weights[1][j], weights[2][k])),
                       hn::Mul(slopes[1][j], hn::Mul(weights[2][k], weights[0][i])),
                       hn::Mul(slopes[2][k], hn::Mul(weights[0][i], weights[1][j]))},
                      {potential(bits), potential(hn::ShiftRight<10>(bits)), potential(hn::ShiftRight<20>(bits))});
            sum = {hn::MulAdd(part[0], all(1.06F), sum[0]), hn::MulAdd(part[1], all(1.06F), sum[1]),
                   hn::MulAdd(part[2], all(1.06F), sum[2])};
        }
        return sum;
    });
}

}  // namespace brazier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
