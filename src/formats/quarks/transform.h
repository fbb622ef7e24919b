// A three.js object's transform, and the parts that a matrix splits into.
#pragma once

#include <array>
#include <glm/ext/matrix_float4x4.hpp>

#include "effect/records.h"
#include "io/json/json.h"
#include "io/json/json_builder.h"

namespace brazier::quarks {

/// Relative to its parent.
class ObjectTransform {
public:
    explicit ObjectTransform(const Node& object);

    [[nodiscard]] glm::mat4 matrix() const;

    [[nodiscard]] vec4 rotation() const { return rotation_; }
    /// Radians, in the object's own order of axes.
    [[nodiscard]] vec3 angles() const { return angles_; }
    // Each of these sets the other too.
    void set_rotation(vec4 rotation);
    void set_angles(vec3 angles);

    vec3 position{0}, scale{1};

private:
    vec4 rotation_{0, 0, 0, 1};
    vec3 angles_{0};
    std::array<int, 3> order_ = {0, 1, 2};  ///< The last axis is turned about first.
    glm::mat4 given_{1};
    bool frozen_ = false;  ///< It has `matrixAutoUpdate` off, so nothing but the given matrix counts.
};

/// The lengths of a matrix's axes. A mirror goes into X, as in three.js.
vec3 scale_of(const mat3& axes);

/// Splits a matrix exactly into a place, a rotation, a shear and a scale. One that is flat has `flat_rotation`.
TrackKey split(const glm::mat4& matrix, vec4 flat_rotation = {0, 0, 0, 1});

/// Sets the fields of an emitter or of a track's key that differ from those of `before`.
void write_parts(const TrackKey& parts, const TrackKey& before, Json& fields);

inline constexpr TrackKey kUnmoved{.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

}  // namespace brazier::quarks
