#pragma once

#include <limits>

#include "core/slot_map.h"
#include "runtime/effects/emitter_instances.h"
#include "runtime/effects/play_state.h"

namespace brazier {

/// Shares a full budget between plays: those that matter least give way, and get their particles back later.
class BudgetArbiter {
public:
    BudgetArbiter(const SlotMap<PlayState>& plays, EmitterInstances& emitters, const Heap& heap);

    void set_focus(std::optional<vec3> focus) { focus_ = focus; }
    /// Thins plays that matter less, until a new one has all that it asked for or none is left.
    void make_room(const PlayState& asker, Ticks now);
    /// A play has ended, so there may be room for those that were thinned.
    void note_freed() { budget_freed_ = true; }
    void restore_thinned(Ticks now);

    /// Makes a play give up its whole share.
    void surrender(const PlayState& play);
    /// Lets a play take what it needs of the budgets as they are now.
    void ask_again(const PlayState& play, Ticks now);

private:
    [[nodiscard]] std::uint64_t shortfall(const PlayState& play) const;
    [[nodiscard]] bool competes(const PlayState& holder, const PlayState& asker) const;
    /// Zero if none matters less and holds what `asker` lacks.
    [[nodiscard]] std::uint64_t least_important(const PlayState& asker) const;

    const SlotMap<PlayState>& plays_;
    EmitterInstances& emitters_;
    const Heap& heap_;
    std::vector<std::uint64_t> thinned_;
    std::optional<vec3> focus_;
    int lowest_priority_ = std::numeric_limits<int>::max();
    bool budget_freed_ = false;
};

}  // namespace brazier
