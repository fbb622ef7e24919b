#pragma once

#include <limits>

#include "core/deadlines.h"
#include "core/slot_map.h"
#include "particles/loaded_effect.h"
#include "particles/path.h"

namespace brazier {

/// Every running play. Only a call that names one, a move, or its end does any work on it.
/// Arguments have been checked, and ids are live.
class Plays {
public:
    struct Setup {
        Effect effect;
        const LoadedEffect* loaded = nullptr;
        std::shared_ptr<const gpu::Block> surface;
        gpu::Block places;  ///< From `store_places`.
        Pose pose;
        std::uint32_t seed = 0;
        float speed = 1;
        bool keep = false;
        int priority = 0;
    };

    Plays(gpu::Heap& heap, Pool& pool, Budgets& budgets);

    /// Empty if there are none.
    [[nodiscard]] gpu::Block store_places(std::span<const Vec3> places);
    std::uint64_t start(Setup setup, const ParameterValues& parameters, Ticks clock);
    /// Gives a play another effect, from the same instant.
    void rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters);
    /// As `start`, with the budget of `old`, which it then stops. If it throws, `old` goes on.
    std::uint64_t replace(std::uint64_t old, Setup setup, const ParameterValues& parameters, Ticks clock);
    void stop(std::uint64_t id);
    void stop_gently(std::uint64_t id);
    void move(std::uint64_t id, const Pose& pose);
    void teleport(std::uint64_t id, const Pose& pose);
    void set_parameters(std::uint64_t id, const ParameterValues& parameters);
    void set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused);
    void seek(std::uint64_t id, Ticks clock);
    void set_focus(std::optional<vec3> focus) { focus_ = focus; }

    /// Carries out the moves since the last call, and ends the plays that are over by `now`.
    void advance(Ticks now);

    [[nodiscard]] bool running(std::uint64_t id) const { return plays_.find(id) != nullptr; }
    [[nodiscard]] bool finished(std::uint64_t id) const;
    [[nodiscard]] const Setup& setup(std::uint64_t id) const { return plays_.find(id)->setup; }
    [[nodiscard]] ParameterValues parameters(std::uint64_t id) const { return parameters_of(*plays_.find(id)); }
    [[nodiscard]] PlayReport report(std::uint64_t id) const;
    [[nodiscard]] std::vector<std::uint64_t> ids() const { return plays_.ids(); }
    [[nodiscard]] std::uint32_t size() const { return plays_.size(); }
    [[nodiscard]] const Sources& sources() const { return sources_; }

private:
    struct State {
        Setup setup;
        Pose settled;  ///< Where it is drawn. `setup.pose` is where the next update takes it.
        Ticks anchor_time = 0, anchor_clock = 0;
        Ticks stopped_at = kNever;
        Ticks restarted_at = 0;  ///< A change at this instant has always been so.
        bool paused = false, moving = false, under_review = false;
        gpu::Block record;
        Path path;
        History parameters;
        std::uint32_t first_source = Sources::kNone;

        [[nodiscard]] const CompiledEffect& effect() const { return setup.loaded->compiled; }
        [[nodiscard]] std::uint32_t fixed_speed() const;
        [[nodiscard]] Ticks clock(Ticks now) const;
        [[nodiscard]] Ticks end() const;
    };

    template <class Visit>
    void for_each_source(const State& play, Visit visit) const {
        for (std::uint32_t number = play.first_source; number != Sources::kNone;)
            visit(std::exchange(number, sources_[number].next));
    }

    void add_sources(std::uint64_t id, State& play);
    void remove_sources(State& play);
    void restart(std::uint64_t id, State& play, const ParameterValues& parameters, Ticks clock);
    void remember_parameters(State& play, const ParameterValues& parameters, Ticks clock);
    [[nodiscard]] ParameterValues parameters_of(const State& play) const;
    void travel(State& play, Ticks start, Ticks end);
    /// Plans to look, a life from now, at whether the play's trails still need what they hold.
    void schedule_review(std::uint64_t id, State& play);
    void schedule_end(std::uint64_t id, const State& play);
    void publish(const State& play);
    // plays_priority.cpp
    void make_room(const State& asker);
    void restore_thinned();
    void ask_again(const State& play);
    [[nodiscard]] std::uint64_t shortfall(const State& play) const;
    [[nodiscard]] bool competes(const State& holder, const State& asker) const;
    /// Zero if none matters less and holds what `asker` lacks.
    [[nodiscard]] std::uint64_t least_important(const State& asker) const;

    gpu::Heap& heap_;
    Sources sources_;
    SlotMap<State> plays_;
    Deadlines ends_, reviews_;
    std::vector<std::uint64_t> moving_;
    std::vector<std::uint32_t> by_stream_;  ///< The sources of the play that is being set up.
    std::vector<std::uint64_t> thinned_;
    std::optional<vec3> focus_;
    int lowest_priority_ = std::numeric_limits<int>::max();
    bool budget_freed_ = false;
    Ticks now_ = 0;
};

}  // namespace brazier
