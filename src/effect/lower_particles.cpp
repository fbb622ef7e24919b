#include "core/text.h"
#include "effect/lower.h"
#include "effect/separate.h"

namespace brazier {
namespace {

constexpr double kTurnsPerDegree = 1.0 / 360;

Vector at_birth(const Vector& vector, const std::string& pointer) {
    return {at_birth(vector[0], pointer), at_birth(vector[1], pointer), at_birth(vector[2], pointer)};
}

/// A field that is integrated over a life has a closed form only if its curve is the same for all particles.
Separated over_life(const Expr& expr, const std::string& pointer) {
    const auto parts = separate(expr, Op::Progress);
    if (!parts || expr.uses(Op::Age)) {
        throw FieldError(
            pointer,
            "this is summed over a life, so it must be a value, plus a value times a curve or formula of t alone");
    }
    return {
        .steady = at_birth(parts->steady, pointer), .scale = at_birth(parts->scale, pointer), .shape = parts->shape};
}

/// What a speed in `expr` has added up to at a particle's age.
Expr integral(const Expr& expr, const std::string& pointer) {
    const Separated parts = over_life(expr, pointer);
    Curve area;
    double sum = 0;
    for (std::uint32_t step = 0; step < kMotionSteps; ++step) {
        const double start = step / double{kMotionSteps};
        const double end = (step + 1) / double{kMotionSteps};
        const double before = std::exchange(sum, sum + (shape_mean(parts.shape, start, end) * (end - start)));
        area.add_hermite(start, end, before, sum, shape_at(parts.shape, start), shape_at(parts.shape, end - 1e-9));
    }
    return (parts.steady * Expr::input(Op::Age)) +
           (parts.scale * Expr::input(Op::Life) * Expr::curve(std::move(area), Expr::input(Op::Progress)));
}

void lower_shape(const Shape& shape, Stream& stream) {
    Slots& slots = stream.slots;
    const Expr along = shape.along.value_or(Expr::input(Op::Random, static_cast<std::uint32_t>(Salt::Along)));
    slots.set(Slot::Extent, at_birth(shape.extent, "/shape"));
    slots[Slot::Thickness] = at_birth(shape.thickness, "/shape/thickness");
    slots[Slot::Along] = at_birth(along, "/shape/along") * at_birth(shape.arc, "/shape/arc") * kTurnsPerDegree;
    slots[Slot::Angle] = at_birth(shape.angle, "/shape/angle") * kTurnsPerDegree;
    stream.record.shape = shape.kind;
    stream.record.shape_scale = shape.scale;
    stream.record.columns = shape.columns;
    stream.record.rows = shape.rows;
}

void lower_motion(const Motion& motion, Stream& stream) {
    Slots& slots = stream.slots;
    slots[Slot::Speed] = at_birth(motion.speed, "/motion/speed");
    slots[Slot::Outward] = at_birth(motion.outward, "/motion/outward");
    slots[Slot::Scatter] = at_birth(motion.scatter, "/motion/scatter") * kTurnsPerDegree;
    slots[Slot::Drag] = Expr::binary(Op::Max, at_birth(motion.drag, "/motion/drag"), 0);
    slots[Slot::Cruise] = Expr::binary(Op::Max, at_birth(motion.cruise, "/motion/cruise"), 0);
    slots[Slot::Orbit] = integral(motion.orbit, "/motion/orbit") * kTurnsPerDegree;
    slots.set(Slot::Velocity, at_birth(motion.velocity, "/motion/velocity"));
    slots.set(Slot::Offset, motion.offset);
    stream.record.orbit_axis = motion.orbit_axis;

    const Separated pace = over_life(motion.speed_over_life, "/motion/speedOverLife");
    if (!pace.steady.is(0) && !pace.scale.is(0))
        throw FieldError("/motion/speedOverLife", "this must be a value times a curve or formula of t alone");
    slots[Slot::Pace] = pace.steady + pace.scale;

    std::vector<MotionRecord> steps(kMotionSteps);
    bool curved = false;
    const auto tabulate = [&](const Expr& shape, auto&& field) {
        curved = curved || !shape.constant();
        for (std::uint32_t step = 0; step < kMotionSteps; ++step) {
            field(steps[step]) =
                static_cast<float>(shape_mean(shape, step / double{kMotionSteps}, (step + 1) / double{kMotionSteps}));
        }
    };
    const auto lower_force = [&](const Vector& force, const std::string& pointer, Slot steady, Slot scale,
                                 vec3 MotionRecord::* member) {
        for (int axis = 0; axis < 3; ++axis) {
            const Separated parts = over_life(force[axis], pointer);
            (&slots[steady])[axis] = parts.steady;
            (&slots[scale])[axis] = parts.scale;
            tabulate(parts.shape, [&](MotionRecord& step) -> float& { return (step.*member)[axis]; });
        }
    };
    tabulate(pace.shape, [](MotionRecord& step) -> float& { return step.pace; });
    lower_force(motion.gravity, "/motion/gravity", Slot::Gravity, Slot::CurvedGravity, &MotionRecord::gravity);
    lower_force(motion.force, "/motion/force", Slot::Force, Slot::CurvedForce, &MotionRecord::force);
    if (curved) stream.motion = std::move(steps);
}

void lower_looks(const Emitter& emitter, Stream& stream) {
    Slots& slots = stream.slots;
    const Sprite& sprite = emitter.sprite;
    const auto rgb = [](const Rgba& color) { return Vector{color[0], color[1], color[2]}; };
    const auto& [wide, tall, deep] = emitter.proportions;
    slots.set(Slot::Size, {emitter.size * wide, emitter.size * tall, emitter.size * deep});
    slots.set(Slot::Color, rgb(emitter.color));
    slots[Slot::Opacity] = emitter.color[3] * emitter.opacity;
    slots[Slot::Brightness] = emitter.brightness;
    slots[Slot::Rotation] = (emitter.sprite_rotation + integral(emitter.spin, "/spin")) * kTurnsPerDegree;
    slots[Slot::Frame] = sprite.frame;
    slots[Slot::Stretch] = sprite.stretch * Expr::unary(Op::Abs, emitter.motion.speed_over_life);

    const bool flame = sprite.look == LookKind::Flame;
    const bool tones = flame || emitter.core || emitter.outer;
    if (tones) {
        slots.set(Slot::Core, rgb(emitter.core.value_or(flame ? Rgba{1, 0.9, 0.4, 1} : emitter.color)));
        slots.set(Slot::Outer, rgb(emitter.outer.value_or(emitter.color)));
    }

    stream.record.facing = sprite.facing;
    stream.record.pivot = (sprite.pivot * 2.0F) - 1.0F;
    stream.record.sprite_scale = sprite.scale;
    stream.look = {.kind = sprite.look,
                   .flags = flag_if(sprite.blend == BlendMode::Additive, LookFlag::Additive) |
                            flag_if(sprite.blend == BlendMode::Opaque, LookFlag::Opaque) |
                            flag_if(tones, LookFlag::Tones) | flag_if(sprite.texture != nullptr, LookFlag::Textured) |
                            flag_if(sprite.blend_frames, LookFlag::BlendFrames),
                   .falloff = sprite.falloff,
                   .shape = sprite.look_shape,
                   .columns = sprite.columns,
                   .frames = sprite.columns * sprite.rows,
                   .cutoff = sprite.cutoff};
    if (sprite.texture)
        stream.look.tile = vec2(sprite.texture->width, sprite.texture->height) / vec2(sprite.columns, sprite.rows);
}

}  // namespace

Expr at_birth(const Expr& expr, const std::string& pointer) {
    if (varies_in_life(expr)) throw FieldError(pointer, "this is fixed at birth, so it cannot depend on t or age");
    return expr.with(Op::Cycle, Op::BirthCycle).with(Op::Parameter, Op::BirthParameter).with(Op::Phase, Op::BirthPhase);
}

void lower_particles(const Emitter& emitter, Stream& stream) {
    if (emitter.life.uses(Op::Life)) throw FieldError("/life", "a life cannot depend on itself");
    stream.slots[Slot::Life] = at_birth(emitter.life, "/life");
    lower_shape(emitter.shape, stream);
    lower_motion(emitter.motion, stream);
    lower_looks(emitter, stream);

    StreamRecord& record = stream.record;
    record.axis_x = rotate(emitter.rotation, {emitter.scale.x, 0, 0});
    record.axis_y = rotate(emitter.rotation, {0, emitter.scale.y, 0});
    record.axis_z = rotate(emitter.rotation, {0, 0, emitter.scale.z});
    record.origin = emitter.position;
    record.flags |= flag_if(emitter.world_space, StreamFlag::WorldSpace) |
                    flag_if(emitter.sprite.depth_test, StreamFlag::DepthTest) |
                    flag_if(emitter.sprite.pixels, StreamFlag::PixelSize);
}

}  // namespace brazier
