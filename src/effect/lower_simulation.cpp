// The simulated tier's part of lowering: why an emitter needs it, and what each step is given.
#include "core/text.h"
#include "effect/lower.h"
#include "effect/separate.h"

namespace brazier {
namespace {

/// Cells of the lattice after which turbulence repeats. fields.wgsl has the same.
constexpr double kTurbulencePeriod = 256;

/// Whether its sum over a life has a closed form that the game cannot change.
bool is_steady(const Expr& expr) {
    return !expr.uses(Op::Age) && !expr.uses(Op::Parameter) && separate(expr, Op::Progress).has_value();
}

bool has_closed_form(const Motion& motion) {
    const auto pace = separate(motion.speed_over_life, Op::Progress);
    return std::ranges::all_of(motion.gravity, is_steady) && std::ranges::all_of(motion.force, is_steady) &&
           is_steady(motion.orbit) && is_steady(motion.speed_over_life) && pace &&
           (pace->steady.is(0) || pace->scale.is(0)) && !varies_in_life(motion.drag) && !varies_in_life(motion.cruise);
}

void lower_affector(const Affector& affector, Stream& stream) {
    const auto first = static_cast<Slot>(static_cast<std::size_t>(Slot::Affectors) + (8 * stream.affectors.size()));
    Expr* values = &stream.slots[first];
    std::ranges::copy(affector.position, values);
    std::ranges::copy(affector.direction, values + 4);
    values[3] = affector.amount;
    values[7] = affector.extra;
    if (affector.record.kind == AffectorKind::Vortex) values[3] = affector.amount * kTurnsPerDegree;
    if (affector.record.kind == AffectorKind::Turbulence)
        values[3] =
            Expr::unary(Op::Fract, Expr::input(Op::Clock) * (affector.amount / kTurbulencePeriod)) * kTurbulencePeriod;
    stream.affectors.push_back(affector.record);
}

}  // namespace

std::optional<std::string> need_for_simulation(const Emitter& emitter) {
    const Motion& motion = emitter.motion;
    if (!emitter.collision.colliders.empty()) return "its particles collide";
    if (!motion.fields.empty()) return "its forces depend on where a particle is";
    if (!motion.wind.is(0)) return "the wind moves it";
    if (motion.speed_limit) return "it has a speed limit";
    if (!motion.function.empty()) return "a function moves it";
    if (!emitter.triggers.empty() || emitter.reports != 0) return "its particles have events";
    if (emitter.trail || emitter.sprite.ribbon) return "its particles' paths are drawn";
    if (!has_closed_form(motion)) return "its forces vary with a parameter, or in a way that has no closed form";
    return std::nullopt;
}

void lower_stepped_motion(const Emitter& emitter, Stream& stream) {
    const Motion& motion = emitter.motion;
    Slots& slots = stream.slots;
    slots.set(Slot::Gravity, motion.gravity);
    slots.set(Slot::Force, motion.force);
    slots[Slot::Drag] = Expr::binary(Op::Max, motion.drag, 0);
    slots[Slot::Cruise] = Expr::binary(Op::Max, motion.cruise, 0);
    slots[Slot::Pace] = motion.speed_over_life;
    slots[Slot::Orbit] = motion.orbit * kTurnsPerDegree;
    slots[Slot::Wind] = motion.wind;
    if (motion.speed_limit) {
        slots[Slot::SpeedLimit] = *motion.speed_limit;
        slots[Slot::Damping] = motion.damping;
    }

    const Collision& collision = emitter.collision;
    if (motion.fields.size() + collision.colliders.size() > kMaxAffectors)
        throw FieldError("", concat("an emitter can have at most ", kMaxAffectors, " fields and colliders together"));
    if (!collision.colliders.empty()) slots.set(Slot::Bounce, {collision.bounce, collision.friction, collision.radius});
    for (const ForceField& field : motion.fields) lower_affector(field, stream);
    for (const Collider& collider : collision.colliders) lower_affector(collider, stream);

    SimulationRecord& record = stream.simulation;
    record.affectors = static_cast<std::uint32_t>(stream.affectors.size());
    record.impact = collision.impact;
    record.reports = emitter.reports;
    record.emitter = stream.emitter;
    if (!emitter.triggers.empty() || emitter.trail || emitter.sprite.ribbon) record.slot_cells += kEventCells;
    stream.record.flags |= flag_if(true, StreamFlag::Unbounded);
}

}  // namespace brazier
