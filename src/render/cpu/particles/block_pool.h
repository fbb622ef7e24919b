#pragma once

#include <atomic>
#include <memory>

#include "render/cpu/graph/kernels.h"

namespace brazier::cpu {

/// Lends out blocks of words, and keeps those that come back for the next who asks. Any thread may use it.
class BlockPool {
public:
    struct Return {
        BlockPool* pool;
        std::uint32_t size_class;

        void operator()(Word* words) const { pool->take_back(words, size_class); }
    };
    using Block = std::unique_ptr<Word, Return>;

    BlockPool() = default;
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;
    BlockPool(BlockPool&&) = delete;
    BlockPool& operator=(BlockPool&&) = delete;
    /// All blocks must have come back.
    ~BlockPool();

    /// It has at least so many words, and a vector more that may be read.
    [[nodiscard]] Block lend(std::uint64_t words);
    [[nodiscard]] static std::uint64_t words_in(const Block& block) { return words_in(block.get_deleter().size_class); }
    /// Frees the blocks that nobody has needed since the last call. No other thread may be using the pool.
    void trim();

private:
    /// A spare block begins with a pointer to the next.
    struct Shelf {
        void* first = nullptr;
        std::size_t count = 0, fewest = 0;
    };

    static std::uint64_t words_in(std::uint32_t size_class);
    void take_back(Word* words, std::uint32_t size_class);
    static void* pop(Shelf& shelf);

    std::array<Shelf, 128> shelves_{};
    std::atomic_flag is_busy_;
};

}  // namespace brazier::cpu
