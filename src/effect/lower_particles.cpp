#include "core/text.h"
#include "effect/lower.h"
#include "effect/separate.h"

namespace brazier {
namespace {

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

/// What a speed in `expr` has added up to at a particle's age, with `head_start` seconds of it before birth.
Expr integral(const Expr& expr, const std::string& pointer, double head_start = 0) {
    const Separated parts = over_life(expr, pointer);
    Curve area;
    double sum = 0;
    for (std::uint32_t step = 0; step < kMotionSteps; ++step) {
        const double start = step / double{kMotionSteps};
        const double end = (step + 1) / double{kMotionSteps};
        const double before = std::exchange(sum, sum + (shape_mean(parts.shape, start, end) * (end - start)));
        area.add_hermite(start, end, before, sum, shape_at(parts.shape, start), shape_at(parts.shape, end - 1e-9));
    }
    return (parts.steady * (Expr::input(Op::Age) + head_start)) +
           (parts.scale * (shape_at(parts.shape, 0) * head_start)) +
           (parts.scale * Expr::input(Op::Life) * Expr::curve(std::move(area), Expr::input(Op::Progress)));
}

/// An angle in turns. One that grows with time is kept within 16 turns of zero, where a float is fine enough.
Expr bounded_turns(const Expr& turns) {
    constexpr double kPeriod = 32;
    return turns.grows() ? (Expr::unary(Op::Fract, (turns / kPeriod) + 0.5) - 0.5) * kPeriod : turns;
}

void lower_shape(const Shape& shape, Stream& stream) {
    Slots& slots = stream.slots;
    const Expr along = shape.along.value_or(Expr::input(Op::Random, static_cast<std::uint32_t>(Salt::Along)));
    slots.set(Slot::Extent, at_birth(shape.extent, "/shape"));
    slots[Slot::Thickness] = at_birth(shape.thickness, "/shape/thickness");
    slots[Slot::Along] = at_birth(along, "/shape/along") * at_birth(shape.arc, "/shape/arc") * kTurnsPerDegree;
    if (slots[Slot::Along].grows()) slots[Slot::Along] = Expr::unary(Op::Fract, slots[Slot::Along]);
    slots[Slot::Angle] = at_birth(shape.angle, "/shape/angle") * kTurnsPerDegree;
    stream.record.shape = shape.kind;
    for (int axis = 0; axis < 3; ++axis) {
        const Expr& scale = shape.scale[axis];
        stream.record.shape_scale[axis] = static_cast<float>(scale.constant().value_or(1));
        if (scale.constant()) continue;
        (&slots[Slot::ShapeGrowth])[axis] = at_birth(scale, "/shape/scale") - 1;
        stream.record.flags |= flag_if(true, StreamFlag::Animated);
    }
    stream.record.columns = shape.columns;
    stream.record.rows = shape.rows;
}

void lower_placement(const Emitter& emitter, Stream& stream) {
    StreamRecord& record = stream.record;
    const mat3 axes = axes_of(emitter.rotation, emitter.scale, emitter.shear);
    record.axis_x = axes[0];
    record.axis_y = axes[1];
    record.axis_z = axes[2];
    record.origin = emitter.position;
    stream.track = emitter.track;
    const bool lends_axes = std::ranges::count(emitter.triggers, Alignment::Particle, &Trigger::alignment) > 0;
    record.flags |=
        flag_if(emitter.track != nullptr, StreamFlag::Animated) | flag_if(lends_axes, StreamFlag::LendsAxes);

    const auto in_world = [](const ForceField& field) { return field.record.in_world != 0; };
    const bool feels_world = !emitter.collision.colliders.empty() || !emitter.motion.wind.is(0) ||
                             std::ranges::any_of(emitter.motion.fields, in_world);
    if (emitter.track && !emitter.world_space && feels_world) {
        throw FieldError("/track", R"(particles that ride a track cannot collide, or feel the wind or the world's )"
                                   R"(fields; set "space" to "world")");
    }
}

void lower_launch(const Motion& motion, Stream& stream) {
    Slots& slots = stream.slots;
    slots[Slot::Speed] = at_birth(motion.speed, "/motion/speed");
    slots[Slot::Outward] = at_birth(motion.outward, "/motion/outward");
    slots[Slot::Scatter] = at_birth(motion.scatter, "/motion/scatter") * kTurnsPerDegree;
    slots.set(Slot::Velocity, at_birth(motion.velocity, "/motion/velocity"));
    slots.set(Slot::Offset, motion.offset);
    stream.record.orbit_axis = motion.orbit_axis;
    stream.record.head_start = static_cast<float>(motion.head_start);
}

void lower_closed_motion(const Motion& motion, Stream& stream) {
    Slots& slots = stream.slots;
    slots[Slot::Drag] = Expr::binary(Op::Max, at_birth(motion.drag, "/motion/drag"), 0);
    slots[Slot::Cruise] = Expr::binary(Op::Max, at_birth(motion.cruise, "/motion/cruise"), 0);
    slots[Slot::Orbit] = integral(motion.orbit, "/motion/orbit", motion.head_start) * kTurnsPerDegree;

    const Separated pace = over_life(motion.speed_over_life, "/motion/speedOverLife");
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

LookRecord to_record(const Sprite& sprite) {
    const auto blends = [&sprite](BlendMode mode, LookFlag flag) { return flag_if(sprite.blend == mode, flag); };
    return {.kind = sprite.look,
            .flags = blends(BlendMode::Additive, LookFlag::Additive) | blends(BlendMode::Opaque, LookFlag::Opaque) |
                     blends(BlendMode::Multiply, LookFlag::Multiply) | blends(BlendMode::Subtract, LookFlag::Subtract) |
                     blends(BlendMode::Distort, LookFlag::Distort) |
                     flag_if(sprite.blend == BlendMode::Opaque && sprite.depth_test, LookFlag::WritesDepth) |
                     flag_if(sprite.texture != nullptr, LookFlag::Textured) |
                     flag_if(sprite.blend_frames, LookFlag::BlendFrames) |
                     flag_if(sprite.premultiplied, LookFlag::Premultiplied) | flag_if(sprite.lit, LookFlag::Lit) |
                     flag_if(sprite.soft.y > 0 && sprite.blend != BlendMode::Opaque, LookFlag::Soft) |
                     flag_if(!sprite.dissolve.is(0), LookFlag::Dissolve) |
                     flag_if(sprite.wrap == Wrap::Repeat, LookFlag::Repeat) |
                     flag_if(sprite.wrap == Wrap::Mirror, LookFlag::Mirror) |
                     flag_if(!sprite.smooth, LookFlag::Nearest) | flag_if(sprite.ribbon, LookFlag::Segment) |
                     flag_if(sprite.decal_depth > 0, LookFlag::Decal),
            .falloff = sprite.falloff,
            .shape = sprite.look_shape,
            .columns = sprite.columns,
            .frames = sprite.columns * sprite.rows,
            .cutoff = sprite.cutoff,
            .soft = sprite.soft,
            .tiling = sprite.tiling,
            .corners = static_cast<float>(sprite.corners),
            .dissolve_glow = sprite.dissolve_glow,
            .sides = sprite.sides,
            .decal_depth = sprite.decal_depth};
}

/// A mesh's UVs may colour and move its corners, but a triangle's must agree on all else.
bool varies_by_corner(const Stream& stream) {
    const auto is_within = [](Slot slot, Slot first, Slot end) { return slot >= first && slot < end; };
    bool any = false;
    for (std::size_t number = 0; number < stream.slots.all().size(); ++number) {
        const Expr& value = stream.slots.all()[number];
        if (!value.uses(Op::U) && !value.uses(Op::V)) continue;
        const auto slot = static_cast<Slot>(number);
        const bool may_vary = slot == Slot::Rotation || (slot == Slot::Frame && has(stream.look, LookFlag::Strips)) ||
                              is_within(slot, Slot::Offset, Slot::Cruise) ||
                              is_within(slot, Slot::Color, Slot::LightRange) ||
                              is_within(slot, Slot::Turns, Slot::SpeedLimit);
        if (!has(stream.look, LookFlag::Triangle) || !may_vary) {
            throw FieldError("",
                             "only the colour, opacity, brightness, size, offset and turns of a mesh or a beam can "
                             "depend on u or v");
        }
        any = true;
    }
    return any;
}

void lower_layering(const Sprite& sprite, const Layering& layering, Stream& stream) {
    LookRecord& look = stream.look;
    look.flags |= flag_if(true, LookFlag::Layered) | flag_if(layering.has(LayerUse::Normals), LookFlag::NormalMapped) |
                  flag_if(layering.has(LayerUse::PositiveLight), LookFlag::SixWay);
    if ((layering.record.flags & flag_if(true, LayeringFlag::Erodes)) != 0)
        look.flags &= ~flag_if(true, LookFlag::Dissolve);
    look.tile = vec2(1U << kLayeredLevels);
    look.tiling = vec2(1);
    look.last_level = kLayeredLevels;
    // The particles of a ribbon must agree, or its image would break at each of them.
    const Expr start = Expr::input(sprite.ribbon ? Op::PlayRandom : Op::Random, static_cast<std::uint32_t>(Salt::Pan));
    stream.slots[Slot::Pan] =
        Expr::unary(Op::Fract, start + Expr::unary(Op::Fract, Expr::input(Op::Clock) / kPanSeconds));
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
    slots[Slot::Rotation] =
        bounded_turns((emitter.sprite_rotation + integral(emitter.spin, "/spin")) * kTurnsPerDegree);
    slots[Slot::Frame] = sprite.frame.grows() ? mod(sprite.frame, sprite.columns * sprite.rows) : sprite.frame;
    slots[Slot::Stretch] = sprite.stretch * Expr::unary(Op::Abs, emitter.motion.speed_over_life);

    const bool flame = sprite.look == LookKind::Flame;
    const bool tones = flame || emitter.core || emitter.outer;
    if (tones) {
        slots.set(Slot::Core, rgb(emitter.core.value_or(flame ? Rgba{1, 0.9, 0.4, 1} : emitter.color)));
        slots.set(Slot::Outer, rgb(emitter.outer.value_or(emitter.color)));
    }

    slots[Slot::Scroll] = Expr::unary(Op::Fract, sprite.scroll[0] / 2);
    (&slots[Slot::Scroll])[1] = Expr::unary(Op::Fract, sprite.scroll[1] / 2);
    slots[Slot::Dissolve] = sprite.dissolve;
    slots[Slot::Distortion] = sprite.distortion;
    if (emitter.light) {
        slots[Slot::LightIntensity] = emitter.light->intensity;
        slots[Slot::LightRange] = emitter.light->range;
        stream.record.light_size = emitter.light->size;
    }
    for (const Turn& turn : emitter.turns) {
        Expr* values = &slots[Slot::Turns] + (std::size_t{4} * stream.record.turns);
        std::ranges::copy(turn.axis, values);
        values[3] = bounded_turns(
            (turn.angle + integral(turn.spin, concat("/turns/", stream.record.turns++, "/spin"))) * kTurnsPerDegree);
    }

    if (sprite.facing >= Facing::Beam) slots.set(Slot::Turns, sprite.axis);

    stream.record.facing = sprite.facing;
    stream.record.pivot = (sprite.pivot * 2.0F) - 1.0F;
    stream.record.sprite_scale = sprite.scale;
    stream.look = to_record(sprite);
    stream.look.flags |= flag_if(tones, LookFlag::Tones) | flag_if(!emitter.mesh.empty(), LookFlag::Triangle) |
                         flag_if(sprite.has_strips, LookFlag::Strips);
    if (sprite.layering) lower_layering(sprite, *sprite.layering, stream);
}

}  // namespace

Expr at_birth(const Expr& expr, const std::string& pointer) {
    if (varies_in_life(expr)) throw FieldError(pointer, "this is fixed at birth, so it cannot depend on t or age");
    return expr.with(Op::Cycle, Op::BirthCycle)
        .with(Op::Parameter, Op::BirthParameter)
        .with(Op::Phase, Op::BirthPhase)
        .with(Op::Time, Op::BirthTime);
}

void lower_particles(const Emitter& emitter, Stream& stream) {
    if (emitter.life.uses(Op::Life)) throw FieldError("/life", "a life cannot depend on itself");
    if (emitter.life.uses(Op::Count)) throw FieldError("/life", "a life cannot depend on count");
    stream.slots[Slot::Life] = at_birth(emitter.life, "/life");
    lower_shape(emitter.shape, stream);
    lower_launch(emitter.motion, stream);
    if (has(stream.record, StreamFlag::Simulated)) {
        lower_stepped_motion(emitter, stream);
    } else {
        lower_closed_motion(emitter.motion, stream);
    }
    lower_looks(emitter, stream);
    lower_placement(emitter, stream);

    StreamRecord& record = stream.record;
    record.thinning = emitter.thinning;
    record.pieces = std::max(static_cast<std::uint32_t>(emitter.mesh.size() / 3), 1U);
    // Only plain additive sprites can be splatted. The sorted list has room for all the rest.
    const bool needs_quads = has(stream.look, LookFlag::Triangle) || has(stream.look, LookFlag::Segment) ||
                             emitter.sprite.lit || emitter.sprite.layering || emitter.sprite.decal_depth > 0 ||
                             emitter.sprite.blend != BlendMode::Additive;
    record.flags |= flag_if(needs_quads, StreamFlag::Sorted) |
                    flag_if(emitter.sprite.blend == BlendMode::Additive || emitter.sprite.blend == BlendMode::Subtract,
                            StreamFlag::AddsLight) |
                    flag_if(emitter.light.has_value(), StreamFlag::EmitsLight) |
                    flag_if(emitter.sprite.hidden, StreamFlag::Undrawn) |
                    flag_if(varies_by_corner(stream), StreamFlag::PerCorner);
    record.flags |= flag_if(emitter.world_space, StreamFlag::WorldSpace) |
                    flag_if(emitter.sprite.depth_test, StreamFlag::DepthTest) |
                    flag_if(emitter.sprite.pixels, StreamFlag::PixelSize);
}

}  // namespace brazier
