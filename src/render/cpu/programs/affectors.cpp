#include "render/cpu/programs/affectors.h"

#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

Contact only_where(Value mask, Contact contact) {
    contact.share = choose(mask, contact.share, 2);
    return contact;
}

Contact collide_plane(const Value3& point, const Value3& normal, const Value3& start, const Value3& end, Value radius) {
    const Value before = dot(start - point, normal) - radius;
    const Value after = dot(end - point, normal) - radius;
    const Value share = saturate(before / max(before - after, 1e-30F));
    return only_where(after < min(before, 0), {share, mix(start, end, share) - (normal * min(before, 0)), normal});
}

Contact collide_sphere(const Value3& center, Value radius, const Value3& start, const Value3& end) {
    const Value3 offset = start - center;
    const Value3 way = end - start;
    const Value approach = -dot(offset, way);
    const Value margin = (approach * approach) - (dot(way, way) * (dot(offset, offset) - (radius * radius)));
    const Value share = max((approach - sqrt(margin)) / max(dot(way, way), 1e-30F), 0);
    const Value3 normal = unit_or(offset + (way * share), kUp);
    return only_where((approach > 0) & (margin >= 0), {share, center + (normal * radius), normal});
}

/// Round the origin, along the axes.
Contact collide_plain_box(const Value3& half, const Value3& start, const Value3& end) {
    const Value3 way = each_part([](Value part) { return choose(abs(part) < 1e-20F, 1e-20F, part); }, end - start);
    const Value3 entries = (-(sign(way) * half) - start) / way;
    const Value3 exits = ((sign(way) * half) - start) / way;
    const Value entry = max(entries.x, max(entries.y, entries.z));
    const Value exit = min(exits.x, min(exits.y, exits.z));
    const Value3 point = start + (way * max(entry, 0));
    const Value3 gaps = abs(point) - half;
    const Value3 nearest = choose(gaps.x > max(gaps.y, gaps.z), kRight, choose(gaps.y >= gaps.z, kUp, kBack));
    const Value3 normal = nearest * each_part([](Value part) { return choose(part < 0, -1, 1); }, point);
    return only_where((entry <= exit) & (exit > 0) & (dot(normal, way) < 0),
                      {max(entry, 0), point - (normal * dot(gaps, nearest)), normal});
}

}  // namespace

Affector::Affector(const Subject& subject, const SlotValues& slots, std::size_t number, const PoseValue& pose)
    : subject_(subject),
      record_(subject.affectors[number]),
      pose_(pose),
      position_(slots.vector(Slot::Affectors, 8 * number)),
      direction_(slots.vector(Slot::Affectors, (8 * number) + 4)),
      amount_(slots.at(Slot::Affectors, (8 * number) + 3)),
      extra_(slots.at(Slot::Affectors, (8 * number) + 7)),
      radius_(slots[Slot::Radius]) {
    if (record_.in_world != 0) {
        scale_ = 1 / pose.scale;
        stretch_ = pose.stretch;
        position_ = unrotate(pose.rotation, position_ - pose.position) * scale_;
        if (record_.kind != AffectorKind::Box) direction_ = unrotate(pose.rotation, direction_);
    }
    // The play's own spheres and boxes are stretched with it. All else is met once its space is stretched.
    if ((record_.kind == AffectorKind::Plane && record_.in_world == 0) || record_.kind == AffectorKind::Depth) {
        stretch_ = pose.stretch;
        position_ = position_ * stretch_;
        direction_ = direction_ / stretch_;
    }
}

Value3 Affector::to_axis(const Value3& position) const {
    const Value3 axis = unit_or(direction_, kUp);
    const Value3 offset = position_ - position;
    return offset - (axis * dot(offset, axis));
}

