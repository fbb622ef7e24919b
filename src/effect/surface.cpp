#include "effect/surface.h"

#include <algorithm>

#include "core/text.h"

namespace brazier {

std::vector<TriangleRecord> make_surface(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
    const std::size_t corners = indices.empty() ? positions.size() : indices.size();
    if (corners % 3 != 0)
        fail(ErrorCode::BadArgument, "the mesh has ", corners, " corners, which is not a multiple of 3");
    const auto corner = [&](std::size_t number) {
        const std::size_t index = indices.empty() ? number : indices[number];
        if (index >= positions.size())
            fail(ErrorCode::BadArgument, "index ", number, " is ", index, ", but the mesh has ", positions.size(),
                 " positions");
        if (!finite(to_glm(positions[index])))
            fail(ErrorCode::BadArgument, "position ", index, " of the mesh is not finite");
        return to_glm(positions[index]);
    };

    std::vector<TriangleRecord> triangles;
    std::vector<double> area_before;
    double area = 0;
    for (std::size_t first = 0; first < corners; first += 3) {
        const vec3 origin = corner(first);
        const TriangleRecord triangle{
            .corner = origin, .edge_a = corner(first + 1) - origin, .edge_b = corner(first + 2) - origin};
        const double own_area = glm::length(glm::cross(triangle.edge_a, triangle.edge_b));
        if (own_area == 0) continue;
        triangles.push_back(triangle);
        area_before.push_back(area);
        area += own_area;
    }
    if (area == 0 || !std::isfinite(area))
        fail(ErrorCode::BadArgument, "the mesh's area is ", area == 0 ? "zero" : "too large");
    for (std::size_t number = 0; number < triangles.size(); ++number)
        triangles[number].share_before = static_cast<float>(area_before[number] / area);
    return triangles;
}

float surface_radius(std::span<const TriangleRecord> triangles) {
    float radius = 0;
    for (const TriangleRecord& triangle : triangles) {
        for (const vec3 edge : {vec3(0), triangle.edge_a, triangle.edge_b})
            radius = std::max(radius, glm::length(triangle.corner + edge));
    }
    return radius;
}

}  // namespace brazier
