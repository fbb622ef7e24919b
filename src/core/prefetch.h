#pragma once

#include <cstddef>

namespace brazier {

/// Asks for an object's memory ahead of its use, so that the waits for many scattered ones overlap.
template <class T>
void prefetch([[maybe_unused]] const T& object) {
#ifdef __GNUC__
    constexpr std::size_t kLineBytes = 64;
    for (std::size_t at = 0; at < sizeof(T); at += kLineBytes)
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + at);
    __builtin_prefetch(reinterpret_cast<const char*>(&object + 1) - 1);
#endif
}

}  // namespace brazier
