// What all kernels share: the vector types, and the loop over a batch. It is read once for each instruction set.
#if defined(BRAZIER_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_LANES_INL_H
#undef BRAZIER_LANES_INL_H
#else
#define BRAZIER_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <utility>

#include "render/cpu/graph/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kVectorLanes>;
inline constexpr FloatTag kFloats;
inline constexpr hn::RebindToUnsigned<FloatTag> kWords;
inline constexpr hn::RebindToSigned<FloatTag> kIntegers;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<hn::RebindToUnsigned<FloatTag>>;
using Integers = hn::Vec<hn::RebindToSigned<FloatTag>>;

template <std::size_t Count>
using Several = std::array<Floats, Count>;

/// V8 builds a constant vector anew on each pass of a loop. One that the compiler cannot see is made before the loop.
template <class Number>
HWY_INLINE Number unseen(Number value) {
#if HWY_TARGET == HWY_WASM
    if (__builtin_constant_p(value)) asm("" : "+r"(value));
#endif
    return value;
}

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, unseen(value)); }
HWY_INLINE Words all_words(Word value) { return hn::Set(kWords, unseen(value)); }
HWY_INLINE Words as_words(Floats value) { return hn::BitCast(kWords, value); }
HWY_INLINE Integers as_integers(Floats value) { return hn::BitCast(kIntegers, value); }
template <class Vector>
HWY_INLINE Floats as_floats(Vector value) {
    return hn::BitCast(kFloats, value);
}
HWY_INLINE Floats load(const Word* words) { return as_floats(hn::LoadU(kWords, words)); }
HWY_INLINE void store(Floats value, Word* words) { hn::StoreU(as_words(value), kWords, words); }

HWY_INLINE void store_results(Floats result, const std::array<Word*, 1>& rows, std::size_t at) {
    store(result, rows[0] + at);
}

template <std::size_t Count>
HWY_INLINE void store_results(const Several<Count>& results, const std::array<Word*, Count>& rows, std::size_t at) {
    HWY_UNROLL(4)
    for (std::size_t number = 0; number < Count; ++number) store(results[number], rows[number] + at);
}

template <std::size_t Results, std::size_t Stride, class Operation, std::size_t... Input>
HWY_INLINE void each_of(const Call& call, const Operation& operation, std::index_sequence<Input...> /*inputs*/) {
    const std::array inputs{call[Input]...};
    std::array<Word*, Results> results{};
    for (std::size_t number = 0; number < Results; ++number) results[number] = call[inputs.size() + number].words;
    const std::size_t count = call.count;
    for (std::size_t at = 0; at < count; at += Stride) {
        const std::array<const Word*, sizeof...(Input)> from{(inputs[Input].words + (at & inputs[Input].lanes))...};
        HWY_UNROLL(4)
        for (std::size_t part = 0; part < Stride; part += kLanes)
            store_results(operation(load(from[Input] + part)...), results, at + part);
    }
}

/// Applies `operation` to each vector of a call's inputs. It gives one vector, or Several.
template <std::size_t Inputs, std::size_t Results = 1, class Operation>
HWY_INLINE void each(const Call& call, const Operation& operation) {
    each_of<Results, kLanes>(call, operation, std::make_index_sequence<Inputs>());
}

/// The same for an operation that is so short that the loop would be much of its cost.
template <std::size_t Inputs, class Operation>
HWY_INLINE void each_unrolled(const Call& call, const Operation& operation) {
    each_of<1, std::min(4 * kLanes, kVectorLanes)>(call, operation, std::make_index_sequence<Inputs>());
}

HWY_INLINE Words scramble(Words x) {
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), all_words(0x21f0aaadU));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), all_words(0x735a2d97U));
    return hn::Xor(x, hn::ShiftRight<15>(x));
}

/// Of words that are below 2^31.
HWY_INLINE Floats small_to_floats(Words value) { return hn::ConvertTo(kFloats, hn::BitCast(kIntegers, value)); }

}  // namespace brazier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
