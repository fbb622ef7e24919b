#include "runtime/effects/simulation_slots.h"

#include <algorithm>

#include "core/hash.h"
#include "core/heap_sort.h"

namespace brazier {

std::uint64_t SimulationSlots::cells_of(const EmitterInstance& emitter) {
    const EmitterRecord& record = emitter.record;
    const std::uint64_t parents = emitter.is_root() ? std::uint64_t{record.pool_slots} * record.place_count
                                                    : record.pool_slots / emitter.loaded->per_parent();
    return parents * emitter.loaded->own_cells();
}

bool SimulationSlots::place(EmitterInstance& root) {
    std::uint64_t cells = 0;
    bool is_laid_out = root.record.epoch != 0 && root.record.slots == root.placed_count;
    emitters_.for_family(root, [&](const EmitterInstance& emitter) {
        cells += cells_of(emitter);
        is_laid_out = is_laid_out && emitter.record.pool_slots == emitter.placed_slots;
    });
    if (is_laid_out && cells == root.pool.cells()) return true;
    if (!pool_.reallocate(root.pool, cells)) return false;
    lay_out(root);
    return true;
}

void SimulationSlots::lay_out(EmitterInstance& root) {
    const std::uint32_t epoch = scramble(++epochs_) | 1U;
    Address next = root.pool.address();
    root.placed_count = root.record.slots;
    emitters_.for_family(root, [&](EmitterInstance& emitter) {
        emitter.record.pool = next;
        emitter.record.epoch = epoch;
        emitter.placed_slots = emitter.record.pool_slots;
        next += static_cast<std::uint32_t>(cells_of(emitter));
    });
}

void SimulationSlots::compact(std::uint32_t end) {
    std::vector<EmitterInstance*> roots;
    for (std::uint32_t number = 0; number < emitters_.workload().emitters; ++number) {
        const Block& block = emitters_[number].pool;
        if (block.address() + block.cells() > end) roots.push_back(&emitters_[number]);
    }
    heap_sort(roots, [](const EmitterInstance* root) { return root->pool.address(); });
    pool_.merge_free_runs();
    for (EmitterInstance* root : roots) {
        pool_.slide_down(root->pool);
        if (root->pool.address() == root->record.pool) continue;
        lay_out(*root);
        emitters_.publish_family(*root);
    }
}

}  // namespace brazier
