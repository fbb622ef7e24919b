#pragma once

namespace brazier {

/// Asks for an object's memory ahead of its use, so that the waits for many scattered ones overlap.
template <class T>
void prefetch([[maybe_unused]] const T& object) {
#ifdef __GNUC__
    __builtin_prefetch(&object);
    __builtin_prefetch(reinterpret_cast<const char*>(&object + 1) - 1);
#endif
}

}  // namespace brazier
