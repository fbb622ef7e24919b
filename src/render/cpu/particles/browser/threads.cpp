#include "render/cpu/particles/threads.h"

namespace brazier::cpu {

struct Threads::Pool {};

Threads::Threads() = default;
Threads::~Threads() = default;

std::uint32_t Threads::cores() { return 1; }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): natively it has a pool.
void Threads::run(std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
    for (std::uint32_t number = 0; number < count; ++number) job(number);
}

}  // namespace brazier::cpu
