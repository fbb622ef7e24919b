#include "effect/reference.h"

#include <glm/ext/quaternion_common.hpp>

#include "core/hash.h"
#include "effect/reference_births.h"

namespace brazier {
namespace {

constexpr vec3 kUp(0, 1, 0);
constexpr int kSubsteps = 16;

float turn_cos(float turns) { return static_cast<float>(std::cos(turns * kTurn)); }
float turn_sin(float turns) { return static_cast<float>(std::sin(turns * kTurn)); }
vec3 unit_or(vec3 v, vec3 fallback) { return glm::dot(v, v) > 1e-30F ? glm::normalize(v) : fallback; }

Transform transform_at(const Script& script, Ticks clock) {
    const auto reached = [clock](const Script::Waypoint& point) { return to_ticks(point.time) >= clock; };
    const auto next = std::ranges::find_if(script.path, reached);
    if (next == script.path.end()) return script.path.back().transform;
    if (next == script.path.begin()) return next->transform;

    const Transform& a = (next - 1)->transform;
    const Transform& b = next->transform;
    const auto share = static_cast<float>((to_seconds(clock) - (next - 1)->time) / (next->time - (next - 1)->time));
    const auto as_quat = [](Quat q) { return quat(q.w, vec3(q.x, q.y, q.z)); };
    const quat turn = glm::slerp(as_quat(a.rotation), as_quat(b.rotation), share);
    return {.position = to_public(glm::mix(to_glm(a.position), to_glm(b.position), share)),
            .rotation = {.x = turn.x, .y = turn.y, .z = turn.z, .w = turn.w},
            .axis_scale = to_public(glm::mix(glm::abs(to_glm(a.axis_scale)), glm::abs(to_glm(b.axis_scale)), share) *
                                    glm::sign(to_glm(b.axis_scale)))};
}

Ticks on_its_step(Births births, Ticks due) {
    if (births == Births::Population) return due;
    const Ticks slack = births == Births::Burst ? -Ticks{kStepSlackTicks} : Ticks{kStepSlackTicks};
    return static_cast<Ticks>(std::ceil(to_seconds(due + slack) * kStepsPerSecond)) * kTicksPerSecond / kStepsPerSecond;
}

/// One living particle's fields.
class Attributes {
public:
    Attributes(const Emitter& emitter, const Stream& stream, const Inputs& inputs)
        : emitter_(emitter), stream_(stream), inputs_(inputs) {}

    [[nodiscard]] float scalar(Slot slot, int lane = 0) const {
        return static_cast<float>(evaluate(stream_.slots.at(slot, lane), inputs_));
    }
    [[nodiscard]] vec3 vector(Slot slot) const { return {scalar(slot, 0), scalar(slot, 1), scalar(slot, 2)}; }

    [[nodiscard]] vec3 position(const Transform& play, Ticks frame_clock) const {
        auto [start, direction] = this->start();
        start *= stream_.record.shape_scale * (1.0F + vector(Slot::ShapeGrowth));
        const vec3 launch = scattered((direction * scalar(Slot::Speed)) + vector(Slot::Velocity) +
                                      (unit_or({start.x, 0, start.z}, vec3(0)) * scalar(Slot::Outward)));
        const vec3 spared = unit_or(launch, vec3(0)) * std::min(scalar(Slot::Cruise), glm::length(launch));

        const vec3 travelled = travel(launch - spared, spared, Slot::Force, Slot::CurvedForce, &MotionRecord::force);
        const float half_orbit = scalar(Slot::Orbit) / 2;
        const vec3 own =
            rotate(vec4(emitter_.motion.orbit_axis * turn_sin(half_orbit), turn_cos(half_orbit)), start + travelled) +
            vector(Slot::Offset);
        const vec3 scaled = own * emitter_.scale;
        const vec3 slant(glm::dot(vec2(emitter_.shear), vec2(scaled.y, scaled.z)), emitter_.shear.z * scaled.z, 0);
        vec3 in_play = emitter_.position + rotate(emitter_.rotation, scaled + slant);
        if (emitter_.track) in_play = carried(emitter_.track->at(frame_clock), in_play);
        const vec3 fallen = travel(vec3(0), vec3(0), Slot::Gravity, Slot::CurvedGravity, &MotionRecord::gravity);
        const vec4 turn = to_glm(play.rotation);
        const vec3 scale = to_glm(play.axis_scale);
        const vec3 fallen_in_play = rotate(turn * vec4(-1, -1, -1, 1), fallen);
        return to_glm(play.position) + rotate(turn, (scale * in_play) + (glm::abs(scale) * fallen_in_play));
    }

private:
    [[nodiscard]] float draw(Salt salt) const {
        return unit_random(inputs_.particle_key, static_cast<std::uint32_t>(salt));
    }

