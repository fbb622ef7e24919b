#include "render/cpu/programs/simulation.h"

#include "render/cpu/programs/launch.h"
#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

/// Sliding loses this share of `friction` each second, where a bounce loses it at once.
constexpr float kSlidingLoss = 12;

/// Takes a share of the speed above a limit away.
Value3 slowed(const Value3& velocity, Value limit, Value share) {
    return velocity * (1 - (share * saturate(1 - (limit / max(length(velocity), 1e-20F)))));
}

Value3 call_motion(const MotionFunction& function, std::initializer_list<Value> inputs) {
    const Kernel kernel = [](const Call& call) {
        const auto& own = *static_cast<const MotionFunction*>(call.constants->object);
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const vec3 rest = vector_at(call, 7, lane);
            const MotionInput input{.position = to_public(vector_at(call, 1, lane)),
                                    .velocity = to_public(vector_at(call, 4, lane)),
                                    .age = rest.x,
                                    .life = rest.y,
                                    .random = rest.z};
            const Vec3 pull = call[0][lane] != 0 ? own.acceleration(input) : Vec3{};
            set_floats(call, 10, lane, {pull.x, pull.y, pull.z});
        }
    };
    const auto [x, y, z] = apply<3>(scalar(kernel, &function), inputs);
    return {x, y, z};
}

/// A particle's own axes, as `own_rotation` in events.wgsl has them.
Matrix3 own_axes(const StreamRecord& record, const SlotValues& slots, const Matrix3& emitter, const Value3& velocity) {
    Value3 y = unit_or(emitter.y, kUp);
    Value3 x = cross(y, emitter.z);
    if (record.facing == Facing::Heading) {
        y = unit_or(velocity, y);
        x = cross(kUp, y);
    }
    x = unit_or(x, kRight);
    Matrix3 axes{x, y, cross(x, y)};
    if (record.facing < Facing::Emitter) return axes * matrix_of(Rotation::about(kUp, slots[Slot::Rotation]));
    for (std::size_t turn = 0; turn < record.turns; ++turn) {
        const Value3 axis = unit_or(slots.vector(Slot::Turns, 4 * turn), kUp);
        axes = axes * matrix_of(Rotation::about(axis, slots.at(Slot::Turns, (4 * turn) + 3)));
    }
    return axes;
}

}  // namespace

template <class AnyState, class Visit>
void Simulation::for_each_column(AnyState& state, const Visit& visit) const {
    visit(state.steps);
    if (subject_.link.impact == Impact::Die) visit(state.ends);
    if (subject_.link.impact == Impact::Stick) visit(state.is_stuck);
    for (auto* vector : {&state.position, &state.velocity, &state.previous, &state.heading}) {
        if (vector == &state.heading && !can_be_held_) continue;
        for (auto* part : {&vector->x, &vector->y, &vector->z}) visit(*part);
    }
}

std::vector<Value> Simulation::to_columns(const State& state) const {
    std::vector<Value> columns;
    for_each_column(state, [&columns](Value value) { columns.push_back(value); });
    return columns;
}

Simulation::Simulation(const Subject& subject, const StreamCells& cells, const Inputs& inputs,
                       const SlotValues& at_birth, Value exists, const Instant& now, std::uint32_t first_column)
    : subject_(subject),
      inputs_(inputs),
      birth_cycle_(now.birth_cycle),
      now_(apply(Code::Divide, {now.age_ticks, kTicksPerStep}) + (subject.record.head_start * kSteps)),
      axes_(emitter_axes(subject.record)),
      center_(subject.record.origin) {
    Launch launch = launch_of(subject, inputs, at_birth);
    Value3 inherited;
    if (subject.record.births == Births::Child && !subject.links(LinkFlag::Attached)) {
        const Matrix3 frame =
            subject.link.alignment == Alignment::None ? Matrix3{} : inputs.matrix(&BirthValues::frame);
        const Value3 parents = inputs.vector(&BirthValues::velocity);
        axes_ = frame * axes_;
        center_ = inputs.vector(&BirthValues::position) + (frame * center_);
        inherited = parents * subject.link.inherited_velocity;
        if (subject.links(LinkFlag::ScaledBySpeed)) launch.position.y = launch.position.y * length(parents);
    }
    if (subject.track && !subject.rides_track()) {
        const TrackValue key = track_at(*subject.track, inputs.clock(&BirthValues::frame_clock));
        axes_ = key.axes() * axes_;
        center_ = key.position + (key.axes() * center_);
    }
    const float latest_end = (static_cast<float>(to_seconds(subject.record.longest_life)) * kSteps) + 1;
    first_.position = first_.previous = center_ + (axes_ * launch.position);
    first_.velocity = (axes_ * launch.velocity) + inherited;
    // All that exist take one step, however short their lives, and the rest take none.
    first_.ends = choose(exists, clamp(at_birth[Slot::Life] * kSteps, 1e-6F, latest_end), -1e30F);

    // The formulas need the first columns, and decide which the last are.
    state_ = first_;
    state_.steps = inputs.word(Source::Column, first_column, {.low = 0, .high = 0x1p24F});
    if (subject.link.impact == Impact::Die) state_.ends = inputs.word(Source::Column, first_column + 1);
    const Value time = min(state_.steps, state_.ends);
    const Instant stepping = instant_at(time, time);
    step_clock_ = stepping.clock;
    in_step_ = run_formulas(subject, cells, inputs, stepping);
    can_be_held_ = subject.faces_its_way() && !(abs(in_step_[Slot::Pace]) < kLeastPace).is_same(Value::mask(false));
    for_each_column(state_, [&](Value& value) { value = inputs.word(Source::Column, first_column++); });

    if (!subject.is_followed) return;
    const Value last = min(now_, state_.ends);
    at_present_ =
        run_formulas(subject, cells, inputs, instant_at(last, max(last - (subject.record.head_start * kSteps), 0)));
}

