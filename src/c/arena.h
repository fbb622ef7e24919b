#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace brazier::c {

/// What converted values point to. A little costs no allocation.
class Arena {
public:
    template <class T>
    std::span<T> make(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= sizeof(Word));
        if (count == 0) return {};
        const std::size_t words = ((count * sizeof(T)) + sizeof(Word) - 1) / sizeof(Word);
        const bool fits = words <= near_.size() - used_;
        auto* items = reinterpret_cast<T*>(fits ? near_.data() + used_ : far_.emplace_back(new Word[words]).get());
        used_ += fits ? words : 0;
        std::uninitialized_value_construct_n(items, count);
        return {items, count};
    }

    /// Leaves all that it has made to the caller, who gives each array to `free`. It must have been made `for_keeps`.
    void hand_over() {
        for (auto& block : far_) static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value)
    }

    static Arena for_keeps() {
        Arena arena;
        arena.used_ = arena.near_.size();
        return arena;
    }

    static void free(const void* items) { delete[] static_cast<const Word*>(items); }

    Arena& cleared() {
        used_ = 0;
        far_.clear();
        return *this;
    }

private:
    using Word = std::array<std::byte, 8>;

    alignas(sizeof(Word)) std::array<Word, 16> near_{};
    std::size_t used_ = 0;
    std::vector<std::unique_ptr<Word[]>> far_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace brazier::c
