#pragma once

#include "core/deadlines.h"
#include "runtime/effects/budget_arbiter.h"
#include "runtime/effects/cue_schedule.h"
#include "runtime/effects/priorities.h"

namespace brazier {

/// Every running play. While room is plentiful, only a call that names one, a move, or its end does any work on it.
/// Arguments have been checked, and ids are live.
class Plays {
public:
    Plays(Heap& heap, Pool& pool, Budgets& budgets);

    /// Empty if there are none.
    [[nodiscard]] Block store_places(std::span<const Vec3> places);
    std::uint64_t start(PlaySetup setup, const ParameterValues& parameters, Ticks clock);
    /// Gives a play another effect, from the same instant. What it has left along its way stays.
    void rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters);
    /// As `start`, with the budget of `old`, which it then stops. If it throws, `old` goes on.
    std::uint64_t replace(std::uint64_t old, PlaySetup setup, const ParameterValues& parameters, Ticks clock);
    void stop(std::uint64_t id);
    void stop_gently(std::uint64_t id);
    void suspend(std::uint64_t id);
    void fade_out(std::uint64_t id, Ticks span);
    void hide(std::uint64_t id, bool hidden);
    void set_layers(std::uint64_t id, std::uint32_t layers);
    void set_order(std::uint64_t id, int order);
    /// For a play that has been bound to a form of this effect.
    void note_effect(std::uint64_t id, Effect effect) { plays_.find(id)->setup.effect = effect; }
    /// It may be EmitterInstance::kNone.
    [[nodiscard]] std::uint32_t first_emitter(std::uint64_t id) const { return plays_.find(id)->first_emitter; }
    void move(std::uint64_t id, const Pose& pose);
    void teleport(std::uint64_t id, const Pose& pose);
    void set_parameters(std::uint64_t id, const ParameterValues& parameters);
    /// Throws BadArgument unless its surface has joints, and no more than these.
    void set_joints(std::uint64_t id, std::span<const float> matrices);
    void set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused);
    void seek(std::uint64_t id, Ticks clock);
    void set_focus(std::optional<vec3> focus) { arbiter_.set_focus(focus); }
    /// Throws OverLimit.
    void set_budget(std::string_view group, std::uint32_t particles) { arbiter_.set_limit(group, particles, now_); }

    /// Goes on to `now`, in an update that lasts until `end`. Each move is spread over the whole update.
    void advance(Ticks now, Ticks end);
    /// Call after each `advance`. It sends their cues first.
    void end_those_over();
    /// A play whose lives have grown as far as its effect has room for. It comes again only after `rebind` or a change
    /// of pace.
    [[nodiscard]] std::optional<std::uint64_t> take_outgrown();
    /// Keeps it from `take_outgrown`.
    void hold_lives(std::uint64_t id) { horizons_.set(SlotMap<PlayState>::slot_of(id), kNever); }

    /// Moves all that the plays have in the heap, and these other blocks, down over its free cells. The others may
    /// include those of loaded streams.
    void compact_heap(std::vector<Block*> others);
    /// As `SimulationSlots::compact`.
    void compact_pool(std::uint32_t end) { emitters_.shares().slots().compact(end); }
    [[nodiscard]] bool waits_for_memory() const { return arbiter_.waits_for_memory(); }
    [[nodiscard]] std::vector<BudgetReport> report_budgets() const { return arbiter_.report(now_); }

    /// Whether the effect of any play reports events.
    [[nodiscard]] bool any_reports() const { return reporters_ > 0; }
    /// The highest speed of any that does, or 1 if that is more.
    [[nodiscard]] float fastest_reporter();
    /// About how many events the plays have had to report since a time of the world's.
    [[nodiscard]] double estimate_events(Ticks since) const;

    [[nodiscard]] bool running(std::uint64_t id) const { return plays_.find(id) != nullptr; }
    [[nodiscard]] bool finished(std::uint64_t id) const;
    [[nodiscard]] const PlaySetup& setup(std::uint64_t id) const { return plays_.find(id)->setup; }
    [[nodiscard]] ParameterValues parameters(std::uint64_t id) const {
        return plays_.find(id)->parameter_values(heap_);
    }
    [[nodiscard]] Ticks clock(std::uint64_t id) const { return plays_.find(id)->clock(now_); }
    [[nodiscard]] PlayReport report(std::uint64_t id) const;
    [[nodiscard]] std::vector<std::uint64_t> ids() const { return plays_.ids(); }
    [[nodiscard]] std::uint32_t size() const { return plays_.size(); }
    [[nodiscard]] const EmitterTable& emitters() const { return emitters_.table(); }
    [[nodiscard]] EmitterTable& emitters() { return emitters_.table(); }
    [[nodiscard]] CueInbox& cues() { return cues_.inbox(); }
    [[nodiscard]] const Priorities& priorities() const { return priorities_; }
    [[nodiscard]] Ticks now() const { return now_; }

private:
    void add_emitters(std::uint64_t id, PlayState& play);
    void remove_emitters(std::uint64_t id, PlayState& play);
    void restart(std::uint64_t id, PlayState& play, const ParameterValues& parameters, Ticks clock);
    void stop_births(std::uint64_t id, PlayState& play);
    void remember_parameters(PlayState& play, const ParameterValues& parameters, Ticks clock);
    void travel(PlayState& play, const Pose& to, Ticks start, Ticks end);
    /// Gives a new emitter the births that its like had in the effect's old form, or else those of the play's path.
    void resume(const PlayState& play, std::uint32_t emitter, std::span<PastBirths> past,
                const ParameterValues& parameters);
    void review(std::uint64_t id) { arbiter_.review(SlotMap<PlayState>::slot_of(id), now_); }
    void schedule_end(std::uint64_t id, const PlayState& play);
    void change_pace(PlayState& play, float speed, bool paused) const;
    // These keep `fastest_reporter_`. Call the second before a play's pace or effect changes.
    void note_speed(const PlayState& play);
    void forget_speed(const PlayState& play);
    void publish(const PlayState& play);

    Heap& heap_;
    EmitterInstances emitters_;
    SlotMap<PlayState> plays_;
    BudgetArbiter arbiter_;
    Deadlines ends_, horizons_;
    CueSchedule cues_;
    Priorities priorities_;
    std::vector<std::uint64_t> moving_;
    std::vector<std::uint32_t> by_stream_;  ///< The emitters of the play that is being set up.
    Ticks now_ = 0;
    std::uint32_t reporters_ = 0;
    float fastest_reporter_ = 1;
    bool fastest_is_stale_ = false;
};

}  // namespace brazier
