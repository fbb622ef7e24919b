#include "render/cpu/particles/block_pool.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace brazier::cpu {
namespace {

constexpr std::align_val_t kLine{64};

/// It is held for a few instructions, and a browser's build has no mutex.
class SpinLock {
public:
    explicit SpinLock(std::atomic_flag& flag) : flag_(flag) {
        while (flag.test_and_set(std::memory_order_acquire)) {}
    }
    SpinLock(const SpinLock&) = delete;
    SpinLock& operator=(const SpinLock&) = delete;
    SpinLock(SpinLock&&) = delete;
    SpinLock& operator=(SpinLock&&) = delete;
    ~SpinLock() { flag_.clear(std::memory_order_release); }

private:
    std::atomic_flag& flag_;
};

}  // namespace

BlockPool::~BlockPool() {
    for (Shelf& shelf : shelves_) shelf.fewest = shelf.count;
    trim();
}

/// Four sizes for each doubling.
std::uint64_t BlockPool::words_in(std::uint32_t size_class) {
    return std::uint64_t{4 + (size_class % 4)} << (3 + (size_class / 4));
}

void* BlockPool::pop(Shelf& shelf) {
    void* const block = shelf.first;
    if (block == nullptr) return nullptr;
    std::memcpy(static_cast<void*>(&shelf.first), block, sizeof block);
    shelf.fewest = std::min(shelf.fewest, --shelf.count);
    return block;
}

BlockPool::Block BlockPool::lend(std::uint64_t words) {
    if (words > std::min<std::uint64_t>(words_in(127), PTRDIFF_MAX / 8)) throw std::bad_alloc();
    std::uint32_t size_class = 0;
    while (words_in(size_class) < words) ++size_class;
    void* block = nullptr;
    {
        const SpinLock lock(is_busy_);
        block = pop(shelves_[size_class]);
    }
    if (block == nullptr)
        block = ::operator new(static_cast<std::size_t>(words_in(size_class) + kVectorLanes) * sizeof(Word), kLine);
    return {static_cast<Word*>(block), {.pool = this, .size_class = size_class}};
}

void BlockPool::take_back(Word* words, std::uint32_t size_class) {
    const SpinLock lock(is_busy_);
    Shelf& shelf = shelves_[size_class];
    std::memcpy(words, static_cast<const void*>(&shelf.first), sizeof shelf.first);
    shelf.first = words;
    ++shelf.count;
}

void BlockPool::trim() {
    for (Shelf& shelf : shelves_) {
        for (std::size_t idle = shelf.fewest; idle > 0; --idle) ::operator delete(pop(shelf), kLine);
        shelf.fewest = shelf.count;
    }
}

}  // namespace brazier::cpu
