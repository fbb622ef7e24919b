// The kernels of formulas, colours and packing. It is read once for each instruction set.
#if defined(BRAZIER_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_ARITHMETIC_INL_H
#undef BRAZIER_ARITHMETIC_INL_H
#else
#define BRAZIER_ARITHMETIC_INL_H
#endif

#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>

#include "render/cpu/graph/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define BRAZIER_KERNEL(name, inputs, result)                                                                         \
    inline void name(const Call& call) {                                                                             \
        [[maybe_unused]] const auto number = static_cast<int>(call.constants->number);                               \
        each_unrolled<inputs>(call, [=](Floats a, [[maybe_unused]] Floats b = hn::Zero(kFloats),                     \
                                        [[maybe_unused]] Floats c = hn::Zero(kFloats)) HWY_ATTR { return result; }); \
    }

BRAZIER_KERNEL(add, 2, hn::Add(a, b))
BRAZIER_KERNEL(subtract, 2, hn::Sub(a, b))
BRAZIER_KERNEL(multiply, 2, hn::Mul(a, b))
BRAZIER_KERNEL(divide, 2, hn::Div(a, b))
BRAZIER_KERNEL(multiply_add, 3, hn::MulAdd(a, b, c))
BRAZIER_KERNEL(multiply_subtract, 3, hn::NegMulAdd(a, b, c))
BRAZIER_KERNEL(min, 2, hn::Min(a, b))
BRAZIER_KERNEL(max, 2, hn::Max(a, b))
BRAZIER_KERNEL(clamp, 3, hn::Min(hn::Max(a, b), c))
BRAZIER_KERNEL(sqrt, 1, hn::Sqrt(hn::ZeroIfNegative(a)))
BRAZIER_KERNEL(floor, 1, hn::Floor(a))
BRAZIER_KERNEL(round, 1, hn::Round(a))
BRAZIER_KERNEL(less, 2, hn::VecFromMask(kFloats, hn::Lt(a, b)))
BRAZIER_KERNEL(less_or_equal, 2, hn::VecFromMask(kFloats, hn::Le(a, b)))
BRAZIER_KERNEL(equal, 2, hn::VecFromMask(kFloats, hn::Eq(a, b)))
BRAZIER_KERNEL(select, 3, hn::BitwiseIfThenElse(a, b, c))
BRAZIER_KERNEL(bits_and, 2, hn::And(a, b))
BRAZIER_KERNEL(bits_or, 2, hn::Or(a, b))
BRAZIER_KERNEL(bits_xor, 2, hn::Xor(a, b))
BRAZIER_KERNEL(integer_subtract, 2, as_floats(hn::Sub(as_words(a), as_words(b))))
BRAZIER_KERNEL(shift_left, 1, as_floats(hn::ShiftLeftSame(as_words(a), number)))
BRAZIER_KERNEL(shift_right, 1, as_floats(hn::ShiftRightSame(as_words(a), number)))
BRAZIER_KERNEL(to_float, 1, hn::ConvertTo(kFloats, as_integers(a)))
BRAZIER_KERNEL(to_integer, 1, as_floats(hn::ConvertTo(kIntegers, a)))
#undef BRAZIER_KERNEL

inline void difference(const Call& call) {
    each<4>(call, [](Floats a_low, Floats a_high, Floats b_low, Floats b_high) HWY_ATTR {
        const Words low = hn::Sub(as_words(a_low), as_words(b_low));
        const Words borrow = hn::VecFromMask(kWords, hn::Lt(as_words(a_low), as_words(b_low)));
        // The low word is taken as signed, which the high one makes up for.
        const Words high =
            hn::Add(hn::Add(hn::Sub(as_words(a_high), as_words(b_high)), borrow), hn::ShiftRight<31>(low));
        return hn::MulAdd(hn::ConvertTo(kFloats, hn::BitCast(kIntegers, high)), all(0x1p32F),
                          hn::ConvertTo(kFloats, hn::BitCast(kIntegers, low)));
    });
}

inline constexpr Word kGoldenRatio = 0x9e3779b9U;

inline void derive(const Call& call) {
    each<2>(call, [](Floats key, Floats counter) HWY_ATTR {
        const Words step = hn::Mul(hn::Add(as_words(counter), all_words(1)), all_words(kGoldenRatio));
        return as_floats(scramble(hn::Add(as_words(key), step)));
    });
}

inline void random(const Call& call) {
    const Word step = (call.constants->number + 1) * kGoldenRatio;
    each<1>(call, [step](Floats key) HWY_ATTR {
        const Words bits = hn::ShiftRight<8>(scramble(hn::Add(as_words(key), all_words(step))));
        return hn::Mul(small_to_floats(bits), all(0x1p-24F));
    });
}

