// Highway compiles this file once for each instruction set.
#include "render/cpu/graph/kernels.h"

// Sets that would give the same code as one of the rest, and those whose vectors have no fixed size.
#define BRAZIER_UNWANTED_SETS                                                                                        \
    (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_NEON | HWY_NEON_BF16 | HWY_ALL_SVE | \
     HWY_RVV)
#if defined(__MINGW32__) && !defined(__clang__)
#define HWY_DISABLED_TARGETS (BRAZIER_UNWANTED_SETS | HWY_AVX2 | HWY_AVX3)  // It misaligns them: GCC bug 54412.
#else
#define HWY_DISABLED_TARGETS BRAZIER_UNWANTED_SETS
#endif
#if defined(__EMSCRIPTEN__) || defined(__clang_analyzer__)
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_COMPILE_ALL_ATTAINABLE  // With the scalar one, which the benchmarks compare with.
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/graph/kernels.cpp"
#include <hwy/foreach_target.h>
// These must come after that.
#include "render/cpu/graph/arithmetic-inl.h"
#include "render/cpu/graph/motion-inl.h"
#include "render/cpu/graph/transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::cpu::HWY_NAMESPACE {

// NOLINTNEXTLINE(misc-use-internal-linkage): HWY_EXPORT names it.
const Kernels* kernels() {
    // In the order of Code.
    static constexpr Kernels kAll{.by_code = {add,          subtract,
                                              multiply,     divide,
                                              multiply_add, multiply_subtract,
                                              min,          max,
                                              clamp,        sqrt,
                                              floor,        round,
                                              less,         less_or_equal,
                                              equal,        select,
                                              bits_and,     bits_or,
                                              bits_xor,     integer_subtract,
                                              shift_left,   shift_right,
                                              to_float,     to_integer,
                                              difference,   derive,
                                              random,       cos_sin,
                                              exp2,         log2,
                                              rough_log2,   to_linear,
                                              to_display,   rotate,
                                              piece,        cubic,
                                              coast,        respond,
                                              curl,         pack_halves,
                                              pack_light,   pack_snorms,
                                              to_view,      in_view},
                                  .gather = gather,
                                  .spread = spread,
                                  .scatter = scatter,
                                  .emit = emit,
                                  .arrange = arrange,
                                  .finish_stores = finish_stores,
                                  .find_due = find_due,
                                  .soonest = soonest,
                                  .find_in_view = find_in_view};
    static_assert(kAll.by_code.back() == in_view);
    return &kAll;
}

}  // namespace brazier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::cpu {

HWY_EXPORT(kernels);

const Kernels& best_kernels() { return *HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace brazier::cpu
#endif