    [[nodiscard]] float shell(float dimensions) const {
        const float hollow = std::pow(1 - std::clamp(scalar(Slot::Thickness), 0.0F, 1.0F), dimensions);
        return std::pow(std::lerp(hollow, 1.0F, draw(Salt::ShapeA)), 1 / dimensions);
    }

    /// Position and direction.
    [[nodiscard]] std::pair<vec3, vec3> start() const {
        const vec3 extent = vector(Slot::Extent);
        const float along = glm::fract(scalar(Slot::Along));
        const vec3 outward(turn_cos(along), 0, -turn_sin(along));
        const float b = draw(Salt::ShapeB);
        switch (emitter_.shape.kind) {
            case ShapeKind::Circle: return {outward * extent.x * shell(2), outward};
            case ShapeKind::Cone: {
                const float tilt = scalar(Slot::Angle) * shell(2);
                return {outward * extent.x * shell(2), (kUp * turn_cos(tilt)) + (outward * turn_sin(tilt))};
            }
            case ShapeKind::Torus: {
                const vec3 direction = (outward * turn_cos(b)) + (kUp * turn_sin(b));
                return {(outward * extent.x) + (direction * extent.y * shell(2)), direction};
            }
            case ShapeKind::Box: {
                const int face = static_cast<int>(along * 6);
                vec3 point;
                point[face / 2] = static_cast<float>(face % 2);
                point[((face / 2) + 1) % 3] = b;
                point[((face / 2) + 2) % 3] = draw(Salt::ShapeC);
                return {(point - 0.5F) * extent * shell(3), kUp};
            }
            case ShapeKind::Rectangle: {
                const float width =
                    std::lerp(extent.x / (extent.x + extent.z), 0.5F, std::clamp(scalar(Slot::Thickness), 0.0F, 1.0F));
                const float half = glm::fract(2 * along);
                const vec3 corner = half < width ? vec3((half / width) - 0.5F, 0, 0.5F)
                                                 : vec3(0.5F, 0, 0.5F - ((half - width) / (1 - width)));
                const vec3 rim = corner * extent * (along < 0.5F ? 1.0F : -1.0F);
                return {rim * shell(2), unit_or(rim, vec3(0))};
            }
            case ShapeKind::Grid: {
                const vec2 size(emitter_.shape.columns, emitter_.shape.rows);
                const float cell = std::fmod(std::floor((along * size.x * size.y) + 0.01F), size.x * size.y);
                const vec2 place = ((vec2(std::fmod(cell, size.x), std::floor(cell / size.x)) + 0.5F) / size) - 0.5F;
                return {vec3(place.x, 0, place.y) * extent, kUp};
            }
            case ShapeKind::Surface: {
                const TriangleRecord& triangle =
                    *(std::ranges::upper_bound(emitter_.shape.triangles, draw(Salt::ShapeA), {},
                                               &TriangleRecord::share_before) -
                      1);
                const vec2 drawn(b, draw(Salt::ShapeC));
                const vec2 weights = drawn.x + drawn.y > 1 ? 1.0F - drawn : drawn;
                return {triangle.corner + (triangle.edge_a * weights.x) + (triangle.edge_b * weights.y),
                        glm::normalize(glm::cross(triangle.edge_a, triangle.edge_b))};
            }
            default: {
                const float height = emitter_.shape.kind == ShapeKind::Hemisphere ? b : (2 * b) - 1;
                const vec3 direction = (outward * std::sqrt(1 - (height * height))) + (kUp * height);
                return {direction * extent.x * shell(3), direction};
            }
        }
    }

    [[nodiscard]] vec3 scattered(vec3 velocity) const {
        const vec3 ahead = unit_or(velocity, kUp);
        const vec3 side = glm::normalize(glm::cross(ahead, std::abs(ahead.y) > 0.7F ? vec3(1, 0, 0) : kUp));
        const vec3 lean =
            (side * turn_cos(draw(Salt::Scatter))) + (glm::cross(ahead, side) * turn_sin(draw(Salt::Scatter)));
        return glm::length(velocity) *
               ((ahead * turn_cos(scalar(Slot::Scatter))) + (lean * turn_sin(scalar(Slot::Scatter))));
    }

