#include "host_memory.h"

#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

thread_local std::uint64_t allocated = 0;

}  // namespace

void* operator new(std::size_t bytes) {
    ++allocated;
    if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace cli {

std::uint64_t allocations() { return allocated; }

std::optional<std::uint64_t> heap_bytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return std::nullopt;
#endif
}

}  // namespace cli
