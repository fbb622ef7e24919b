#include "effect/costs.h"

namespace brazier {
namespace {

constexpr double kStepsPerEmitter = 1500, kStepsPerStream = 400;
constexpr double kStepsPerSummedTerm = 150, kStepsPerRateTerm = 1200;
constexpr double kStepsPerTerm = 4, kStepsPerPiece = 2;
constexpr double kTermsInTrackSpeed = 12, kStepsPerTrackKey = 8;
constexpr std::uint32_t kTermsPerEffort = 64;

double streams_of(const Emitter& emitter) {
    const Emission& emission = emitter.emission;
    return static_cast<double>(emission.bursts.size() + (emission.count ? 1 : 0) + (emission.rate ? 1 : 0) +
                               (emission.per_metre ? 1 : 0) + (emission.per_metre && emitter.track ? 2 : 0));
}

double terms_with(Op input, const Expr& expr) { return expr.uses(input) ? expr.size() : 0; }

double steps_to_bound(const Expr& expr) {
    return expr.constant() ? 0 : (kStepsPerTerm * expr.size()) + (kStepsPerPiece * expr.pieces());
}

}  // namespace

double steps_to_lower(const Emitter& emitter) {
    const Motion& motion = emitter.motion;
    double summed = 0;
    for (const Expr* field : {&motion.orbit, &motion.speed_over_life, &emitter.spin})
        summed += terms_with(Op::Progress, *field);
    for (int axis = 0; axis < 3; ++axis)
        summed += terms_with(Op::Progress, motion.gravity[axis]) + terms_with(Op::Progress, motion.force[axis]);
    for (const Turn& turn : emitter.turns) summed += terms_with(Op::Progress, turn.spin);
    double rates = 0;
    for (const auto* rate : {&emitter.emission.rate, &emitter.emission.per_metre})
        rates += terms_with(Op::Cycle, rate->value_or(0)) + terms_with(Op::BirthCycle, rate->value_or(0));
    // Births along a track are two more rates, each the density times a curve of the track's speed.
    if (emitter.track && emitter.emission.per_metre) rates += 2 * (rates + kTermsInTrackSpeed);
    return kStepsPerEmitter + (kStepsPerSummedTerm * summed) + (kStepsPerRateTerm * rates);
}

double steps_for_streams(const Emitter& emitter, const Stream& common) {
    double each = kStepsPerStream;
    if (emitter.track) each += kStepsPerTrackKey * static_cast<double>(emitter.track->keys.size());
    for (const Expr& value : common.slots.all()) each += steps_to_bound(value);
    const Emission& emission = emitter.emission;
    double amounts = 0;
    for (const auto* amount : {&emission.count, &emission.rate, &emission.per_metre})
        amounts += steps_to_bound(amount->value_or(0));
    for (const Burst& burst : emission.bursts) amounts += steps_to_bound(burst.count);
    // An amount is bounded and rewritten several times.
    return (each * std::max(streams_of(emitter), 1.0)) + (4 * amounts);
}

double triangles_for_streams(const Emitter& emitter) {
    const std::size_t triangles = (emitter.mesh.size() / 3) + emitter.shape.triangles.size();
    return static_cast<double>(triangles) * std::max(streams_of(emitter), 1.0);
}

std::uint32_t Slots::terms() const {
    std::uint64_t sum = 0;
    for (const Expr& value : values_) sum += value.constant() ? 0 : value.size();
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, ~0U));
}

std::uint32_t effort_of(const Stream& stream, std::uint32_t children) {
    std::uint32_t halves = children;
    for (const AffectorRecord& affector : stream.affectors)
        halves += affector.kind == AffectorKind::Turbulence ? 2 * static_cast<std::uint32_t>(affector.shape) : 1;
    return 1 + (stream.slots.terms() / kTermsPerEffort) + (halves / 2);
}

}  // namespace brazier
