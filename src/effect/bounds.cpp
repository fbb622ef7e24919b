// Bounds by interval arithmetic over the same steps that place a particle.
#include "effect/lower.h"
#include "effect/surface.h"

namespace brazier {
namespace {

using Span3 = std::array<Interval, 3>;

constexpr Interval kZero{};
constexpr Interval kOne{.low = 1, .high = 1};
constexpr Interval kEitherWay{.low = -1, .high = 1};
/// Beyond this a float cannot hold a box's corners and their products.
constexpr double kFarthest = 1e15;

Span3 operator+(const Span3& a, const Span3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Span3 operator*(const Span3& a, const Span3& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
Span3 operator*(const Span3& a, Interval b) { return a * Span3{b, b, b}; }
Span3 exactly(vec3 v) { return {Interval::exactly(v.x), Interval::exactly(v.y), Interval::exactly(v.z)}; }
double reach(const Span3& a) { return std::hypot(a[0].magnitude(), a[1].magnitude(), a[2].magnitude()); }
Span3 ball(double radius) { return Span3{kEitherWay, kEitherWay, kEitherWay} * Interval::exactly(radius); }

class Bounder {
public:
    Bounder(const Emitter& emitter, const Stream& stream, const InputRanges& parameters)
        : emitter_(emitter), stream_(stream), inputs_(parameters) {
        inputs_.life = {.low = to_seconds(stream.record.shortest_life), .high = to_seconds(stream.record.longest_life)};
        inputs_.index = {.low = 0, .high = stream.last_index};
        for (const CornerRecord& corner : emitter.mesh) {
            inputs_.u = hull(inputs_.u, Interval::exactly(corner.uv.x));
            inputs_.v = hull(inputs_.v, Interval::exactly(corner.uv.y));
        }
        const StreamRecord& record = stream.record;
        inputs_.time.low = to_seconds(record.delay - record.lead);
        if (record.last_birth != kNever)
            inputs_.time.high = inputs_.time.low + to_seconds(record.last_birth + record.longest_life + kStepMargin);

        // The least drag carries a particle farthest, and fastest.
        const double drag = of(Slot::Drag).low;
        const double life = inputs_.life.high;
        const bool dragged = drag * life > 1e-4;
        coast_ = {.low = 0, .high = dragged ? -std::expm1(-drag * life) / drag : life};
        const double kick = has(stream.record, StreamFlag::Stepped) ? coast_.high / 2 / kStepsPerSecond : 0;
        const Interval push{.low = 0, .high = kick + (dragged ? (life - coast_.high) / drag : life * life / 2)};
        const Interval pace = of(Slot::Pace) * table_range([](const MotionRecord& step) { return step.pace; });
        by_launch_ = (of(Slot::Cruise).high > 0 ? Interval{.low = 0, .high = life} : coast_) * pace;
        by_force_ = push * pace;
    }

    /// In the emitter's space.
    [[nodiscard]] Span3 local() const {
        Span3 place = (start() * shape_scale()) + (launch() * by_launch_) + (force() * by_force_);
        if (!stream_.slots.at(Slot::Orbit).is(0)) {
            const bool upright = stream_.record.orbit_axis.x == 0 && stream_.record.orbit_axis.z == 0;
            const Interval around = Interval::around_zero(reach({place[0], kZero, place[2]}));
            place = upright ? Span3{around, place[1], around} : ball(reach(place));
        }
        return place + vector(Slot::Offset);
    }

    [[nodiscard]] Span3 shape_scale() const {
        return exactly(stream_.record.shape_scale) * (vector(Slot::ShapeGrowth) + Span3{kOne, kOne, kOne});
    }

    [[nodiscard]] Span3 fall() const { return gravity() * by_force_; }

    /// From a particle to its sprite's farthest corner.
    [[nodiscard]] double sprite_reach(double emitter_scale) const {
        const StreamRecord& record = stream_.record;
        const double speed = (emitter_scale * reach(launch() + (force() * coast_))) + reach(gravity() * coast_);
        const Interval stretch = of(Slot::Stretch) * (record.facing == Facing::Velocity ? speed : 0);
        const double width = (of(Slot::Size) * (stretch + Interval::exactly(record.sprite_scale.x))).magnitude();
        const double height = (of(Slot::Size, 1) * record.sprite_scale.y).magnitude();
        float farthest = 0;
        for (const CornerRecord& corner : emitter_.mesh) farthest = std::max(farthest, glm::length(corner.position));
        if (farthest > 0)
            return 2 * (farthest + glm::length(record.pivot)) *
                   std::max({width, height, of(Slot::Size, 2).magnitude()});
        const double across = width * (1 + std::abs(record.pivot.x)) / 2;
        const double up = height * (1 + std::abs(record.pivot.y)) / 2;
        // An upright sprite's axes need not be square, and a stretched one is widened when seen end on.
        const bool skewed = record.facing == Facing::Upright || record.facing == Facing::Velocity;
        return std::hypot(across, up, std::max(width, height) * stream_.look.decal_depth) *
               (skewed ? std::numbers::sqrt2 : 1);
    }

private:
    [[nodiscard]] Interval of(Slot slot, int lane = 0) const { return range(stream_.slots.at(slot, lane), inputs_); }
    [[nodiscard]] Span3 vector(Slot slot) const { return {of(slot, 0), of(slot, 1), of(slot, 2)}; }

    template <class Field>
    [[nodiscard]] Interval table_range(Field field) const {
        if (stream_.motion.empty()) return kOne;
        Interval values = Interval::exactly(field(stream_.motion.front()));
        for (const MotionRecord& step : stream_.motion) values = hull(values, Interval::exactly(field(step)));
        return values;
    }

    [[nodiscard]] Span3 acceleration(Slot steady, Slot scale, vec3 MotionRecord::* member) const {
        const auto curve = [&](int axis) {
            return table_range([&](const MotionRecord& step) { return (step.*member)[axis]; });
        };
        return vector(steady) + (vector(scale) * Span3{curve(0), curve(1), curve(2)});
    }
    [[nodiscard]] Span3 force() const { return acceleration(Slot::Force, Slot::CurvedForce, &MotionRecord::force); }
    [[nodiscard]] Span3 gravity() const {
        return acceleration(Slot::Gravity, Slot::CurvedGravity, &MotionRecord::gravity);
    }

    [[nodiscard]] Span3 start() const {
        const Interval radius = of(Slot::Extent);
        switch (stream_.record.shape) {
            case ShapeKind::Point: return {};
            case ShapeKind::Sphere:
            case ShapeKind::Hemisphere: return direction() * hull(radius, kZero);
            case ShapeKind::Cone:
            case ShapeKind::Circle: return Span3{kEitherWay, kZero, kEitherWay} * radius;
            case ShapeKind::Torus:
                return (Span3{kEitherWay, kZero, kEitherWay} * radius) + ball(of(Slot::Extent, 1).magnitude());
            case ShapeKind::Path: return vector(Slot::Extent);
            case ShapeKind::Surface: return ball(surface_radius(emitter_.shape.triangles));
            default: return vector(Slot::Extent) * Interval::around_zero(0.5);
        }
    }

    [[nodiscard]] Span3 direction() const {
        switch (stream_.record.shape) {
            case ShapeKind::Hemisphere: return {kEitherWay, hull(kZero, kOne), kEitherWay};
            case ShapeKind::Circle:
            case ShapeKind::Rectangle: return {kEitherWay, kZero, kEitherWay};
            case ShapeKind::Box:
            case ShapeKind::Grid: return {kZero, kOne, kZero};
            case ShapeKind::Cone: {
                const double tilt = of(Slot::Angle).magnitude();
                const Interval sideways = Interval::around_zero(std::sin(kTurn * std::min(tilt, 0.25)));
                return {sideways, Interval{.low = std::cos(kTurn * std::min(tilt, 0.5)), .high = 1}, sideways};
            }
            default: return ball(1);
        }
    }

    [[nodiscard]] Span3 launch() const {
        const Span3 velocity = (direction() * of(Slot::Speed)) + vector(Slot::Velocity) +
                               (Span3{kEitherWay, kZero, kEitherWay} * of(Slot::Outward));
        const double tilt = std::min(of(Slot::Scatter).magnitude(), 0.5);
        const double chord = 2 * std::sin(kTurn * tilt / 2);
        if (chord == 0) return velocity;
        return chord < 1 ? velocity + ball(reach(velocity) * chord) : ball(reach(velocity));
    }

    const Emitter& emitter_;
    const Stream& stream_;
    InputRanges inputs_;
    Interval coast_, by_launch_, by_force_;
};

/// Wherever a track may carry a box, turned any way.
Span3 swept(const EmitterTrack& track, const Span3& box) {
    Span3 places = exactly(track.keys.front().position);
    for (const TrackKey& key : track.keys) {
        for (int axis = 0; axis < 3; ++axis) places[axis] = hull(places[axis], Interval::exactly(key.position[axis]));
    }
    return places + ball(reach(box) * track.largest_gain());
}

void store(const Span3& box, vec3& center, vec3& extent) {
    for (int axis = 0; axis < 3; ++axis) {
        center[axis] = static_cast<float>((box[axis].low + box[axis].high) / 2);
        extent[axis] = static_cast<float>((box[axis].high - box[axis].low) / 2);
    }
}

}  // namespace

void derive_bounds(const Emitter& emitter, Stream& stream, const InputRanges& parameters) {
    const Bounder bounder(emitter, stream, parameters);
    StreamRecord& record = stream.record;
    const Span3 local = bounder.local();
    const Span3 placed = exactly(record.origin) + (exactly(record.axis_x) * local[0]) +
                         (exactly(record.axis_y) * local[1]) + (exactly(record.axis_z) * local[2]);
    const Span3 box = emitter.track ? swept(*emitter.track, placed) : placed;
    const Span3 fall = bounder.fall();
    const double gain = gain_of(emitter.scale, emitter.shear) * (emitter.track ? emitter.track->largest_gain() : 1);
    const double sprite = bounder.sprite_reach(gain);

    const auto within_floats = [](const Span3& span) {
        return std::ranges::all_of(span, [](Interval i) { return i.bounded() && i.magnitude() < kFarthest; });
    };
    if (!within_floats(box) || !within_floats(fall) || !(sprite < kFarthest)) {
        record.flags |= flag_if(true, StreamFlag::Unbounded);
        return;
    }
    store(box, record.box_center, record.box_extent);
    store(fall, record.fall_center, record.fall_extent);
    (emitter.sprite.pixels ? record.pixel_reach : record.sprite_reach) = static_cast<float>(sprite);
    if (record.shape != ShapeKind::Surface) return;
    const auto [x, y, z] = bounder.shape_scale();
    record.surface_gain = static_cast<float>(gain * std::max({x.magnitude(), y.magnitude(), z.magnitude()}));
}

std::optional<Box> resting_bounds(const StreamRecord& stream) {
    if (has(stream, StreamFlag::Unbounded)) return std::nullopt;
    const vec3 center = stream.box_center + stream.fall_center;
    const vec3 extent = stream.box_extent + stream.fall_extent + stream.sprite_reach;
    return Box{.min = to_public(center - extent), .max = to_public(center + extent)};
}

}  // namespace brazier
