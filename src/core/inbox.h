#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace brazier {

/// A queue that reading drains. It is bounded for a reader who never comes, and counts what it leaves out.
template <class Item, std::size_t Kept = 1U << 16U>
class Inbox {
public:
    /// So many can always wait unread, besides those of the latest update.
    static constexpr std::size_t kKept = Kept;

    void reserve(std::size_t count) { items_.reserve(count); }

    /// Forgets what has been read, and drops the oldest of the rest until `kept` are left.
    void begin_update(std::size_t kept = kKept) {
        dropped_ -= std::exchange(dropped_when_read_, 0);
        if (const std::size_t unread = items_.size() - first_unread_; unread > kept) {
            count_dropped(unread - kept);
            first_unread_ += unread - kept;
        }
        if (2 * first_unread_ < items_.size()) return;  // So that no item is moved more than once.
        items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_unread_, 0)));
    }

    void add(const Item& item) {
        // With room for all that may wait, a game that never reads does not allocate either.
        if (items_.size() == items_.capacity()) items_.reserve(std::max(3 * kKept, 2 * items_.size()));
        items_.push_back(item);
    }
    /// For items that never got here.
    void count_dropped(std::uint64_t count) { dropped_ += count; }

    /// All that is unread, oldest first. Valid until the next `begin_update` or `add`.
    std::span<const Item> read() {
        dropped_when_read_ = dropped_;
        return std::span(items_).subspan(std::exchange(first_unread_, items_.size()));
    }

    /// It adds up until the first update after a read.
    [[nodiscard]] std::uint32_t dropped() const {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(dropped_, UINT32_MAX));
    }

private:
    std::vector<Item> items_;
    std::size_t first_unread_ = 0;
    std::uint64_t dropped_ = 0, dropped_when_read_ = 0;
};

}  // namespace brazier
