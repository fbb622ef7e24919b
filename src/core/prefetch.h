#pragma once

#include <cstddef>

namespace brazier {

/// Asks for memory ahead of its use, so that the waits for many scattered pieces overlap.
inline void prefetch_bytes([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) && !defined(__EMSCRIPTEN__)
    constexpr std::size_t kLineBytes = 64;
    for (std::size_t at = 0; at < bytes; at += kLineBytes) __builtin_prefetch(static_cast<const char*>(first) + at);
#endif
}

template <class T>
void prefetch(const T& object) {
    prefetch_bytes(&object, sizeof(T));
    prefetch_bytes(reinterpret_cast<const char*>(&object + 1) - 1, 1);
}

}  // namespace brazier
