#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace brazier {

/// A binary heap with at most one key for each slot, which can be changed or removed wherever it lies.
template <class Key, class ComesFirst = std::less<Key>>
class IndexedHeap {
public:
    struct Entry {
        Key key;
        std::uint32_t slot;
    };

    void reserve(std::size_t slots) {
        heap_.reserve(slots);
        place_of_slot_.reserve(slots);
    }

    void set(std::uint32_t slot, const Key& key) {
        if (slot >= place_of_slot_.size()) place_of_slot_.resize(std::size_t{slot} + 1, kAbsent);
        const std::uint32_t place = place_of_slot_[slot];
        const Entry entry{.key = key, .slot = slot};
        if (place == kAbsent) heap_.push_back(entry);
        settle(place == kAbsent ? heap_.size() - 1 : place, entry);
    }

    void erase(std::uint32_t slot) {
        if (!contains(slot)) return;
        const std::uint32_t place = place_of_slot_[slot];
        const Entry last = heap_.back();
        heap_.pop_back();
        place_of_slot_[slot] = kAbsent;
        if (place < heap_.size()) settle(place, last);
    }

    [[nodiscard]] bool contains(std::uint32_t slot) const {
        return slot < place_of_slot_.size() && place_of_slot_[slot] != kAbsent;
    }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] std::size_t size() const { return heap_.size(); }
    /// The first comes first, and the rest are in no order.
    [[nodiscard]] const Entry& operator[](std::size_t place) const { return heap_[place]; }

private:
    static constexpr std::uint32_t kAbsent = ~0U;

    void settle(std::size_t hole, const Entry& entry) {
        const ComesFirst comes_first;
        while (hole > 0 && comes_first(entry.key, heap_[(hole - 1) / 2].key)) {
            put(hole, heap_[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        for (std::size_t child = (2 * hole) + 1; child < heap_.size(); child = (2 * hole) + 1) {
            if (child + 1 < heap_.size() && comes_first(heap_[child + 1].key, heap_[child].key)) ++child;
            if (!comes_first(heap_[child].key, entry.key)) break;
            put(hole, heap_[child]);
            hole = child;
        }
        put(hole, entry);
    }

    void put(std::size_t place, const Entry& entry) {
        heap_[place] = entry;
        place_of_slot_[entry.slot] = static_cast<std::uint32_t>(place);
    }

    std::vector<Entry> heap_;
    std::vector<std::uint32_t> place_of_slot_;
};

}  // namespace brazier
