#pragma once

#include "runtime/memory/allocator.h"
#include "runtime/memory/backing.h"

namespace brazier {

/// Hands out room for the state of simulated particles. The runtime keeps no copy of that state: a renderer can work
/// all of it out again from their births.
class Pool final : public Allocator {
public:
    static constexpr std::uint32_t kMinCells = 1U << 16U;

    explicit Pool(Backing& backing) : backing_(backing) { restore(); }

    /// For a new renderer: has it make room for what has been handed out.
    void restore();

private:
    void make_room(std::uint64_t end) override;
    void resize(std::uint32_t cells);

    Backing& backing_;
    std::uint32_t cells_ = 0;
};

}  // namespace brazier
