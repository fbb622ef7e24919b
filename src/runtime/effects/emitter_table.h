#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/effects/emitter_instance.h"
#include "runtime/effects/workload.h"

namespace brazier {

/// Numbers the emitter instances, keeps their records in one table in the heap, and sums the work that they make.
class EmitterTable {
public:
    explicit EmitterTable(Heap& heap) : heap_(heap) { grow(); }

    /// Returns the number of a blank one.
    std::uint32_t add();
    void remove(std::uint32_t number);
    /// Sets the most candidates that culling may name for it.
    void set_capacity(EmitterInstance& emitter, double candidates);
    /// Writes its record to the heap.
    void publish(std::uint32_t number);
    void publish_family(const EmitterInstance& root);
    /// Numbers those in use from zero, in their order, and cuts the table down to suit. Returns the new number of each
    /// old one. All must then be published.
    std::vector<std::uint32_t> renumber();

    /// Marks an emitter whose earlier births are no longer what they were.
    void renew(EmitterInstance& emitter) { emitter.edition = ++editions_; }

    /// For a renderer that keeps something for each emitter. From now on it lists changes, and first all that it has.
    void watch();
    [[nodiscard]] bool is_watched() const { return !is_changed_.empty(); }
    void note_change(std::uint32_t number) {
        if (is_watched() && std::exchange(is_changed_[number], 1) == 0) changes_.push_back(number);
    }
    /// Those that have been added, removed or published, or whose plays have. Some may be past the table's end.
    [[nodiscard]] std::span<const std::uint32_t> changes() const { return changes_; }
    void clear_changes();
    /// How often `renumber` has been called.
    [[nodiscard]] std::uint32_t renumberings() const { return renumberings_; }

    /// Calls `visit(emitter)` for one and for all its descendants, parents first.
    template <class Emitter, class Visit>
    void for_family(Emitter& root, const Visit& visit) {
        visit(root);
        for (std::uint32_t next = root.record.first_child; next != 0; next = emitters_[next - 1].record.next_sibling)
            for_family(emitters_[next - 1], visit);
    }

    [[nodiscard]] EmitterInstance& operator[](std::uint32_t number) { return emitters_[number]; }
    [[nodiscard]] const EmitterInstance& operator[](std::uint32_t number) const { return emitters_[number]; }
    [[nodiscard]] const Workload& workload() const { return workload_; }
    /// The table's own, for the heap to move. `note_moved` must follow.
    [[nodiscard]] Block& block() { return table_; }
    void note_moved() { workload_.table = table_.address(); }
    /// The cells of the table that `renumber` would give back.
    [[nodiscard]] std::uint32_t spare_cells() const {
        return table_.cells() - std::min(table_.cells(), fitting_cells());
    }

private:
    void grow();
    void make_room_for_changes();
    [[nodiscard]] std::uint32_t fitting_cells() const;
    [[nodiscard]] Address address(std::uint32_t number) const {
        return table_.address() + (number * kCells<EmitterRecord>);
    }

    Heap& heap_;
    std::vector<EmitterInstance> emitters_;
    std::vector<std::uint32_t> free_;
    Block table_;
    Workload workload_;
    std::vector<std::uint8_t> is_changed_;  ///< Empty unless it is watched.
    std::vector<std::uint32_t> changes_;
    std::uint32_t editions_ = 0, renumberings_ = 0;
};

}  // namespace brazier
