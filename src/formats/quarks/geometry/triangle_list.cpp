#include "formats/quarks/geometry/triangle_list.h"

#include <algorithm>

#include "effect/model.h"

namespace brazier::quarks {

bool TriangleList::has_room_for(double triangles) {
    overflowed = overflowed || static_cast<double>(size()) + triangles > kMaxParticleTriangles;
    return !overflowed;
}

void TriangleList::connect(std::size_t a, std::size_t b, std::size_t c) {
    if (std::max({a, b, c}) >= vertices.size()) return;
    const dvec3 first = vertices[b].position - vertices[a].position;
    const dvec3 second = vertices[c].position - vertices[a].position;
    // Rounding leaves a sliver at a pole, where two corners should be one.
    const double sliver = 1e-10 * (glm::dot(first, first) + glm::dot(second, second));
    if (!(glm::length(glm::cross(first, second)) > sliver)) return;
    for (const std::size_t index : {a, b, c}) indices.push_back(static_cast<std::uint32_t>(index));
}

void TriangleList::add(const std::array<Vertex, 3>& corners) {
    const std::size_t first = vertices.size();
    vertices.insert(vertices.end(), corners.begin(), corners.end());
    connect(first, first + 1, first + 2);
}

void TriangleList::add_grid(int columns, int rows, Diagonal diagonal,
                            const std::function<Vertex(int, int)>& vertex_at) {
    if (!has_room_for(2.0 * columns * rows)) return;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            vertices.push_back(vertex_at(column, row));
            if (row == 0 || column == 0) continue;
            const std::size_t top = vertices.size() - 2;
            const std::size_t bottom = top - columns - 1;
            const bool rises = diagonal == Diagonal::Rising;
            connect(bottom, bottom + 1, rises ? top + 1 : top);
            connect(rises ? bottom : bottom + 1, top + 1, top);
        }
    }
}

dvec3 unit_or_zero(dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

}  // namespace brazier::quarks
