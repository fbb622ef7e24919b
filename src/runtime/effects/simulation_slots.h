#pragma once

#include "runtime/effects/emitter_table.h"
#include "runtime/memory/pool.h"

namespace brazier {

/// Gives simulated emitters, and the sub-emitters that their particles begin, their slots in the pool.
class SimulationSlots {
public:
    SimulationSlots(EmitterTable& emitters, Pool& pool, Budgets& budgets)
        : emitters_(emitters), pool_(pool), budgets_(budgets) {}

    /// Gives an emitter that has no parent a slot for each of its candidates, and then sees to its sub-emitters.
    void fit(EmitterInstance& emitter);

private:
    void fit_children(const EmitterInstance& parent);
    /// With no room, the emitter gives birth to nothing and reports the shortfall.
    bool take_pool(EmitterInstance& emitter, std::uint64_t cells);

    EmitterTable& emitters_;
    Pool& pool_;
    Budgets& budgets_;
    std::uint32_t epochs_ = 0;
};

}  // namespace brazier