Value3 Affector::acceleration_at(const Value3& position) const {
    const Value3 own = position * stretch_;
    Value3 sum;
    if (record_.kind == AffectorKind::Attractor) {
        const Value3 offset = position_ - own;
        sum = unit_or(offset, {}) * (amount_ * pow(max(length(offset), max(extra_ * scale_, 1e-4F)), -record_.shape));
    } else if (record_.kind == AffectorKind::Vortex) {
        sum = unit_or(to_axis(own), {}) * extra_;
    } else if (record_.kind == AffectorKind::Turbulence) {
        const Value3 sizes = each_part([](Value size) { return max(abs(size), 1e-6F); }, position_);
        const Value3 point = (own / sizes) + Value3(amount_, -amount_, amount_);
        for (int octave = 0; static_cast<float>(octave) < record_.shape; ++octave) {
            const float fineness = std::ldexp(1.0F, octave);
            const Value3 at = (point * fineness) + vec3(17.3F * static_cast<float>(octave));
            const auto [x, y, z] = apply<3>({.code = Code::Curl}, {at.x, at.y, at.z});
            sum = sum + (Value3(x, y, z) / fineness);
        }
        sum = sum * direction_;
    }
    return sum / stretch_;
}

Value3 Affector::carry(const Value3& position, Value seconds) const {
    if (record_.kind != AffectorKind::Vortex) return {};
    const Value3 own = position * stretch_;
    const Value speed = amount_ * pow(max(length(to_axis(own)), 1), -record_.shape);
    return (turned(own, position_, unit_or(direction_, kUp), speed * seconds) / stretch_) - position;
}

Contact Affector::collide_box(const Value3& start, const Value3& end) const {
    Matrix3 axes = matrix_of({.axis = vec3(record_.rotation), .w = record_.rotation.w});
    if (record_.in_world != 0)
        axes = {unrotate(pose_.rotation, axes.x), unrotate(pose_.rotation, axes.y), unrotate(pose_.rotation, axes.z)};
    const Value3 stretch = record_.in_world != 0 ? vec3(1) : pose_.stretch;
    const Value3 padding =
        Value3(length(axes.x / stretch), length(axes.y / stretch), length(axes.z / stretch)) * radius_;
    const Contact contact = collide_plain_box((abs(direction_) * (scale_ * 0.5F)) + padding, (start - position_) * axes,
                                              (end - position_) * axes);
    return {contact.share, position_ + (axes * contact.point), axes * contact.normal};
}

Contact Affector::collide_host(const Value3& start, const Value3& end, Value moves) const {
    if (!subject_.options->collide) return {};
    const Kernel kernel = [](const Call& call) {
        const auto& options = *static_cast<const CpuOptions*>(call.constants->object);
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            std::optional<SurfaceHit> hit;
            if (call[0][lane] != 0)
                hit = options.collide(to_public(vector_at(call, 1, lane)), to_public(vector_at(call, 4, lane)));
            const auto [point, normal] = hit.value_or(SurfaceHit{});
            set_floats(call, 7, lane, {point.x, point.y, point.z, normal.x, normal.y, normal.z});
        }
    };
    // It begins a little way back, so that a particle which rests on a surface goes on finding it.
    const auto in_world = [this](const Value3& point) {
        return pose_.position + (rotate(pose_.rotation, point) * pose_.scale);
    };
    const Value3 way = unit_or(end - start, {});
    const Value3 from = in_world(start - (way * 1e-3F));
    const Value3 to = in_world(end + (way * radius_));
    const auto hit = apply<6>(scalar(kernel, subject_.options), {moves, from.x, from.y, from.z, to.x, to.y, to.z});
    const Value3 point = unrotate(pose_.rotation, Value3(hit[0], hit[1], hit[2]) - pose_.position) / pose_.scale;
    // With no hit the normal is zero, and both ends are at one height.
    return collide_plane(point, unit_or(unrotate(pose_.rotation, {hit[3], hit[4], hit[5]}), {}), start, end, radius_);
}

Contact Affector::collide(const Value3& start, const Value3& end, Value moves) const {
    const Value3 from = start * stretch_;
    const Value3 to = end * stretch_;
    Contact contact;
    switch (record_.kind) {
        case AffectorKind::Plane:
            contact = collide_plane(position_, unit_or(direction_, kUp), from, to, radius_);
            break;
        case AffectorKind::Sphere:
            contact = collide_sphere(position_, (abs(amount_) * scale_) + radius_, from, to);
            break;
        case AffectorKind::Box: contact = collide_box(from, to); break;
        default: contact = collide_host(from, to, moves);
    }
    if (!stretch_.is(1)) contact = {contact.share, contact.point / stretch_, unit_or(contact.normal * stretch_, kUp)};
    return only_where(moves, contact);
}

}  // namespace brazier::cpu
