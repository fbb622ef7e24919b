#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/interface.h"

namespace brazier {

class Block;

/// Hands out runs of a buffer's cells, and takes them back, in constant time. Cell zero never is handed out.
/// Free runs join their neighbours, and are kept in bins by length, as in TLSF (Masmano and others, 2004).
class Allocator : public Interface {
public:
    Allocator();

    /// The end of the last run that is in use or waits to be reused.
    [[nodiscard]] std::uint32_t top() const { return runs_[last_].address + runs_[last_].cells; }
    /// The cells of all blocks.
    [[nodiscard]] std::uint32_t used() const { return used_; }

    /// Joins the short runs that wait to be reused with their neighbours, which may lower the top.
    void merge_free_runs();
    /// Moves a block down over the free cells before it, if there are any. It does not move the contents.
    void slide_down(Block& block);
    /// The longest block that could be had below `end`, once `dropped` has gone. It may fall short by an eighth.
    [[nodiscard]] std::uint32_t longest_run(const Block& dropped, std::uint32_t end);

private:
    friend class Block;

    /// Up to kMaxWaiting runs of up to this length wait unjoined for a block of the same length, which is quicker.
    static constexpr std::uint32_t kLongestShortRun = 16, kMaxWaiting = 8192;
    static constexpr std::uint32_t kBins = 256;

    /// Runs name each other by number. Run zero is cell zero, and stands for none.
    struct Run {
        std::uint32_t address = 0, cells = 0;
        std::uint32_t below = 0, above = 0;    ///< Its neighbours in the buffer.
        std::uint32_t previous = 0, next = 0;  ///< In its bin. `next` also links the waiting runs, and the unused.
        bool is_free = false;
    };

    /// For the cells below `end`. Throws OverLimit or OutOfMemory.
    virtual void make_room(std::uint64_t end) = 0;

    [[nodiscard]] std::uint32_t allocate(std::uint32_t cells);
    void release(std::uint32_t run);
    /// Zero if no free run is long enough.
    [[nodiscard]] std::uint32_t find_free(std::uint32_t cells) const;
    [[nodiscard]] std::uint32_t take(std::uint32_t cells);
    void make_free(std::uint32_t run);
    std::uint32_t insert_above(std::uint32_t below, std::uint32_t cells);
    void erase(std::uint32_t run);
    void add_to_bin(std::uint32_t run);
    void remove_from_bin(std::uint32_t run);

    std::vector<Run> runs_;
    std::uint32_t last_ = 0, first_unused_ = 0;
    std::uint32_t used_ = 0;
    std::array<std::uint32_t, kBins> bins_{};
    std::array<std::uint64_t, kBins / 64> filled_bins_{};
    std::array<std::uint32_t, kLongestShortRun + 1> waiting_{};  ///< By length.
    std::uint32_t waiting_count_ = 0;
};

/// Cells that go back to their allocator when this is dropped.
class Block {
public:
    Block() = default;
    /// The contents are whatever was there. Throws OverLimit or OutOfMemory.
    Block(Allocator& allocator, std::uint32_t cells)
        : allocator_(&allocator), run_(allocator.allocate(cells)), address_(allocator.runs_[run_].address) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    Block(Block&& other) noexcept { swap(other); }
    Block& operator=(Block&& other) noexcept {
        Block(std::move(other)).swap(*this);
        return *this;
    }
    ~Block() {
        if (run_ != 0) allocator_->release(run_);
    }

    /// Zero if it is empty.
    [[nodiscard]] std::uint32_t address() const { return address_; }
    [[nodiscard]] std::uint32_t cells() const { return run_ != 0 ? allocator_->runs_[run_].cells : 0; }

private:
    friend class Allocator;

    void swap(Block& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(run_, other.run_);
        std::swap(address_, other.address_);
    }

    Allocator* allocator_ = nullptr;
    std::uint32_t run_ = 0, address_ = 0;
};

}  // namespace brazier