Instant Simulation::instant_at(Value time, Value age_steps) const {
    const Value age_ticks = age_steps * kTicksPerStep;
    const Value cycles = birth_cycle_ + (age_ticks / static_cast<float>(subject_.record.duration));
    ClockValue clock = inputs_.clock(&BirthValues::clock);
    clock.offset = round((time * kTicksPerStep) - (subject_.record.head_start * float{kTicksPerSecond}));
    return {.age_ticks = age_ticks,
            .cycle = saturate(subject_.is(StreamFlag::Loops) ? fract(cycles) : cycles),
            .birth_cycle = birth_cycle_,
            .clock = clock,
            .u = 0,
            .v = 0};
}

Value3 Simulation::position_at(Value time) const {
    const Value start = state_.steps - 1;
    return mix(state_.previous, state_.position, saturate((time - start) / clamp(state_.ends - start, 1e-6F, 1)));
}

Value Simulation::survives() const {
    return subject_.link.impact == Impact::Die ? now_ < state_.ends : Value::mask(true);
}

Body Simulation::body(const SlotValues& slots) const {
    Body body;
    body.position = position_at(now_);
    body.velocity = choose(dot(state_.heading, state_.heading) > 0, state_.heading, state_.velocity);
    Value3 offset = emitter_axes(subject_.record) * slots.vector(Slot::Offset);
    if (subject_.record.births == Births::Child) {
        const bool attached = subject_.links(LinkFlag::Attached);
        if (subject_.link.alignment != Alignment::None)
            body.frame = attached ? inputs_.matrix(&FollowedValues::frame) : inputs_.matrix(&BirthValues::frame);
        offset = body.frame * offset;
        if (attached) {
            const Value3 stretch(1, subject_.links(LinkFlag::ScaledBySpeed) ? inputs_.word(&FollowedValues::speed) : 1,
                                 1);
            body.position = inputs_.vector(&FollowedValues::position) + (body.frame * (body.position * stretch));
            body.velocity = body.frame * (body.velocity * stretch);
        }
    } else if (subject_.track) {
        const bool rides = subject_.rides_track();
        const TrackValue key = track_at(
            *subject_.track, rides ? inputs_.clock(&PlayValues::clock) : inputs_.clock(&BirthValues::frame_clock));
        body.frame = matrix_of(key.rotation);
        offset = key.axes() * offset;
        if (rides) {
            body.position = key.position + (key.axes() * body.position);
            body.velocity = key.axes() * body.velocity;
        }
    }
    body.position = body.position + offset;
    return body;
}

Value3 Simulation::acceleration(const PoseValue& pose, Value moves) const {
    // A particle that rides a track is stepped in the track's space, but its gravity keeps to the world's axes.
    Value3 gravity = sign(pose.stretch) * unrotate(pose.rotation, in_step_.vector(Slot::Gravity));
    if (subject_.rides_track() && !gravity.is(0)) gravity = track_at(*subject_.track, step_clock_).undo(gravity);
    Value3 sum = gravity + (axes_ * in_step_.vector(Slot::Force));
    for (std::size_t number = 0; number < subject_.affectors.size(); ++number)
        sum = sum + Affector(subject_, in_step_, number, pose).acceleration_at(state_.position);
    if (subject_.motion == nullptr) return sum;
    const Value3& position = state_.position;
    const Value3& velocity = state_.velocity;
    return sum + call_motion(*subject_.motion, {moves, position.x, position.y, position.z, velocity.x, velocity.y,
                                                velocity.z, state_.steps / kSteps, in_step_[Slot::Life],
                                                unit_random(inputs_.word(&BirthValues::key), Salt::Shared)});
}

