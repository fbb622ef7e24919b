#pragma once

#include "core/ticks.h"
#include "runtime/memory/allocator.h"
#include "runtime/memory/backing.h"

namespace brazier {

/// Hands out room for the state of simulated particles. The runtime keeps no copy of that state: a renderer can work
/// all of it out again from their births. Running short is no error, so only `restore` throws.
class Pool final : public Allocator {
public:
    /// From cell one on, this many are the renderer's, for state of its own.
    static constexpr std::uint32_t kRenderersCells = 37U << 10U;
    static constexpr std::uint32_t kMinCells = 1U << 16U;

    explicit Pool(Backing& backing);

    /// Gives a block another length. If there is no memory for that, it returns false, and the block may be empty.
    [[nodiscard]] bool reallocate(Block& block, std::uint64_t cells);
    /// The most cells that a block should settle for, if it cannot have all that it wants. That leaves memory for
    /// drawing its particles. It is less after each failure of `reallocate` that it did not foresee.
    [[nodiscard]] std::uint32_t room_for(const Block& block);

    /// Gives up the cells from `end` on, or from the top if that is higher.
    void shrink(std::uint32_t end);
    /// Call it in each update. From time to time it forgets that memory was refused, so as to ask again.
    void advance();
    /// For a new renderer: has it make room for what has been handed out.
    void restore();

    [[nodiscard]] std::uint32_t cells() const { return cells_; }
    /// Whether three quarters of all that it could hold are in use.
    [[nodiscard]] bool crowded() const { return used() > limit_ / 4 * 3; }
    /// Whether a block has ever been refused.
    [[nodiscard]] bool has_run_short() const { return has_run_short_; }

private:
    void make_room(std::uint64_t end) override;
    /// The most cells that it could have, if it took one part in `parts` of the memory that is left.
    [[nodiscard]] std::uint32_t ceiling(std::uint32_t parts) const;
    void resize(std::uint32_t cells);

    Backing& backing_;
    std::uint32_t cells_ = 0;
    std::uint32_t limit_ = 0;  ///< The store's, or less for a while after the renderer has refused memory.
    std::uint32_t updates_ = 0;
    bool has_run_short_ = false;
    Block renderers_;
};

}  // namespace brazier
