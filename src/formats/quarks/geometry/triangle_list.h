#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <vector>

#include "core/linear_algebra.h"

namespace brazier::quarks {

using glm::dvec2;
using glm::dvec3;

struct Vertex {
    dvec3 position{};
    dvec3 normal{};  ///< Zero if the geometry has none.
    dvec2 uv{};
    vec4 color{1};
};

/// Which corners of a grid's cell its two triangles share: with Rising, the first and the opposite one.
enum class Diagonal : std::uint8_t { Rising, Falling };

/// A three.js geometry, in three.js's axes and UVs. A triangle's front is the side from which it is anticlockwise.
struct TriangleList {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    bool overflowed = false;  ///< A part was left out, since it would have had more triangles than a particle can.

    [[nodiscard]] std::size_t size() const { return indices.size() / 3; }
    /// If it has no room for so many more triangles, it has overflowed.
    bool has_room_for(double triangles);

    /// Leaves out a triangle with no area, or with a vertex that is not there.
    void connect(std::size_t a, std::size_t b, std::size_t c);
    void add(const std::array<Vertex, 3>& corners);
    /// Two triangles for each cell. Seen from the front, columns run to the right and rows up.
    void add_grid(int columns, int rows, Diagonal diagonal, const std::function<Vertex(int, int)>& vertex_at);
};

/// Zero stays zero.
dvec3 unit_or_zero(dvec3 vector);

}  // namespace brazier::quarks
