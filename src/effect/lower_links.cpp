// Streams whose births come from another's particles: sub-emitters and trails.
#include "core/text.h"
#include "effect/lower.h"

namespace brazier {
namespace {

/// For each parent, in one stream.
constexpr double kMaxChildren = 1U << 16U;
/// Emission by distance is given room for this much speed, in metres a second, besides what the launch gives.
constexpr double kUnforeseenSpeed = 10;

/// A bound on the metres that a parent's particle covers in `seconds`. Fields are not counted.
double farthest_travel(const Stream& parent, double seconds, InputRanges inputs) {
    const double life = to_seconds(parent.record.longest_life);
    inputs.life = {.low = to_seconds(parent.record.shortest_life), .high = life};
    inputs.index = {.low = 0, .high = parent.last_index};
    const auto maximum = [&](Slot slot, int lane = 0) {
        return range(parent.slots.at(slot, lane), inputs).magnitude();
    };
    const auto longest = [&](Slot slot) { return std::hypot(maximum(slot, 0), maximum(slot, 1), maximum(slot, 2)); };
    const StreamRecord& record = parent.record;
    const double scale = largest({glm::length(record.axis_x), glm::length(record.axis_y), glm::length(record.axis_z)});
    const double speed = (scale * (maximum(Slot::Speed) + maximum(Slot::Outward) + longest(Slot::Velocity))) +
                         (life * (longest(Slot::Gravity) + (scale * longest(Slot::Force))));
    return (speed + kUnforeseenSpeed) * maximum(Slot::Pace) * std::min(seconds, life);
}

/// The most events that one parent needs at once, for an emission that goes along with it.
double events_in_life(Stream child, const Stream& parent, double amount, const InputRanges& parameters) {
    child.record.linger += kStepMargin;  // Events are written before they are due.
    const double kept = to_seconds(child.record.longest_life + child.record.linger);
    if (child.record.births == Births::Distance)
        return std::min(amount * farthest_travel(parent, kept, parameters), 1024.0) + 2;
    return child.record.births == Births::Rate ? child.peak_for(amount) + 1 : child.peak_for(1) + 1;
}

}  // namespace

Emitter as_triggered(Emitter emitter, const Trigger& trigger, bool world_space) {
    if (const std::optional<InnerPlacement>& own = emitter.as_child) {
        emitter.position = own->position;
        emitter.rotation = own->rotation;
        emitter.emission.delay = own->delay;
    }
    if (trigger.rotation) {
        emitter.position = vec3(0);
        emitter.rotation = *trigger.rotation;
        emitter.scale = trigger.scale;
        emitter.shear = vec3(0);
    }
    // With any other alignment, its parent has brought the turn.
    if (trigger.alignment == Alignment::None || trigger.alignment == Alignment::Angle) {
        emitter.position = rotate(trigger.included_turn, emitter.position);
        emitter.rotation = compose(trigger.included_turn, emitter.rotation);
    }
    emitter.track.reset();
    emitter.world_space = world_space || (emitter.world_space && !trigger.attached);
    Emission& emission = emitter.emission;
    if (const std::optional<Expr> count = std::exchange(emission.count, {}))
        emission.bursts.push_back({.count = *count, .repeat = {}, .interval = {}});
    emission.prewarm = 0;
    emission.until.reset();
    if (trigger.moment == Moment::Life && !trigger.outlives) return emitter;

    emission.loop = false;
    if (trigger.moment != Moment::Life) emission.per_metre.reset();
    for (Burst& burst : emission.bursts) {
        if (burst.interval && !burst.repeat)
            burst.repeat = static_cast<std::uint32_t>(
                std::clamp((emission.duration - burst.time) / burst.interval->high, 1.0, 1e6));
    }
    return emitter;
}

void link_child(Stream& child, const Trigger& trigger, const Stream& parent, const InputRanges& parameters) {
    StreamRecord& record = child.record;
    SimulationRecord& link = child.simulation;
    const double amount = std::max(range(child.amount, parameters).high, 0.0);
    const bool in_shots = record.births == Births::Burst;
    const double per_shot = in_shots ? std::max(std::round(amount), 1.0) : 1;
    double events = trigger.moment == Moment::Collision ? trigger.times : 1;
    double per_event = in_shots ? per_shot * record.shots : std::ceil(amount * to_seconds(record.duration)) + 1;
    if (trigger.moment == Moment::Life) {
        events = events_in_life(child, parent, amount, parameters);
        per_event = per_shot;
    }
    if (!(events * per_event <= kMaxChildren))
        throw FieldError("/emit", concat("each parent would keep ", events * per_event, " of these, and the most is ",
                                         kMaxChildren));

    link.moment = trigger.moment;
    link.way = static_cast<std::uint32_t>(std::exchange(record.births, Births::Child));
    link.events = static_cast<std::uint32_t>(events);
    link.per_event = static_cast<std::uint32_t>(per_event);
    link.per_shot = static_cast<std::uint32_t>(per_shot);
    link.link_flags = flag_if(trigger.inherits_color, LinkFlag::Color) | flag_if(trigger.outlives, LinkFlag::Outlives) |
                      flag_if(trigger.attached, LinkFlag::Attached) |
                      flag_if(trigger.scaled_by_speed, LinkFlag::ScaledBySpeed) |
                      flag_if(child.immediate, LinkFlag::Immediate);
    link.alignment = trigger.alignment;
    link.chance = static_cast<float>(trigger.probability);
    link.inherited_velocity = static_cast<float>(trigger.inherited_velocity);
    link.first_shot = static_cast<float>(to_seconds(child.first_shot));
    const bool ends_with_parent = trigger.moment == Moment::Life &&
                                  (!trigger.outlives || link.way == static_cast<std::uint32_t>(Births::Distance));
    // One that runs from its parent's birth is partly over by the parent's death, unless that comes early.
    const bool from_birth = trigger.moment == Moment::Life && parent.simulation.impact != Impact::Die;
    const Ticks overlap = from_birth ? parent.record.shortest_life : 0;
    child.emission_after_parent = ends_with_parent ? 0 : std::max<Ticks>(record.delay + record.last_birth - overlap, 0);
    if (has(record, StreamFlag::Stepped)) child.emission_after_parent += kStepMargin;
}

Emitter trail_emitter(const Emitter& owner, const Trail& trail) {
    Emitter emitter;
    emitter.group = owner.group;
    emitter.world_space = owner.world_space || trail.world_space;
    emitter.thinning = owner.thinning;
    emitter.emission.rate = 1;
    emitter.life = trail.length;
    emitter.size = trail.width;
    emitter.color = trail.color;
    emitter.opacity = trail.opacity;
    emitter.brightness = trail.brightness;
    emitter.sprite = trail.sprite;
    return emitter;
}

void link_trail(Stream& stream, const Trail& trail) {
    const double steps = to_seconds(stream.record.longest_life) * kStepsPerSecond;
    const double spacing = std::max(std::ceil((steps / trail.points) - 1e-3), 1.0);
    SimulationRecord& link = stream.simulation;
    stream.record.births = Births::Trail;
    stream.record.flags |= flag_if(true, StreamFlag::Sorted);
    stream.look.flags |= flag_if(true, LookFlag::Segment);
    link.slot_cells = 0;
    link.moment = Moment::Life;
    link.way = static_cast<std::uint32_t>(Births::Trail);
    // One may be ahead of the present, and one past the tail.
    link.events = static_cast<std::uint32_t>(std::ceil(steps / spacing)) + 3;
    link.trail_steps = static_cast<float>(spacing);
    link.link_flags = flag_if(trail.inherits_color, LinkFlag::Color) | flag_if(trail.inherits_size, LinkFlag::Size);
}

}  // namespace brazier
