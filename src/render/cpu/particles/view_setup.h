#pragma once

#include "render/cpu/programs/inputs.h"
#include "runtime/lights/records.h"

namespace brazier::cpu {

/// A view, in the forms that programs and culling take.
struct ViewSetup {
    ViewSetup() = default;
    ViewSetup(const ListView& view, const EnvironmentUniform& environment);

    ViewValues values;
    ViewMatrices matrices;
    /// With culling off, nothing is outside them.
    std::array<std::array<float, 4>, 6> world_planes{};
    /// Gives at least the metres across a pixel, from a point of the world.
    std::array<float, 4> world_pixel{};
};

}  // namespace brazier::cpu