/// Of up to a quarter turn either way. Taylor's series is within 6e-8 there.
HWY_INLINE Floats sine_of_turns(Floats turns) {
    const Floats x = hn::Mul(turns, all(6.28318530718F));
    const Floats square = hn::Mul(x, x);
    Floats sum = hn::MulAdd(square, all(-1 / 39916800.0F), all(1.0F / 362880));
    sum = hn::MulAdd(square, sum, all(-1.0F / 5040));
    sum = hn::MulAdd(square, sum, all(1.0F / 120));
    sum = hn::MulAdd(square, sum, all(-1.0F / 6));
    return hn::MulAdd(hn::Mul(x, square), sum, x);
}

inline void cos_sin(const Call& call) {
    each<1, 2>(call, [](Floats turns) HWY_ATTR {
        const Floats rest = hn::Sub(turns, hn::Round(turns));
        const Floats size = hn::Abs(rest);
        const Floats sine = sine_of_turns(hn::CopySignToAbs(hn::Min(size, hn::Sub(all(0.5F), size)), rest));
        return Several<2>{sine_of_turns(hn::Sub(all(0.25F), size)), sine};
    });
}

HWY_INLINE Floats bounded_exp2(Floats x) { return hn::Exp2(kFloats, hn::Clamp(x, all(-126), all(127))); }

inline void exp2(const Call& call) {
    each<1>(call, [](Floats x) HWY_ATTR { return bounded_exp2(x); });
}

inline void log2(const Call& call) {
    each<1>(call, [](Floats x) HWY_ATTR { return hn::Log2(kFloats, x); });
}

/// Of a positive number, within 1.1e-4: its exponent, and a fit to its mantissa.
inline void rough_log2(const Call& call) {
    each<1>(call, [](Floats x) HWY_ATTR {
        const Floats exponent = hn::Sub(small_to_floats(hn::ShiftRight<23>(as_words(x))), all(127));
        const Floats u = hn::Sub(hn::OrAnd(all(1), x, as_floats(all_words(0x7fffffU))), all(1));
        const Floats fit = hn::MulAdd(u, hn::MulAdd(u, all(-0.0847633F), all(0.3255869F)), all(-0.6799398F));
        return hn::MulAdd(u, hn::MulAdd(u, fit, all(1.4390141F)), exponent);
    });
}

/// To the precision of a half float.
HWY_INLINE Floats rough_power(Floats base, float exponent) {
    const Floats logarithm = hn::FastLog2<false>(kFloats, hn::Clamp(base, all(1e-4F), all(1e12F)));
    return hn::FastExp2<false>(kFloats, hn::Mul(logarithm, all(exponent)));
}

/// The power 2.4 of a base from 0.09 to 1, within 6e-5 of itself: the square, times a fit to the root's power 0.8.
HWY_INLINE Floats srgb_power(Floats base) {
    const Floats u = hn::Sub(hn::Sqrt(base), all(1));
    Floats fit = hn::MulAdd(u, all(-0.0944374F), all(-0.0363078F));
    fit = hn::MulAdd(u, hn::MulAdd(u, fit, all(-0.1008829F)), all(0.7980666F));
    return hn::Mul(hn::Mul(base, base), hn::MulAdd(u, fit, all(1)));
}

inline void to_linear(const Call& call) {
    each<1>(call, [](Floats display) HWY_ATTR {
        const Floats base = hn::MulAdd(display, all(1 / 1.055F), all(0.055F / 1.055F));
        Floats curved = srgb_power(base);
        if (const auto glows = hn::Gt(display, all(1.001F)); HWY_UNLIKELY(!hn::AllFalse(kFloats, glows)))
            curved = hn::IfThenElse(glows, rough_power(base, 2.4F), curved);
        return hn::IfThenElse(hn::Le(display, all(0.04045F)), hn::Mul(display, all(1 / 12.92F)), curved);
    });
}

inline void to_display(const Call& call) {
    each<1>(call, [](Floats light) HWY_ATTR {
        const Floats curved = hn::MulSub(rough_power(light, 1 / 2.4F), all(1.055F), all(0.055F));
        return hn::IfThenElse(hn::Le(light, all(0.0031308F)), hn::Mul(light, all(12.92F)), curved);
    });
}

/// Calls `use(look_up)`, with the quickest way to find the entries of a table's row: `look_up(row, indices)`.
template <class Use>
HWY_INLINE void with_look_up(const Table& table, const Use& use) {
    const float* values = table.values;
    const std::size_t stride = table.stride;
#if HWY_TARGET != HWY_SCALAR
    if (table.entries <= kLanes) {
        use([=](std::size_t row, Integers indices) HWY_ATTR {
            const auto lanes = hn::IndicesFromVec(kFloats, hn::And(indices, hn::Set(kIntegers, kLanes - 1)));
            return hn::TableLookupLanes(hn::LoadU(kFloats, values + (row * stride)), lanes);
        });
        return;
    }
    if (table.entries <= 2 * kLanes) {
        use([=](std::size_t row, Integers indices) HWY_ATTR {
            const auto lanes = hn::IndicesFromVec(kFloats, hn::And(indices, hn::Set(kIntegers, (2 * kLanes) - 1)));
            const float* first = values + (row * stride);
            return hn::TwoTablesLookupLanes(kFloats, hn::LoadU(kFloats, first), hn::LoadU(kFloats, first + kLanes),
                                            lanes);
        });
        return;
    }
#endif
    use([=](std::size_t row, Integers indices) HWY_ATTR {
        const Integers inside = hn::And(indices, hn::Set(kIntegers, static_cast<std::int32_t>(stride - 1)));
        return hn::GatherIndex(kFloats, values + (row * stride), inside);
    });
}

