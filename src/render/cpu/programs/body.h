// A particle's place and motion, in its play and in the world.
#pragma once

#include "render/cpu/programs/formulas.h"

namespace brazier::cpu {

/// How much of a pose a program heeds. Each includes the last.
enum class PoseKind : std::uint8_t { Moved, Turned, Stretched };

/// As in pose.wgsl.
struct PoseValue {
    Value3 position;
    Value scale = 1;
    Rotation rotation;
    Value3 stretch = vec3(1);

    static PoseValue from(const Inputs& inputs, PoseKind kind);

    [[nodiscard]] Value handedness() const { return sign(stretch.x) * sign(stretch.y) * sign(stretch.z); }
    [[nodiscard]] Value3 to_world(const Value3& point) const {
        return position + (rotate(rotation, stretch * point) * scale);
    }
    /// For what keeps to the world's axes, such as gravity.
    [[nodiscard]] Value3 stretched_in_world(const Value3& v) const {
        return stretch.is(1) ? v : rotate(rotation, abs(stretch) * unrotate(rotation, v));
    }
};

/// What does not depend on the play's pose.
struct Body {
    Value3 position, velocity;  ///< In the play's space.
    Value3 fallen, falling;     ///< Gravity's parts of those, in the world's axes.
    Matrix3 frame;              ///< A child's or a track's.
    // These are for an analytic particle that faces its way.
    std::optional<Value3> launch;  ///< The way that it faces if it has stopped.
    Value is_held;                 ///< By the speed curve. Its velocities are then the last that it moved at.
    Value way = 1;                 ///< -1 if it runs backward.

    [[nodiscard]] Value3 position_in(const PoseValue& pose) const;
    /// Stretched, but before the play's scale.
    [[nodiscard]] Value3 velocity_in(const PoseValue& pose) const;
};

// As in motion.wgsl.
inline constexpr float kRestingSpeed = 1e-12F, kLeastPace = 1e-5F;
inline Value has_stopped(const Value3& velocity) {
    return dot(velocity, velocity) < 1e6F * kRestingSpeed * kRestingSpeed;
}
inline Value3 at_rest(const Value3& last_velocity) { return unit_or(last_velocity, {}) * kRestingSpeed; }

/// Of a particle whose motion is a formula of its age. `age` includes its head start.
Body analytic_body(const Subject& subject, const StreamCells& cells, const Inputs& inputs, const SlotValues& slots,
                   Value age);

}  // namespace brazier::cpu
