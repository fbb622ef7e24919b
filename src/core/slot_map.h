#pragma once

#include <cstdint>
#include <vector>

namespace brazier {

/// Objects behind ids of (generation, slot). An id is never zero, and never names a later object.
template <class T>
class SlotMap {
public:
    void reserve(std::size_t count) {
        slots_.reserve(count);
        free_.reserve(count);
    }

    /// Invalidates pointers into the map.
    std::uint64_t acquire() {
        if (free_.empty()) {
            slots_.emplace_back();
            free_.reserve(slots_.capacity());
            free_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        ++slots_[slot].generation;
        ++size_;
        return id_at(slot);
    }

    void release(std::uint64_t id) {
        const std::uint32_t slot = slot_of(id);
        slots_[slot].value = T{};
        const bool worn_out = ++slots_[slot].generation == 0;
        if (!worn_out) free_.push_back(slot);
        --size_;
    }

    [[nodiscard]] T* find(std::uint64_t id) { return live(id) ? &slots_[slot_of(id)].value : nullptr; }
    [[nodiscard]] const T* find(std::uint64_t id) const { return live(id) ? &slots_[slot_of(id)].value : nullptr; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    /// One more than the highest slot that was ever used.
    [[nodiscard]] std::uint32_t slots() const { return static_cast<std::uint32_t>(slots_.size()); }
    [[nodiscard]] bool in_use(std::uint32_t slot) const { return slots_[slot].generation % 2 == 1; }
    [[nodiscard]] T& operator[](std::uint32_t slot) { return slots_[slot].value; }
    [[nodiscard]] const T& operator[](std::uint32_t slot) const { return slots_[slot].value; }
    [[nodiscard]] static std::uint32_t slot_of(std::uint64_t id) { return static_cast<std::uint32_t>(id); }
    [[nodiscard]] std::uint64_t id_at(std::uint32_t slot) const {
        return (std::uint64_t{slots_[slot].generation} << 32U) | slot;
    }

    [[nodiscard]] std::vector<std::uint64_t> ids() const {
        std::vector<std::uint64_t> result;
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
            if (in_use(slot)) result.push_back(id_at(slot));
        }
        return result;
    }

private:
    struct Slot {
        T value{};
        std::uint32_t generation = 0;  // Odd while in use.
    };

    [[nodiscard]] bool live(std::uint64_t id) const {
        const std::uint32_t slot = slot_of(id);
        return slot < slots_.size() && id_at(slot) == id && in_use(slot);
    }

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    std::uint32_t size_ = 0;
};

}  // namespace brazier
