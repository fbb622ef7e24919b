#include "host_memory.h"

#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

thread_local std::uint64_t allocated = 0;
std::atomic<std::uint64_t> allocated_anywhere = 0;

void* counted(void* memory) {
    ++allocated;
    allocated_anywhere.fetch_add(1, std::memory_order_relaxed);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

void* operator new(std::size_t bytes) { return counted(std::malloc(bytes > 0 ? bytes : 1)); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

#ifndef _WIN32  // It has no aligned_alloc.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, ((bytes / unit) + 1) * unit));
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
#endif

namespace cli {

std::uint64_t allocations() { return allocated; }

std::uint64_t allocations_on_all_threads() { return allocated_anywhere; }

std::optional<std::uint64_t> heap_bytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return std::nullopt;
#endif
}

}  // namespace cli