void Simulation::respond(Stride& stride, const Contact& contact, const Value3& pull, Value seconds,
                         const Value3& stretch) const {
    State& after = stride.after;
    const Value touches = contact.share <= 1;
    stride.impact = contact;
    after.position = choose(touches, contact.point, after.position);
    if (subject_.link.impact == Impact::Die) {
        after.ends = choose(touches, state_.steps + (contact.share * seconds * kSteps), after.ends);
        return;
    }
    if (subject_.link.impact == Impact::Stick) {
        after.velocity = choose(touches, at_rest(after.velocity), after.velocity);
        after.is_stuck = after.is_stuck | touches;
        return;
    }
    // A bounce is worked out once the play's space is stretched, where its angles are those that are seen.
    const Value3 velocity = after.velocity * stretch;
    const Value3 normal = stretch.is(1) ? contact.normal : unit_or(contact.normal / stretch, kUp);
    const Value approach = -dot(velocity, normal);
    const Value3 along = velocity + (normal * approach);
    // A particle at rest is pressed into its floor by every step, and that is no impact.
    const Value resting = approach < (length(pull * stretch) * seconds * 2) + 0.02F;
    const Value friction = saturate(in_step_[Slot::Friction]);
    const Value3 left = (along * choose(resting, exp(friction * seconds * -kSlidingLoss), 1 - friction)) +
                        (normal * choose(resting, 0, approach * in_step_[Slot::Bounce]));
    // So little is left only by rounding, and has no direction of its own.
    const Value3 bounced = choose(dot(left, left) <= dot(velocity, velocity) * 1e-8F,
                                  at_rest(choose(resting, state_.velocity, after.velocity)), left / stretch);
    stride.impact.share = choose(resting, 2, contact.share);
    after.velocity = choose(touches, bounced, after.velocity);
    after.position =
        after.position + (after.velocity * choose(touches, in_step_[Slot::Pace] * seconds * (1 - contact.share), 0));
}

Simulation::Stride Simulation::take_steps(const PoseValue& pose, Value seconds, Value moves) const {
    const SlotValues& slots = in_step_;
    const Value3 pull = acceleration(pose, moves);
    Value3 velocity = state_.velocity + (pull * seconds);
    const Value3 wind = unrotate(pose.rotation, inputs_.vector(&ViewValues::wind)) / (pose.stretch * pose.scale);
    velocity = velocity + ((wind - velocity) * (1 - exp(-(max(slots[Slot::Wind], 0) * seconds))));
    velocity = slowed(velocity, slots[Slot::Cruise], 1 - exp(-(slots[Slot::Drag] * seconds)));
    velocity = slowed(velocity, slots[Slot::SpeedLimit], saturate(slots[Slot::Damping] * seconds));
    if (subject_.faces_its_way() || subject_.has_events())
        velocity = choose(has_stopped(velocity), at_rest(state_.velocity), velocity);

    const Value3& start = state_.position;
    Value3 end = start + (velocity * (slots[Slot::Pace] * seconds));
    if (!slots[Slot::Orbit].is(0)) {
        const Value3 axis = unit_or(axes_ * Value3(subject_.record.orbit_axis), kUp);
        end = choose(moves, turned(end, center_, axis, slots[Slot::Orbit] * seconds), start);
        velocity = turned(velocity, {}, axis, slots[Slot::Orbit] * seconds);
    }
    std::optional<Contact> first;
    for (std::size_t number = 0; number < subject_.affectors.size(); ++number) {
        // Fields come before colliders.
        const Affector affector(subject_, slots, number, pose);
        end = end + choose(moves, affector.carry(start, seconds), {});
        if (!affector.is_collider()) continue;
        const Contact own = affector.collide(start, end, moves);
        const Value is_first = first ? own.share < first->share : Value::mask(true);
        const Contact other = first.value_or(own);
        first = {choose(is_first, own.share, other.share), choose(is_first, own.point, other.point),
                 choose(is_first, own.normal, other.normal)};
    }
    Stride stride{.after = state_, .velocity = velocity, .impact = {}};
    stride.after.position = end;
    stride.after.velocity = velocity;
    if (first) respond(stride, *first, pull, seconds, pose.stretch);
    return stride;
}

