#include "core/deadlines.h"

namespace brazier {

void Deadlines::reserve(std::size_t slots) {
    heap_.reserve(slots);
    place_of_slot_.reserve(slots);
}

void Deadlines::set(std::uint32_t slot, Ticks due) {
    if (slot >= place_of_slot_.size()) place_of_slot_.resize(slot + 1, kAbsent);
    const std::uint32_t place = place_of_slot_[slot];
    const Entry entry{.due = due, .slot = slot};
    if (due < kNever) {
        if (place == kAbsent) heap_.push_back(entry);
        settle(place == kAbsent ? heap_.size() - 1 : place, entry);
    } else if (place != kAbsent) {
        const Entry last = heap_.back();
        heap_.pop_back();
        place_of_slot_[slot] = kAbsent;
        if (place < heap_.size()) settle(place, last);
    }
}

std::optional<std::uint32_t> Deadlines::take_due(Ticks now) {
    if (heap_.empty() || heap_.front().due > now) return std::nullopt;
    const std::uint32_t slot = heap_.front().slot;
    set(slot, kNever);
    return slot;
}

void Deadlines::settle(std::size_t hole, Entry entry) {
    while (hole > 0 && heap_[(hole - 1) / 2].due > entry.due) {
        put(hole, heap_[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (std::size_t child = (2 * hole) + 1; child < heap_.size(); child = (2 * hole) + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1].due < heap_[child].due) ++child;
        if (heap_[child].due >= entry.due) break;
        put(hole, heap_[child]);
        hole = child;
    }
    put(hole, entry);
}

void Deadlines::put(std::size_t place, Entry entry) {
    heap_[place] = entry;
    place_of_slot_[entry.slot] = static_cast<std::uint32_t>(place);
}

}  // namespace brazier
