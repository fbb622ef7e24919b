#pragma once

#include <vector>

#include "runtime/effects/emitter_table.h"
#include "runtime/memory/pool.h"

namespace brazier {

/// Gives a simulated emitter with no parent one block of the pool, for its own slots and those of its descendants.
/// Each record's `pool_slots` says how many that emitter needs.
class SimulationSlots {
public:
    SimulationSlots(EmitterTable& emitters, Pool& pool) : emitters_(emitters), pool_(pool) {}

    /// The cells of an emitter's own slots and rings.
    [[nodiscard]] static std::uint64_t cells_of(const EmitterInstance& emitter);

    /// Lays them out, unless they are laid out so already. Their states are then worked out afresh. Returns false if
    /// there is no memory for them. It publishes nothing.
    [[nodiscard]] bool place(EmitterInstance& root);
    /// Moves down the blocks that reach past `end`, over the free cells below them.
    void compact(std::uint32_t end);

    [[nodiscard]] Pool& pool() { return pool_; }

private:
    void lay_out(EmitterInstance& root);

    EmitterTable& emitters_;
    Pool& pool_;
    std::uint32_t epochs_ = 0;
};

}  // namespace brazier
