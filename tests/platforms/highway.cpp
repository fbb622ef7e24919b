// Stands in for Highway's compiled part in a cross-build. Its instruction sets are all in its headers.
#include <hwy/targets.h>

#include <cstdio>
#include <cstdlib>

namespace hwy {
namespace {

std::int64_t disabled = 0;

}  // namespace

std::int64_t SupportedTargets() {
#if HWY_ARCH_ARM
    constexpr std::int64_t kSets = HWY_NEON_WITHOUT_AES;
#else
    constexpr std::int64_t kSets = HWY_SSE4 | HWY_SSE2;
#endif
    return (kSets | HWY_EMU128 | HWY_SCALAR) & ~disabled;
}

void DisableTargets(std::int64_t targets) {
    disabled = targets;
    GetChosenTarget().DeInit();
}

ChosenTarget& GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

void Abort(const char* file, int line, const char* format, ...) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, format);
    std::abort();
}

}  // namespace hwy
