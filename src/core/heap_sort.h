#pragma once

#include <algorithm>
#include <functional>

namespace brazier {

/// For a list that is short or seldom sorted. It is slower than std::sort, but each use of that adds a kilobyte to a
/// download.
template <class Items, class Key = std::identity>
void heap_sort(Items& items, Key key = {}) {
    std::ranges::make_heap(items, {}, key);
    std::ranges::sort_heap(items, {}, key);
}

}  // namespace brazier
