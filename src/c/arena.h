#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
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
        auto* items = reinterpret_cast<T*>(take(words));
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
        used_ = kept_used_ = far_words_ = 0;
        far_.clear();
        return *this;
    }

    /// As `cleared`, but it keeps room for all that it held, so that making as much again allocates nothing.
    Arena& recycled() {
        if (far_words_ > 0) kept_.resize(2 * (kept_.size() + far_words_));
        return cleared();
    }

private:
    using Word = std::array<std::byte, 8>;

    Word* take(std::size_t words) {
        if (words <= near_.size() - used_) return near_.data() + std::exchange(used_, used_ + words);
        if (words <= kept_.size() - kept_used_) return kept_.data() + std::exchange(kept_used_, kept_used_ + words);
        far_words_ += words;
        return far_.emplace_back(new Word[words]).get();
    }

    alignas(sizeof(Word)) std::array<Word, 16> near_{};
    std::size_t used_ = 0, kept_used_ = 0, far_words_ = 0;
    std::vector<Word> kept_;
    std::vector<std::unique_ptr<Word[]>> far_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace brazier::c
