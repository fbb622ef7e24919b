#include "mesh/depth_complexity.h"

#include <bit>
#include <vector>

#include "core/hash.h"

namespace brazier {

float depth_complexity(std::size_t triangles, const std::function<std::array<vec3, 3>(std::size_t)>& corners) {
    // Each triangle adds its share of a cell to the grid whose cells are of its own size. Cells that hash alike add up.
    std::vector<float> cells(std::bit_ceil(triangles));
    float thickest = 0;
    for (std::size_t number = 0; number < triangles; ++number) {
        const auto [a, b, c] = corners(number);
        const float size = largest(glm::max(a, glm::max(b, c)) - glm::min(a, glm::min(b, c)));
        if (!std::isnormal(size)) continue;
        const float side = std::ldexp(2.0F, std::ilogb(size));
        const vec3 cell = glm::floor((a + b + c) / 3.0F / side) + 0.0F;
        auto key = std::bit_cast<std::uint32_t>(side);
        for (int axis = 0; axis < 3; ++axis) key = derive(key, std::bit_cast<std::uint32_t>(cell[axis]));
        float& layers = cells[key % cells.size()];
        layers += glm::length(glm::cross((b - a) / side, (c - a) / side)) / 2;
        thickest = std::max(thickest, layers);
    }
    return thickest;
}

}  // namespace brazier
