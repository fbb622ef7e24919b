#pragma once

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
    };

    Plays(gpu::Heap& heap, Budgets& budgets);

    /// Empty if there are none.
    [[nodiscard]] gpu::Block store_places(std::span<const Vec3> places);
    std::uint64_t start(Setup setup, const ParameterValues& parameters, Ticks clock);
    /// Gives a play another effect, from the same instant.
    void rebind(std::uint64_t id, const LoadedEffect& loaded, const ParameterValues& parameters);
    void stop(std::uint64_t id);
    void stop_gently(std::uint64_t id);
    void move(std::uint64_t id, const Pose& pose);
    void teleport(std::uint64_t id, const Pose& pose);
    void set_parameters(std::uint64_t id, const ParameterValues& parameters);
    void set_pace(std::uint64_t id, std::optional<float> speed, std::optional<bool> paused);
    void seek(std::uint64_t id, Ticks clock);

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

    gpu::Heap& heap_;
    Sources sources_;
    SlotMap<State> plays_;
    Deadlines ends_, reviews_;
    std::vector<std::uint64_t> moving_;
    Ticks now_ = 0;
};

}  // namespace brazier
