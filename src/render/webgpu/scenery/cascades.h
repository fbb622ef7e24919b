// Where the sun's shadow maps lie.
#pragma once

#include "brazier/view.hpp"
#include "core/aabb.h"
#include "render/webgpu/scenery/scenery_layout.h"

namespace brazier {

/// `SceneryView::cascades`, fitted round the part of the view that holds `scenery`, to at most `distance` deep.
/// Sizes go by steps and centres by whole texels, so that shadows hold still as the camera moves.
Mat4 fit_cascades(const Camera& camera, vec3 eye, const EnvironmentUniform& environment, const Aabb& scenery,
                  float distance, float texels);

}  // namespace brazier