    /// Steps the equation of motion by the midpoint rule, where the GPU solves it.
    [[nodiscard]] vec3 travel(vec3 velocity, vec3 spared, Slot steady, Slot scale, vec3 MotionRecord::* curve) const {
        const float drag = scalar(Slot::Drag);
        const vec3 steady_part = vector(steady);
        const vec3 curve_scale = vector(scale);
        const double span = inputs_.life / kMotionSteps;
        const double age = inputs_.age + emitter_.motion.head_start;
        vec3 moved(0);
        for (std::uint32_t step = 0; step < kMotionSteps && step * span < age; ++step) {
            const MotionRecord means = stream_.motion.empty() ? MotionRecord{} : stream_.motion[step];
            const vec3 pull = steady_part + (curve_scale * (means.*curve));
            if (step == 0 && emitter_.stepped) velocity += pull / (2.0F * kStepsPerSecond);
            const auto length = static_cast<float>(std::min(span, age - (step * span)));
            const int substeps = kSubsteps + static_cast<int>(40 * drag * length);
            const float dt = length / static_cast<float>(substeps);
            for (int substep = 0; substep < substeps; ++substep) {
                const vec3 halfway = velocity + ((pull - (drag * velocity)) * (dt / 2));
                moved += (halfway + spared) * (means.pace * dt);
                velocity += (pull - (drag * halfway)) * dt;
            }
        }
        return moved * scalar(Slot::Pace);
    }

    const Emitter& emitter_;
    const Stream& stream_;
    const Inputs& inputs_;
};

Particle describe(const Emitter& emitter, const Stream& stream, const Inputs& inputs, const Transform& play,
                  Ticks frame_clock) {
    const Attributes fields(emitter, stream, inputs);
    return {.play = {},
            .emitter = stream.emitter,
            .id = inputs.particle_key,
            .position = to_public(fields.position(play, frame_clock)),
            .size = to_public(fields.vector(Slot::Size) *
                              (emitter.sprite.pixels ? 1 : median(glm::abs(to_glm(play.axis_scale))))),
            .size_in_pixels = emitter.sprite.pixels,
            .color = to_color(vec4(fields.vector(Slot::Color), fields.scalar(Slot::Opacity))),
            .rotation = fields.scalar(Slot::Rotation) * 360,
            .frame = fields.scalar(Slot::Frame),
            .age = static_cast<float>(inputs.age),
            .life = static_cast<float>(inputs.life)};
}

}  // namespace

std::vector<Particle> reference_particles(const CompiledEffect& effect, const Script& script, double time) {
    const Ticks clock = to_ticks(time);
    std::vector<Particle> particles;
    for (std::size_t number = 0; number < effect.streams.size(); ++number) {
        const Stream& stream = effect.streams[number];
        const Emitter& emitter = effect.model.emitters[stream.emitter];
        const Ticks now = stream.time_at(clock);
        const Ticks stopped_at = to_ticks(std::min(time, script.stopped_gently.value_or(time)));
        const Ticks last_birth = std::min(stream.record.last_birth, stream.time_at(stopped_at));
        if (has(stream.record, StreamFlag::Simulated) || stopped_at < stream.record.delay) continue;

        for (ReferenceBirth birth : reference_births(effect, number, script, clock)) {
            if (birth.time < 0 || birth.time > last_birth) continue;
            // A birth that waits for a step still takes the place that its emitter had when it was due.
            const Ticks frame_clock = clock - (static_cast<Ticks>(emitter.world_space) * (now - birth.time));
            if (emitter.stepped) birth.time = on_its_step(stream.record.births, birth.time);
            const Ticks age = now - birth.time;
            if (age < 0 || age >= stream.record.longest_life) continue;
            Inputs inputs{.age = to_seconds(age),
                          .index = static_cast<double>(birth.index),
                          .cycle = stream.cycle_at(now),
                          .birth_cycle = stream.cycle_at(birth.time),
                          .clock = clock,
                          .birth_clock = clock - age,
                          .particle_key = birth.key,
                          .shot_key = birth.shot_key,
                          .play_key = stream_key(script.seed, number),
                          .parameters = parameters_before(effect, script, clock + 1),
                          .birth_parameters = parameters_before(effect, script, clock - age)};
            const Attributes fields(emitter, stream, inputs);
            const Ticks life = birth.life.value_or(to_ticks(evaluate(stream.slots.at(Slot::Life), inputs)));
            if (age + to_ticks(emitter.motion.head_start) >= life || inputs.index + 0.5 > fields.scalar(Slot::Count))
                continue;

            inputs.life = to_seconds(life);
            const Transform play = transform_at(script, emitter.world_space ? frame_clock : clock + 1);
            particles.push_back(describe(emitter, stream, inputs, play, frame_clock));
        }
    }
    return particles;
}

}  // namespace brazier
