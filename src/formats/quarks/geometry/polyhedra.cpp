// Polyhedra, whose faces are divided and pushed out onto a sphere. The solids stand as three.js's do, and their faces
// begin at the same corners, since the UVs depend on both.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "formats/quarks/geometry/builders.h"

namespace brazier::quarks {
namespace {

struct Solid {
    std::vector<dvec3> corners;
    std::vector<int> faces;
    std::size_t sides = 3;  ///< Of each face.
};

Solid dodecahedron() {
    constexpr double kLong = std::numbers::phi;
    constexpr double kShort = 1 / kLong;
    Solid solid{.corners = std::vector<dvec3>(20),
                .faces = {3, 11, 7,  15, 13, 7,  19, 17, 6,  15, 17, 4,  8,  10, 6,  8,  0,  16, 2,  10,
                          0, 12, 1,  18, 16, 6,  10, 2,  13, 15, 2,  16, 18, 3,  13, 18, 1,  9,  11, 3,
                          4, 14, 12, 0,  8,  11, 9,  5,  19, 7,  19, 5,  14, 4,  17, 1,  12, 14, 5,  9},
                .sides = 5};
    // A cube, and a golden rectangle in each plane of the axes.
    for (unsigned number = 0; number < 8; ++number) {
        const auto sign = [number](unsigned bit) { return (number & bit) != 0 ? 1.0 : -1.0; };
        solid.corners[number] = {sign(4), sign(2), sign(1)};
        if (number >= 4) continue;
        solid.corners[8 + number] = {0, sign(2) * kShort, sign(1) * kLong};
        solid.corners[12 + number] = {sign(2) * kShort, sign(1) * kLong, 0};
        solid.corners[16 + number] = {sign(1) * kLong, 0, sign(2) * kShort};
    }
    return solid;
}

Solid icosahedron() {
    constexpr double kLong = std::numbers::phi;
    Solid solid{
        .corners = std::vector<dvec3>(12),
        .faces = {0, 11, 5, 0, 5, 1, 0, 1, 7, 0, 7, 10, 0, 10, 11, 1, 5, 9, 5, 11, 4,  11, 10, 2,  10, 7, 6, 7, 1, 8,
                  3, 9,  4, 3, 4, 2, 3, 2, 6, 3, 6, 8,  3, 8,  9,  4, 9, 5, 2, 4,  11, 6,  2,  10, 8,  6, 7, 9, 8, 1}};
    // A golden rectangle in each plane of the axes.
    for (unsigned number = 0; number < 4; ++number) {
        const double across = (number & 1U) != 0 ? 1 : -1;
        const double along = number < 2 ? kLong : -kLong;
        solid.corners[number] = {across, along, 0};
        solid.corners[4 + number] = {0, across, along};
        solid.corners[8 + number] = {along, 0, across};
    }
    return solid;
}

Solid read_solid(const Node& geometry) {
    Solid solid;
    const std::vector<Node> numbers = geometry["vertices"].list_or_none();
    for (std::size_t at = 0; at + 3 <= numbers.size(); at += 3)
        solid.corners.emplace_back(numbers[at].number(), numbers[at + 1].number(), numbers[at + 2].number());
    for (const Node& index : geometry["indices"].list_or_none())
        solid.faces.push_back(index.integer(0, static_cast<int>(solid.corners.size()) - 1));
    return solid;
}

std::optional<Solid> solid_named(std::string_view type, const Node& geometry) {
    if (type == "Tetrahedron")
        return Solid{{{1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {1, -1, -1}}, {2, 1, 0, 0, 3, 2, 1, 3, 0, 2, 3, 1}};
    if (type == "Octahedron") {
        return Solid{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
                     {0, 2, 4, 0, 4, 3, 0, 3, 5, 0, 5, 2, 1, 2, 5, 1, 5, 3, 1, 3, 4, 1, 4, 2}};
    }
    if (type == "Dodecahedron") return dodecahedron();
    if (type == "Icosahedron") return icosahedron();
    return type == "Polyhedron" ? std::optional(read_solid(geometry)) : std::nullopt;
}

double longitude_of(dvec3 point) { return (std::atan2(point.z, -point.x) / kTurn) + 0.5; }

/// With UVs by longitude and latitude.
void add_on_sphere(TriangleList& list, std::array<dvec3, 3> points, double radius, bool smooth) {
    for (dvec3& point : points) point = unit_or_zero(point) * radius;
    const double middle = longitude_of(points[0] + points[1] + points[2]);
    const dvec3 facing = glm::cross(points[1] - points[0], points[2] - points[0]);
    std::array<Vertex, 3> corners;
    for (std::size_t number = 0; number < 3; ++number) {
        const dvec3 point = points[number];
        const double reach = std::hypot(point.x, point.z);
        double u = reach == 0 ? middle : longitude_of(point);
        if (u == 1 && middle < 0.5) u = 0;
        corners[number] = {.position = point,
                           .normal = unit_or_zero(smooth ? point : facing),
                           .uv = {u, (std::atan2(point.y, reach) * 2 / kTurn) + 0.5}};
    }
    // A triangle across the seam goes on past 1.
    const auto [low, high] = std::minmax({corners[0].uv.x, corners[1].uv.x, corners[2].uv.x});
    for (Vertex& corner : corners) corner.uv.x += low < 0.1 && high > 0.9 && corner.uv.x < 0.2 ? 1 : 0;
    list.add(corners);
}

/// Each edge is cut into `parts`.
void add_divided(TriangleList& list, dvec3 left, dvec3 right, dvec3 tip, int parts, double radius) {
    const auto toward = [](dvec3 from, dvec3 to, int step, int steps) {
        return steps == 0 ? from : from + ((to - from) * (1.0 * step / steps));
    };
    const auto at = [&](int row, int step) {
        return toward(toward(left, tip, row, parts), toward(right, tip, row, parts), step, parts - row);
    };
    for (int row = 0; row < parts; ++row) {
        for (int step = 0; step < parts - row; ++step) {
            add_on_sphere(list, {at(row, step), at(row, step + 1), at(row + 1, step)}, radius, parts > 1);
            if (step > 0) add_on_sphere(list, {at(row, step), at(row + 1, step), at(row + 1, step - 1)}, radius, true);
        }
    }
}

}  // namespace

bool build_polyhedron(std::string_view type, const Parameters& given, TriangleList& list) {
    const std::optional<Solid> solid = solid_named(type, given.node);
    if (!solid) return false;
    const double radius = given.number("radius", 1);
    const int parts = given.segments("detail", 0, 0) + 1;
    const std::size_t faces = solid->faces.size() / solid->sides;
    if (!list.has_room_for(static_cast<double>(faces * (solid->sides - 2)) * parts * parts)) return true;
    for (std::size_t face = 0; face < faces; ++face) {
        const auto corner = [&](std::size_t side) {
            return solid->corners[solid->faces[(face * solid->sides) + side]];
        };
        for (std::size_t side = 2; side < solid->sides; ++side)
            add_divided(list, corner(0), corner(side - 1), corner(side), parts, radius);
    }
    return true;
}

}  // namespace brazier::quarks
