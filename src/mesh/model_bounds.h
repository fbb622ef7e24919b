#pragma once

#include "brazier/model.hpp"
#include "core/aabb.h"

namespace brazier {

inline Aabb bounds_of(const Model& model) {
    Aabb bounds;
    for (const Model::Part& part : model.parts) {
        for (const Vec3 position : part.geometry.positions) bounds = bounds.with(to_glm(position));
    }
    return bounds;
}

}  // namespace brazier
