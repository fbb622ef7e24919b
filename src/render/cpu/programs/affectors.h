// Force fields and colliders. fields.wgsl and collide.wgsl have the same.
#pragma once

#include "render/cpu/programs/body.h"

namespace brazier::cpu {

/// Where a step first meets a collider.
struct Contact {
    Value share = 2;  ///< Of the step. Above 1 if there is none.
    Value3 point, normal;
};

/// One of a stream's, in its play's space.
class Affector {
public:
    Affector(const Subject& subject, const SlotValues& slots, std::size_t number, const PoseValue& pose);

    [[nodiscard]] bool is_collider() const { return record_.kind >= AffectorKind::Plane; }
    [[nodiscard]] Value3 acceleration_at(const Value3& position) const;
    /// How far a vortex carries a particle in so many seconds.
    [[nodiscard]] Value3 carry(const Value3& position, Value seconds) const;
    /// The host is asked only for the particles that `moves`.
    [[nodiscard]] Contact collide(const Value3& start, const Value3& end, Value moves) const;

private:
    [[nodiscard]] Value3 to_axis(const Value3& position) const;
    [[nodiscard]] Contact collide_box(const Value3& start, const Value3& end) const;
    [[nodiscard]] Contact collide_host(const Value3& start, const Value3& end, Value moves) const;

    const Subject& subject_;
    AffectorRecord record_;
    PoseValue pose_;
    Value3 position_, direction_;
    Value amount_, extra_, radius_;
    Value scale_ = 1;           ///< Of its lengths, in the play's.
    Value3 stretch_ = vec3(1);  ///< Takes a point of the play's space to its own.
};

/// A point, turned about an axis through `center`.
inline Value3 turned(const Value3& point, const Value3& center, const Value3& axis, Value turns) {
    return center + rotate(Rotation::about(axis, turns), point - center);
}

}  // namespace brazier::cpu
