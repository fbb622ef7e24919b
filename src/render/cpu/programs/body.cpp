#include "render/cpu/programs/body.h"

#include "render/cpu/programs/launch.h"
#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

/// The motion that a cause of size 1 has given by some age.
struct Response {
    Value travel, velocity;
};

/// Finds the responses of one particle, as `respond` in motion.wgsl does.
class Responder {
public:
    Responder(Graph& graph, std::span<const MotionRecord> table, const SlotValues& slots, float kick)
        : graph_(graph), table_(table), drag_(slots[Slot::Drag]), life_(slots[Slot::Life]), kick_(kick) {}

    [[nodiscard]] Response to_launch(Value age) const { return respond(age, drag_, 1, pulls(0)); }
    [[nodiscard]] Response to_cruise(Value age) const { return respond(age, 0, 1, pulls(0)); }

    /// To steady accelerations, and to the scales of three curves.
    [[nodiscard]] std::array<Value3, 2> to_forces(Value age, const Value3& steady, const Value3& scales,
                                                  vec3 MotionRecord::* curve) const {
        const Response plain = steady.is(0) ? Response{} : respond(age, drag_, kick_, pulls(1));
        std::array<Response, 3> curved;
        for (int axis = 0; axis < 3 && !table_.empty(); ++axis) {
            if (scales.parts()[axis].is(0)) continue;
            std::vector<float> own;
            for (const MotionRecord& step : table_) own.push_back((step.*curve)[axis]);
            curved[axis] = respond(age, drag_, kick_ * own[0], own);
        }
        return {
            (steady * plain.travel) + (scales * Value3(curved[0].travel, curved[1].travel, curved[2].travel)),
            (steady * plain.velocity) + (scales * Value3(curved[0].velocity, curved[1].velocity, curved[2].velocity))};
    }

    /// Whether the speed curve holds it still, and the age at which it last moved.
    [[nodiscard]] std::array<Value, 2> last_move(Value age) const {
        std::vector<float> ends;  // Of the last step with any pace, as a share of the life. Below zero, this one has.
        float last = 0;
        for (const MotionRecord& step : table_) {
            const bool moves = std::abs(step.pace) >= kLeastPace;
            if (moves) last = static_cast<float>(ends.size() + 1) / kMotionSteps;
            ends.push_back(moves ? -1 : last);
        }
        if (ends.empty()) return {Value::mask(false), age};
        const Value step = clamp(-floor(age / life_ * -float{kMotionSteps}) - 1, 0, kMotionSteps - 1);
        const Value end = polynomial(graph_, {ends}, to_integer(step), 0);
        return {end >= 0, choose(end >= 0, end * life_, age)};
    }

private:
    [[nodiscard]] std::vector<float> pulls(float pull) const {
        std::vector<float> all(std::max<std::size_t>(table_.size(), 1), pull);
        return all;
    }

    [[nodiscard]] Response respond(Value age, Value drag, float first, const std::vector<float>& pull) const {
        std::vector<float> paces;
        for (const MotionRecord& step : table_) paces.push_back(step.pace);
        const auto is_steady = [](const std::vector<float>& row) {
            return std::ranges::min(row) == std::ranges::max(row);
        };
        if (table_.empty() || (is_steady(paces) && is_steady(pull))) {
            const auto [decay, coast, push] = drag.is(0) ? std::array<Value, 3>{1, age, age * age * 0.5F}
                                                         : apply<3>({.code = Code::Coast}, {drag, age});
            return {.travel = ((coast * first) + (push * pull[0])) * (paces.empty() ? 1 : paces[0]),
                    .velocity = (decay * first) + (coast * pull[0])};
        }
        if (drag.is(0)) return without_drag(age, first, pull, paces);
        const Constants constants{.table = graph_.table(std::array{pull, paces})};
        const auto [travel, velocity] =
            apply<2>({.code = Code::Respond, .constants = constants}, {drag, life_, age, first});
        return {.travel = travel, .velocity = velocity};
    }

    /// Then each response is a curve over the life, times a power of its length, and needs no loop.
    [[nodiscard]] Response without_drag(Value age, float first, const std::vector<float>& pull,
                                        const std::vector<float>& paces) const {
        using Terms = std::vector<std::vector<float>>;
        Terms coasted(2);
        Terms gained(2);
        Terms pushed(3);
        const auto add_piece = [](Terms& terms, std::initializer_list<float> rises) {
            float start = 0;
            for (const std::vector<float>& term : terms) start += term.empty() ? 0 : term.back();
            terms[0].push_back(start);
            for (std::size_t term = 1; const float rise : rises) terms[term++].push_back(rise);
        };
        constexpr float kSpan = 1.0F / kMotionSteps;
        for (std::size_t step = 0; step < pull.size(); ++step) {
            add_piece(coasted, {paces[step] * kSpan});
            add_piece(gained, {pull[step] * kSpan});
            add_piece(pushed, {paces[step] * gained[0][step] * kSpan, paces[step] * pull[step] * kSpan * kSpan / 2});
        }
        const Value steps = saturate(age / life_) * float{kMotionSteps};
        const Value whole = min(floor(steps), kMotionSteps - 1);
        const auto at = [&](const Terms& terms) { return polynomial(graph_, terms, to_integer(whole), steps - whole); };
        return {.travel = ((at(coasted) * first) + (at(pushed) * life_)) * life_,
                .velocity = (at(gained) * life_) + first};
    }

