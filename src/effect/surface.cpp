#include "effect/surface.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "core/aabb.h"
#include "core/text.h"

namespace brazier {
namespace {

TriangleRecord triangle_of(vec3 a, vec3 b, vec3 c) { return {.corner = a, .edge_a = b - a, .edge_b = c - a}; }

double twice_area(const TriangleRecord& triangle) { return glm::length(glm::cross(triangle.edge_a, triangle.edge_b)); }

}  // namespace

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
        const vec3 second = corner(first + 1);
        const TriangleRecord triangle = triangle_of(origin, second, corner(first + 2));
        const double own_area = twice_area(triangle);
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

SurfaceTables make_skinned_surface(const MeshData& mesh, const MeshOptions& options) {
    SurfaceTables surface{.triangles = make_surface(mesh.positions, mesh.indices)};
    std::vector<Aabb> boxes;
    const auto add_corner = [&](std::size_t vertex) {
        const auto given = options.weights.subspan(4 * vertex, 4);
        const vec4 weights = vec4(given[0], given[1], given[2], given[3]) / (given[0] + given[1] + given[2] + given[3]);
        glm::uvec4 joints(0);
        for (int part = 0; part < 4; ++part) {
            if (weights[part] == 0) continue;
            joints[part] = options.joints[(4 * vertex) + part];
            boxes.resize(std::max<std::size_t>(boxes.size(), joints[part] + 1));
            boxes[joints[part]] = boxes[joints[part]].with(to_glm(mesh.positions[vertex]));
        }
        surface.skin.push_back({.first_joints = joints.x | (joints.y << 16U),
                                .last_joints = joints.z | (joints.w << 16U),
                                .first_weights = glm::packUnorm2x16({weights.x, weights.y}),
                                .last_weights = glm::packUnorm2x16({weights.z, weights.w})});
    };
    const std::size_t corners = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
    const auto vertex = [&mesh](std::size_t corner) { return mesh.indices.empty() ? corner : mesh.indices[corner]; };
    const auto position = [&](std::size_t corner) { return to_glm(mesh.positions[vertex(corner)]); };
    for (std::size_t first = 0; first < corners; first += 3) {
        if (twice_area(triangle_of(position(first), position(first + 1), position(first + 2))) == 0) continue;
        for (std::size_t corner = first; corner < first + 3; ++corner) add_corner(vertex(corner));
    }
    for (const Aabb& box : boxes) {
        surface.joints.push_back(box.empty() ? JointRecord{.extent = vec4(-1)}
                                             : JointRecord{.center = {box.center(), 1}, .extent = {box.extent(), 0}});
    }
    return surface;
}

}  // namespace brazier
