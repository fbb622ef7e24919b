#pragma once

#include <functional>

#include "core/linear_algebra.h"

namespace brazier {

/// About how many of a mesh's triangles lie on top of one another where they are thickest: 1 for a sheet, a few for a
/// solid, and thousands for one triangle listed that often. `corners` gives a triangle by its number.
float depth_complexity(std::size_t triangles, const std::function<std::array<vec3, 3>(std::size_t)>& corners);

}  // namespace brazier
