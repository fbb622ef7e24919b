#pragma once

#include <tuple>

#include "render/webgpu/scenery/shadow_pass.h"

namespace brazier {

/// What the draws that light their own fragments take from earlier passes.
struct ShadingInputs {
    const CulledInstances& culled;
    const gpu::Texture& shadows;
    const gpu::Object& order;  ///< Of the transparent triangles, sorted.

    /// What all their shaders bind.
    [[nodiscard]] auto resources(const SceneryContext& context) const {
        const Lighting& lighting = context.lighting;
        return std::apply(
            [&](const auto&... material) {
                return std::to_array<gpu::Resource>({material...,
                                                     {"draw", culled.draws},
                                                     {"triangles", culled.triangles},
                                                     {"environment", lighting.environment()},
                                                     {"visible_lights", lighting.clusters().visible_lights()},
                                                     {"clusters", lighting.clusters().lists()},
                                                     {"shadow_maps", shadows}});
            },
            context.material_resources());
    }
};

}  // namespace brazier
