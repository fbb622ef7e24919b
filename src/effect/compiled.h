// An effect in the form that plays and the GPU use.
#pragma once

#include "brazier/effect.hpp"
#include "core/load_budget.h"
#include "core/ranges.h"
#include "effect/derived_values.h"
#include "effect/evaluate.h"
#include "effect/model.h"

namespace brazier {

/// Four floats for each parameter, whether a number or a colour.
using ParameterValues = std::array<float, 4 * kMaxParameters>;

/// The values that an effect's lives, bounds and room for children hold for. Where an author wrote no limit, a play
/// may go beyond them, and the effect is then compiled again for a wider envelope.
struct Envelope {
    ParameterValues min{}, max{};
    /// Room is kept for the longest life. For one that grows with time for ever, that is as of these seconds.
    double horizon = kFirstHorizon;

    bool operator==(const Envelope&) const = default;
};

class Slots {
public:
    Expr& operator[](Slot slot) { return values_[static_cast<std::size_t>(slot)]; }
    [[nodiscard]] const Expr& at(Slot slot, int lane = 0) const {
        return values_[static_cast<std::size_t>(slot) + lane];
    }
    void set(Slot slot, const Vector& vector) { std::ranges::copy(vector, &(*this)[slot]); }
    [[nodiscard]] const auto& all() const { return values_; }
    [[nodiscard]] auto& all() { return values_; }
    /// Of those that are not constant.
    [[nodiscard]] std::uint32_t terms() const;

private:
    std::array<Expr, std::size_t{kSlotCells} * 4> values_;
};

/// A rate that varies through the cycle is a steady one in warped time.
struct Warp {
    Curve forward, inverse;
    double peak = 1;  ///< The highest rate over the mean.
};

struct PlacedLayer {
    TextureLayerRecord record;
    TailRecord tail;
};

/// One way in which an emitter gives birth. Each of an emitter's bursts is one, and so is its rate.
struct Stream {
    static constexpr std::uint32_t kNoParent = ~0U;

    std::uint32_t emitter = 0;
    std::uint32_t parent = kNoParent;  ///< The stream whose particles begin it. It comes earlier.
    StreamRecord record;
    LookRecord look;
    TailRecord tail;
    std::vector<PlacedLayer> layers;  ///< Empty until its images are in the atlas.
    Slots slots;
    std::vector<MotionRecord> motion;
    /// Particles alive, in a shot, each second or each metre, by `record.births`.
    Expr amount;
    std::optional<Warp> warp;
    std::shared_ptr<const EmitterTrack> track;
    Ticks first_shot = 0;
    double last_index = 0;
    bool immediate = false;
    bool life_grows = false;  ///< Past the envelope's horizon.
    SimulationRecord simulation;
    std::vector<AffectorRecord> affectors;
    Ticks emission_after_parent = 0;  ///< How long it may go on giving birth once its parent is dead.
    Ticks descendants_after = 0;      ///< How long all that one of its particles began may outlast it.
    /// What one particle costs the GPU in one step or frame, where a plain one costs 1.
    std::uint32_t effort = 1;

    /// Stream time at a play's `clock`.
    [[nodiscard]] Ticks time_at(Ticks clock) const { return clock - record.delay + record.lead; }
    [[nodiscard]] double cycle_at(Ticks time) const;
    [[nodiscard]] double warped(Ticks time) const;
    /// The stream time at which a play's first shot is due.
    [[nodiscard]] Ticks first_shot_for(std::uint32_t key) const;

    /// A count's most, or a rate, for these parameters.
    [[nodiscard]] double amount_for(const ParameterValues& parameters, std::uint32_t key) const;
    /// The most particles that this value of `amount` keeps alive, or lingering, at once.
    [[nodiscard]] double peak_for(double particles) const;
    /// The lives that each slot of a population holds at once.
    [[nodiscard]] std::uint32_t lives_kept() const;
    [[nodiscard]] const Sprite& sprite(const EffectModel& model) const;
};

/// A particle is stepped ahead of the present, and a stepped child is born later still. This covers both.
inline constexpr Ticks kStepMargin = 4 * kTicksPerSecond / kStepsPerSecond;

/// A reporting particle keeps its slot this long after death, so that a frame of up to this length loses no event.
inline constexpr Ticks kReportGrace = kTicksPerSecond;

struct CompiledEffect {
    EffectModel model;
    EffectInfo info;
    std::vector<Stream> streams;
    ParameterValues initial_parameters{};
    DerivedValues derived;
    Envelope envelope;
    std::uint64_t sizing_parameters =
        0;          ///< A bit for each channel that can leave the envelope, and that it matters for.
    Ticks end = 0;  ///< The play's clock when its last particle is gone, or kNever.
    Ticks longest_life = 0;
    Ticks outgrown_at = kNever;  ///< The play's clock from which its lives need a later horizon.
    bool reports = false;
    bool emits_by_distance = false;
    bool remembers_path = false;        ///< It has world-space particles.
    bool remembers_parameters = false;  ///< Some parameter is read at birth.

    /// A play's clock, which counts the file's own seconds, when the game counts `seconds` of that play.
    [[nodiscard]] Ticks clock_at(double seconds) const {
        return to_ticks(std::clamp(seconds * model.speed, -kLatestSeconds, kLatestSeconds));
    }
    /// The reverse.
    [[nodiscard]] double seconds_at(Ticks clock) const { return to_seconds(clock) / model.speed; }

    /// That a play's parameters and derived values take.
    [[nodiscard]] std::uint32_t parameter_cells() const {
        return static_cast<std::uint32_t>(model.parameters.size()) + derived.cells();
    }
};

/// Throws FieldError.
CompiledEffect compile(EffectModel model, LoadBudget& load_budget);
/// The same streams in the same order, for an envelope that holds the usual one.
CompiledEffect compile(EffectModel model, const Envelope& envelope, LoadBudget& load_budget);

/// The root of all randomness in one stream of a play.
std::uint32_t stream_key(std::uint32_t seed, std::size_t stream);

}  // namespace brazier