std::vector<Value> Simulation::step(PoseKind kind) const {
    const Value wanted = floor(min(now_, 0x1p24F - 1)) + 1;
    const auto last_of = [&](const State& state) { return min(wanted, state.ends + (subject_.link.overrun * kSteps)); };
    const Value is_behind = state_.steps < last_of(state_);
    const Value given = inputs_.word(Source::Stride, 0);
    const Value most_steps = inputs_.word(&ViewValues::max_steps);
    const Value longest =
        choose(given > 0, given, max(-floor(-(floor(last_of(state_) - state_.steps) / most_steps)), 1));
    // The last stride is a single step, so that the particle can be shown anywhere within it.
    const Value until = state_.steps + (clamp(wanted - state_.steps - 1, 1, longest) & is_behind);
    const Value length_in_steps = min(until, state_.ends) - state_.steps;
    const Value moves = (length_in_steps > 0) & ~state_.is_stuck;

    Stride stride = take_steps(PoseValue::from(inputs_, kind), (length_in_steps & moves) / kSteps, moves);
    State& after = stride.after;
    after.steps = until;
    after.previous = choose(is_behind, state_.position, state_.previous);
    if (can_be_held_) {
        const Value is_held =
            (abs(in_step_[Slot::Pace]) < kLeastPace) & (length(after.position - state_.position) < kLeastPace);
        const Value3 heading =
            choose(dot(state_.heading, state_.heading) > 0, state_.heading, at_rest(state_.velocity));
        after.heading = choose(moves, choose(is_held, heading, {}), state_.heading);
    }

    std::vector<Value> results = to_columns(after);
    const Value has_moment = equal(state_.steps, 0) | (after.ends <= until) | (stride.impact.share <= 1);
    results.insert(results.end(), {after.steps < last_of(after), longest,
                                   subject_.has_lifelong_child ? is_behind : is_behind & has_moment});
    if (!subject_.has_events()) return results;

    Results<EventValues> own = event(in_step_, stride.velocity);
    own.set(&EventValues::previous, after.previous);
    own.set(&EventValues::position, after.position);
    own.set(&EventValues::times, {state_.steps, until});
    own.set(&EventValues::ends, {after.ends});
    own.set(&EventValues::impact_share, {stride.impact.share});
    own.set(&EventValues::impact_point, stride.impact.point);
    own.set(&EventValues::impact_normal, stride.impact.normal);
    results.insert(results.end(), own.values().begin(), own.values().end());
    return results;
}

Results<EventValues> Simulation::event(const SlotValues& slots, const Value3& velocity) const {
    Results<EventValues> event;
    const ClockValue born = inputs_.clock(&BirthValues::clock);
    const ClockValue framed = inputs_.clock(&BirthValues::frame_clock);
    const Value3 color =
        slots.vector(Slot::Color) * (subject_.links(LinkFlag::Color) ? inputs_.vector(&BirthValues::tint) : vec3(1));
    event.set(&EventValues::birth_clock, {born.low, born.high});
    event.set(&EventValues::frame_clock, {framed.low, framed.high});
    event.set(&EventValues::key, {inputs_.word(&BirthValues::key)});
    event.set(&EventValues::slot, {inputs_.word(&BirthValues::slot)});
    event.set(&EventValues::anchor, {inputs_.word(&BirthValues::anchor)});
    event.set(&EventValues::place, {inputs_.word(&PoseValues::place)});
    event.set(&EventValues::velocity, velocity);
    event.set(&EventValues::offset, axes_ * slots.vector(Slot::Offset));
    event.set(&EventValues::color, {color.x, color.y, color.z, slots[Slot::Opacity]});
    event.set(&EventValues::size, {slots[Slot::Size]});
    event.set(&EventValues::angle, {slots[Slot::Rotation]});
    if (subject_.is(StreamFlag::LendsAxes))
        event.set(&EventValues::axes, own_axes(subject_.record, slots, axes_, velocity));
    return event;
}

std::vector<Value> Simulation::present() const {
    const Value time = min(now_, state_.ends);
    Results<EventValues> own = event(at_present_, state_.velocity);
    own.set(&EventValues::position, position_at(time));
    own.set(&EventValues::times, {time, now_});
    own.set(&EventValues::ends, {state_.ends});
    return {own.values().begin(), own.values().end()};
}

std::vector<Value> Simulation::ingredients() const {
    std::vector<Value> values(in_step_.all.begin(), in_step_.all.end());
    if (subject_.rides_track()) values.insert(values.end(), {step_clock_.low, step_clock_.high});
    return values;
}

}  // namespace brazier::cpu
