#pragma once

#include "core/linear_algebra.h"

namespace brazier {

/// An axis-aligned box. A new one is empty.
struct Aabb {
    vec3 min{INFINITY}, max{-INFINITY};

    bool operator==(const Aabb&) const = default;

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] vec3 center() const { return (min + max) / 2.0F; }
    [[nodiscard]] vec3 extent() const { return (max - min) / 2.0F; }
    [[nodiscard]] Aabb with(vec3 point) const { return {.min = glm::min(min, point), .max = glm::max(max, point)}; }
    [[nodiscard]] Aabb with(const Aabb& other) const {
        return {.min = glm::min(min, other.min), .max = glm::max(max, other.max)};
    }
};

}  // namespace brazier
