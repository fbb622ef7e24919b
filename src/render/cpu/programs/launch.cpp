#include "render/cpu/programs/launch.h"

#include "render/cpu/programs/surface_start.h"

namespace brazier::cpu {
namespace {

/// The size of a shell, uniform by area or volume within the shape's thickness.
Value shell(const SlotValues& slots, int dimensions, Value draw) {
    const Value hollow = 1 - saturate(slots[Slot::Thickness]);
    const Value inner = hollow * hollow * (dimensions == 3 ? hollow : 1);
    return pow(max(mix(inner, 1, draw), 1e-30F), 1.0F / static_cast<float>(dimensions));
}

Value3 on_box(Value along, const Value3& draws) {
    const Value face = floor(along * 6);
    const Value3 point = Value3(face - (floor(face * 0.5F) * 2), draws.y, draws.z) - vec3(0.5F);
    return choose(face >= 4, {point.y, point.z, point.x}, choose(face >= 2, {point.z, point.x, point.y}, point));
}

Value3 on_square(Value along, Value width_share) {
    const Value half = fract(along * 2);
    const Value3 point = choose(half >= width_share, {0.5F, 0, 0.5F - ((half - width_share) / (1 - width_share))},
                                {(half / max(width_share, 1e-30F)) - 0.5F, 0, 0.5F});
    return point * choose(along >= 0.5F, -1, 1);
}

Value3 on_grid(const StreamRecord& record, Value along) {
    const auto columns = static_cast<float>(record.columns);
    const auto rows = static_cast<float>(record.rows);
    Value cell = floor((along * (columns * rows)) + 0.01F);
    cell = choose(cell < columns * rows, cell, 0);
    const Value row = floor((cell + 0.5F) / columns);
    return {((cell - (row * columns) + 0.5F) / columns) - 0.5F, 0, ((row + 0.5F) / rows) - 0.5F};
}

/// A point of the shape, and the way in which the shape sends it.
std::array<Value3, 2> find_start(const Subject& subject, const Inputs& inputs, const SlotValues& slots) {
    const Value key = inputs.word(&BirthValues::key);
    const Value3 draws(unit_random(key, Salt::ShapeA), unit_random(key, Salt::ShapeB), unit_random(key, Salt::ShapeC));
    const Value3 extent = slots.vector(Slot::Extent);
    const Value along = fract(slots[Slot::Along]);
    const auto azimuth = cos_sin(along);
    const Value3 outward(azimuth[0], 0, -azimuth[1]);
    switch (subject.record.shape) {
        case ShapeKind::Circle: return {outward * (extent.x * shell(slots, 2, draws.x)), outward};
        case ShapeKind::Cone: {
            const Value reach = shell(slots, 2, draws.x);
            const auto [up, out] = cos_sin(slots[Slot::Angle] * reach);
            return {outward * (extent.x * reach), Value3(0, up, 0) + (outward * out)};
        }
        case ShapeKind::Torus: {
            const auto [out, up] = cos_sin(draws.y);
            const Value3 direction = (outward * out) + Value3(0, up, 0);
            return {(outward * extent.x) + (direction * (extent.y * shell(slots, 2, draws.x))), direction};
        }
        case ShapeKind::Box: return {on_box(along, draws) * extent * shell(slots, 3, draws.x), kUp};
        case ShapeKind::Rectangle: {
            const Value by_length = abs(extent.x) / max(abs(extent.x) + abs(extent.z), 1e-30F);
            const Value3 rim = on_square(along, mix(by_length, 0.5F, saturate(slots[Slot::Thickness]))) * extent;
            return {rim * shell(slots, 2, draws.x), unit_or(rim, {})};
        }
        case ShapeKind::Grid: return {on_grid(subject.record, along) * extent, kUp};
        case ShapeKind::Surface:
            return surface_start(inputs.word(&BirthValues::surface), draws, inputs.clock(&BirthValues::frame_clock));
        default: {
            const Value height = subject.record.shape == ShapeKind::Hemisphere ? draws.y : (draws.y * 2) - 1;
            const Value3 direction = (outward * sqrt(1 - (height * height))) + Value3(0, height, 0);
            if (subject.record.shape == ShapeKind::Path) return {extent, direction};
            return {direction * (extent.x * shell(slots, 3, draws.x)), direction};
        }
    }
}

Value3 scattered(const Value3& velocity, Value scatter, Value key) {
    if (scatter.is(0)) return velocity;
    const Value3 ahead = unit_or(velocity, kUp);
    const Value3 side = unit_or(cross(ahead, choose(abs(ahead.y) > 0.7F, kRight, kUp)), {});
    const auto azimuth = cos_sin(unit_random(key, Salt::Scatter));
    const auto tilt = cos_sin(scatter);
    return ((ahead * tilt[0]) + (((side * azimuth[0]) + (cross(ahead, side) * azimuth[1])) * tilt[1])) *
           length(velocity);
}

}  // namespace

Launch launch_of(const Subject& subject, const Inputs& inputs, const SlotValues& slots) {
    const auto [point, direction] = find_start(subject, inputs, slots);
    const Value3 position = point * subject.record.shape_scale * (slots.vector(Slot::ShapeGrowth) + vec3(1));
    const Value3 velocity = (direction * slots[Slot::Speed]) + slots.vector(Slot::Velocity) +
                            (unit_or({position.x, 0, position.z}, {}) * slots[Slot::Outward]);
    return {.position = position,
            .velocity = scattered(velocity, slots[Slot::Scatter], inputs.word(&BirthValues::key))};
}

Matrix3 emitter_axes(const StreamRecord& record) {
    // What rounding has left of a zero would cost a multiplication for each particle.
    const auto clean = [](vec3 axis) { return axis * glm::step(glm::length(axis) * 2e-7F, glm::abs(axis)); };
    return {clean(record.axis_x), clean(record.axis_y), clean(record.axis_z)};
}

}  // namespace brazier::cpu
