// Counts operator new. wgpu-native and the drivers allocate with malloc, so this sees only our code.
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {
thread_local std::uint64_t calls = 0;
}

namespace brazier::test {
std::uint64_t allocations() { return calls; }  // NOLINT(misc-use-internal-linkage): support.h declares it.
}  // namespace brazier::test

void* operator new(std::size_t size) {
    ++calls;
    if (void* block = std::malloc(size == 0 ? 1 : size)) return block;
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
