#pragma once

#include "runtime/effects/particle_events.h"
#include "runtime/effects/plays.h"
#include "runtime/effects/recent_events.h"

namespace brazier {

/// The loaded effects, their plays and the budgets that those share. Numbers have been checked; a stale `Effect`
/// throws StaleHandle.
class EffectRuntime {
public:
    /// All must outlive it.
    struct Stores {
        Heap& heap;
        Pool& pool;
        Atlas& atlas;
    };

    EffectRuntime(const Stores& stores, const UserFunctions& functions, Budgets budgets);

    Effect add(CompiledEffect compiled);
    /// Its plays go on from the same instant, in the new form. If it throws, the old form stays.
    void replace(Effect effect, CompiledEffect compiled);
    /// Stops its plays.
    void remove(Effect effect);
    [[nodiscard]] bool contains(Effect effect) const { return effects_.find(effect.id) != nullptr; }
    [[nodiscard]] const LoadedEffect& at(Effect effect) const;

    /// Starts a play as `World::play` does, and then stops `replaced` if that is running. The rotation has unit
    /// length. `surface` is what `options.surface` names.
    Play play(Effect effect, const PlayOptions& options, std::span<const Parameter> parameters,
              std::shared_ptr<const Block> surface, Play replaced);
    // For these four, the play is running.
    /// The effect is loaded. If it throws, the play is as it was.
    void set_effect(Play play, Effect effect);
    void set(Play play, const Parameter& parameter);
    void seek(Play play, double seconds);
    void stop(Play play, Stop how);
    /// Forgets their event keys too.
    void stop_all(Stop how);

    /// Moves each play whose lives have outgrown its form to one with a later horizon. Call it as time goes on.
    void let_lives_grow();

    /// As `Plays::compact_heap`, with the records of the effects too.
    void compact_heap(std::vector<Block*> others);

    [[nodiscard]] Plays& plays() { return plays_; }
    [[nodiscard]] ParticleEvents& events() { return events_; }
    [[nodiscard]] const Budgets& budgets() const { return budgets_; }

private:
    [[nodiscard]] std::unique_ptr<LoadedEffect> load(CompiledEffect compiled);
    /// `least` if it is right for these values, or else a form of `usual` with a wider envelope. Throws BadArgument if
    /// they take the effect past a limit.
    const LoadedEffect& form_for(LoadedEffect& usual, const LoadedEffect* least, const ParameterValues& values,
                                 Ticks clock = 0);
    /// Undoes a `rebind` that failed, or else stops the play.
    void go_back(std::uint64_t play, const LoadedEffect& form, const ParameterValues& values);

    Stores stores_;
    const UserFunctions& functions_;
    Budgets budgets_;
    SlotMap<std::unique_ptr<LoadedEffect>> effects_;
    Plays plays_;
    ParticleEvents events_{plays_};
    RecentEvents recent_events_;
    std::uint32_t next_seed_ = 0;
};

}  // namespace brazier