inline void piece(const Call& call) {
    const Table table = call.constants->table;
    with_look_up(table, [&](const auto& look_up) HWY_ATTR {
        each<1, 2>(call, [&](Floats x) HWY_ATTR {
            Integers index = hn::Zero(kIntegers);
            if (table.entries <= 32) {
                for (std::uint32_t next = 1; next < table.entries; ++next)
                    index = hn::Sub(index, as_integers(hn::VecFromMask(kFloats, hn::Le(all(table.values[next]), x))));
            } else {
                // The starts past the last piece are infinite.
                for (auto step = static_cast<std::int32_t>(table.stride / 2); step > 0; step /= 2) {
                    const Integers tried = hn::Add(index, hn::Set(kIntegers, step));
                    index = hn::IfThenElse(hn::RebindMask(kIntegers, hn::Le(look_up(0, tried), x)), tried, index);
                }
            }
            const Floats share = hn::Mul(hn::Sub(x, look_up(0, index)), look_up(1, index));
            return Several<2>{as_floats(index), hn::Clamp(share, all(0), all(1))};
        });
    });
}

inline void cubic(const Call& call) {
    const std::uint32_t terms = call.constants->number;
    with_look_up(call.constants->table, [&](const auto& look_up) HWY_ATTR {
        each<2>(call, [&](Floats piece_number, Floats share) HWY_ATTR {
            const Integers index = as_integers(piece_number);
            Floats sum = look_up(terms - 1, index);
            for (std::uint32_t term = terms - 1; term-- > 0;) sum = hn::MulAdd(sum, share, look_up(term, index));
            return sum;
        });
    });
}

/// In the low bits. One that is too large becomes the largest.
HWY_INLINE Words half_of(Floats value) {
#if HWY_TARGET <= HWY_AVX2 || HWY_TARGET_IS_NEON
    const hn::Rebind<hwy::float16_t, FloatTag> halves;
    const auto demoted = hn::DemoteTo(halves, hn::Clamp(value, all(-65504), all(65504)));
    return hn::PromoteTo(kWords, hn::BitCast(hn::RebindToUnsigned<decltype(halves)>(), demoted));
#else
    // Highway's own stand-in takes three times as long, for the sake of ties and NaNs.
    const Floats size = hn::Min(hn::Abs(value), all(65504));
    const Words normal = hn::ShiftRight<13>(hn::Sub(as_words(size), all_words((112U << 23U) - 0x1000U)));
    const Words tiny = hn::Sub(as_words(hn::Add(size, all(0.5F))), as_words(all(0.5F)));
    const Words sign = hn::And(hn::ShiftRight<16>(as_words(value)), all_words(0x8000U));
    return hn::Or(hn::IfThenElse(hn::RebindMask(kWords, hn::Lt(size, all(0x1p-14F))), tiny, normal), sign);
#endif
}

inline void pack_halves(const Call& call) {
    each<2>(call, [](Floats low, Floats high)
                      HWY_ATTR { return as_floats(hn::Or(half_of(low), hn::ShiftLeft<16>(half_of(high)))); });
}

inline void pack_light(const Call& call) {
    each_unrolled<2>(call, [](Floats low, Floats high) HWY_ATTR {
        // As integers, positive floats keep their order and negative ones are below them all.
        const Integers zero = hn::Set(kIntegers, unseen(112 << 23));
        const Integers largest = hn::Set(kIntegers, unseen(0x477fe000));
        const Integers bias = hn::Set(kIntegers, unseen((112 << 23) - 0x1000));
        const auto half = [&](Floats value) HWY_ATTR {
            return hn::ShiftRight<13>(hn::Sub(hn::Min(hn::Max(as_integers(value), zero), largest), bias));
        };
        return as_floats(hn::Or(half(low), hn::ShiftLeft<16>(half(high))));
    });
}

inline void pack_snorms(const Call& call) {
    each_unrolled<3>(call, [](Floats low, Floats high, Floats gain) HWY_ATTR {
        // Adding this leaves a rounded integer in a float's low bits.
        const Floats rounder = all(0x1.8p23F);
        const Words first = hn::And(as_words(hn::MulAdd(low, gain, rounder)), all_words(0xffffU));
        return as_floats(hn::Or(first, hn::ShiftLeft<16>(as_words(hn::MulAdd(high, gain, rounder)))));
    });
}

}  // namespace brazier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
