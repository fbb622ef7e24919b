#pragma once

#include "core/ranges.h"
#include "runtime/effects/loaded_effect.h"
#include "runtime/effects/path.h"
#include "runtime/effects/skin_poses.h"

namespace brazier {

/// Room for so many is made at once, so that a game's first plays allocate nothing.
inline constexpr std::size_t kFirstPlays = 1024;

/// What a play is started with.
struct PlaySetup {
    Effect effect;
    const LoadedEffect* loaded = nullptr;
    std::shared_ptr<const Block> surface;
    Block places;  ///< From `Plays::store_places`.
    Pose pose;
    std::uint32_t seed = 0;
    float speed = 1;
    bool keep = false, hidden = false;
    std::uint32_t layers = 1;
    int priority = 0, order = 0;
    std::optional<Ticks> births_after;  ///< On its own clock, if it does not catch up.
};

/// Those in one key of a play's history.
inline ParameterValues parameters_at(const Heap& heap, Address key, const CompiledEffect& effect) {
    ParameterValues values{};
    for (std::uint32_t number = 0; number < effect.info.parameters.size(); ++number)
        std::ranges::copy(heap.read<std::array<float, 4>>(key + 1 + number), &values[std::size_t{4} * number]);
    return values;
}

/// All that the CPU keeps for one play.
struct PlayState {
    static constexpr double kSpeedUnit = 1U << kSpeedBits;

    PlaySetup setup;
    Pose settled;  ///< Where it is drawn. `goal()` is where the next update takes it.
    Ticks anchor_time = 0, anchor_clock = 0;
    Ticks stopped_at = kNever;
    Ticks cued_until = 0;  ///< On its own clock. It sends only the cues after this.
    bool suspended = false;
    Ticks restarted_at = 0;   ///< A change at this instant has always been so.
    Ticks fade_end = kNever;  ///< In the world's time.
    float fade_rate = 0;      ///< The share of its full strength that it loses in a tick.
    bool paused = false, moving = false;
    std::uint32_t rounded_speed = 0;  ///< `pace()`, in units of 1 / kSpeedUnit.
    Block record;
    Path path;
    History parameters;
    std::unique_ptr<SkinPoses> skin;  ///< Null unless its surface has joints.
    std::uint32_t first_emitter = EmitterInstance::kNone;

    [[nodiscard]] const CompiledEffect& effect() const { return setup.loaded->compiled; }
    void set_pace(float speed, bool is_paused) {
        setup.speed = speed;
        paused = is_paused;
        rounded_speed = static_cast<std::uint32_t>(std::lround(pace() * kSpeedUnit));
    }
    /// Seconds of its clock for each of the world's.
    [[nodiscard]] float pace() const { return std::min(setup.speed * effect().model.speed, kFastest); }
    /// `setup.pose`, at the effect's own scale.
    [[nodiscard]] Pose goal() const {
        Pose pose = setup.pose;
        pose.scale *= effect().model.scale;
        return pose;
    }
    /// In units of 1 / kSpeedUnit. Zero while it is paused.
    [[nodiscard]] std::uint32_t fixed_speed() const { return paused ? 0 : rounded_speed; }
    /// The play's own time, when the world's is `now`.
    [[nodiscard]] Ticks clock(Ticks now) const {
        return anchor_clock + static_cast<Ticks>(int64_scale(now - anchor_time, fixed_speed(), kSpeedBits));
    }
    /// The world's time at which its clock will read this, rounded down, or kNever.
    [[nodiscard]] Ticks last_time_before(Ticks reading) const {
        if (reading >= kNever || fixed_speed() == 0) return kNever;
        const double left = static_cast<double>(reading - anchor_clock) * kSpeedUnit / fixed_speed();
        return anchor_time + static_cast<Ticks>(std::min(left, static_cast<double>(kNever)));
    }
    /// What its PlayRecord has.
    [[nodiscard]] Address surface() const {
        if (skin) return skin->address();
        return setup.surface ? setup.surface->address() : 0;
    }
    /// On its own clock.
    [[nodiscard]] Ticks end() const { return std::min(effect().end, stopped_at + effect().longest_life); }

    [[nodiscard]] ParameterValues parameter_values(const Heap& heap) const {
        return parameters_at(heap, parameters.last(), effect());
    }
};

}  // namespace brazier