    Graph& graph_;
    std::span<const MotionRecord> table_;
    Value drag_, life_;
    float kick_;
};

}  // namespace

PoseValue PoseValue::from(const Inputs& inputs, PoseKind kind) {
    PoseValue pose;
    pose.position = inputs.vector(&PoseValues::position);
    pose.scale = inputs.word(&PoseValues::scale, 0, {.low = 0});
    if (kind >= PoseKind::Turned)
        pose.rotation = {.axis = inputs.vector(&PoseValues::rotation), .w = inputs.word(&PoseValues::rotation, 3)};
    if (kind == PoseKind::Stretched) pose.stretch = inputs.vector(&PoseValues::stretch);
    return pose;
}

Value3 Body::position_in(const PoseValue& pose) const {
    return pose.position +
           ((rotate(pose.rotation, pose.stretch * position) + pose.stretched_in_world(fallen)) * pose.scale);
}

Value3 Body::velocity_in(const PoseValue& pose) const {
    const Value3 moving = rotate(pose.rotation, pose.stretch * velocity) + pose.stretched_in_world(falling);
    if (!launch) return moving;
    const Value stopped = has_stopped(moving);
    const Value3 last = choose(stopped, rotate(pose.rotation, pose.stretch * *launch), moving);
    // Scaling is enough to leave it its direction and no speed to speak of.
    return last * (choose(stopped | is_held, 1e-9F, 1) * way);
}

Body analytic_body(const Subject& subject, const StreamCells& cells, const Inputs& inputs, const SlotValues& slots,
                   Value age) {
    const StreamRecord& record = subject.record;
    std::vector<MotionRecord> table(record.motion != 0 ? kMotionSteps : 0);
    for (std::uint32_t step = 0; step < table.size(); ++step)
        table[step] = cells.read<MotionRecord>(record.motion, step);
    const Responder responder(inputs.graph(), table, slots,
                              subject.is(StreamFlag::Stepped) ? 0.5F / kStepsPerSecond : 0);

    Body body;
    Matrix3 axes = emitter_axes(record);
    Value3 origin = record.origin;
    if (subject.track) {
        const TrackValue key =
            track_at(*subject.track, subject.rides_track() ? inputs.clock(&PlayValues::clock)
                                                           : inputs.clock(&BirthValues::frame_clock));
        origin = key.position + (key.axes() * origin);
        axes = key.axes() * axes;
        body.frame = matrix_of(key.rotation);
    }

    // The axes are applied to each cause, and not to their sum, so that what is fixed at birth takes them only once.
    const Launch launch = launch_of(subject, inputs, slots);
    const Rotation orbit = Rotation::about(record.orbit_axis, slots[Slot::Orbit]);
    const bool orbits = !slots[Slot::Orbit].is(0);
    const auto early = [&](const Value3& v) { return orbits ? v : axes * v; };
    const auto late = [&](const Value3& v) { return orbits ? axes * rotate(orbit, v) : v; };
    const Value spared = min(slots[Slot::Cruise] / max(length(launch.velocity), 1e-20F), 1);
    const auto motion_at = [&](Value time) {
        const Response free = responder.to_launch(time);
        const Response cruise = spared.is(0) ? free : responder.to_cruise(time);
        const auto steady = responder.to_forces(time, early(slots.vector(Slot::Force)), {}, &MotionRecord::force);
        const auto curved = responder.to_forces(time, {}, slots.vector(Slot::CurvedForce), &MotionRecord::force);
        const auto fall = responder.to_forces(time, slots.vector(Slot::Gravity), slots.vector(Slot::CurvedGravity),
                                              &MotionRecord::gravity);
        const Value3 velocity = early(launch.velocity);
        return std::array{(velocity * mix(free.travel, cruise.travel, spared)) + steady[0] + early(curved[0]),
                          (velocity * mix(free.velocity, cruise.velocity, spared)) + steady[1] + early(curved[1]),
                          fall[0], fall[1]};
    };
    const Value pace = slots[Slot::Pace];
    const auto now = motion_at(age);
    const Value3 start = orbits ? launch.position : (axes * launch.position) + origin;
    body.position = late(start + (now[0] * pace)) + (axes * slots.vector(Slot::Offset)) + (orbits ? origin : Value3());
    body.fallen = now[2] * pace;
    if (!subject.faces_its_way()) return body;

    const auto [is_held, last_move] = responder.last_move(age);
    const auto last = last_move.is_same(age) ? now : motion_at(last_move);
    body.velocity = late(last[1]);
    body.falling = last[3];
    body.launch = late(early(launch.velocity));
    body.is_held = is_held;
    body.way = choose(pace < 0, -1, 1);
    return body;
}

}  // namespace brazier::cpu
