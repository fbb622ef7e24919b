#include <array>

#include "brazier/mesh.hpp"
#include "core/linear_algebra.h"
#include "core/text.h"

namespace brazier {
namespace {

constexpr std::uint32_t kMaxSides = 1024;
constexpr std::uint32_t kMaxFlatSides = 8;
constexpr vec3 kUp{0, 1, 0};

void check_length(float length, std::string_view name, bool may_be_zero = false) {
    const float minimum = may_be_zero ? 0 : 1e-9F;  // Normals come from squares, which must not round to zero.
    if (!(length >= minimum && length <= 1e9F))
        fail(ErrorCode::BadArgument, name, " must be from ", minimum, " to 1e+09, not ", length);
}

void check_sides(std::uint32_t sides) {
    if (sides < 3 || sides > kMaxSides)
        fail(ErrorCode::BadArgument, "a round shape must have from 3 to ", kMaxSides, " sides, not ", sides);
}

struct Corner {
    vec3 position, normal;
    vec2 uv;
};

/// Corners run counter-clockwise. Where two meet, it is one triangle.
void add_quad(Geometry& mesh, const std::array<Corner, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const auto& [position, normal, uv] : corners) {
        // Adding zero turns -0 into 0, so that equal vertices have equal bits.
        mesh.positions.push_back(to_public(position + 0.0F));
        mesh.normals.push_back(to_public(normal));
        mesh.uvs.push_back({.x = uv.x, .y = uv.y});
    }
    for (const std::uint32_t second : {1U, 2U}) {
        const vec3 a = corners[0].position;
        const vec3 b = corners[second].position;
        const vec3 c = corners[second + 1].position;
        if (a != b && b != c && c != a)
            mesh.indices.insert(mesh.indices.end(), {first, first + second, first + second + 1});
    }
}

void add_face(Geometry& mesh, vec3 center, vec3 right, vec3 up, const UvRect& uv) {
    const vec3 normal = glm::normalize(glm::cross(glm::normalize(right), glm::normalize(up)));
    add_quad(mesh, {{{.position = center - right - up, .normal = normal, .uv = {uv.min.x, uv.max.y}},
                     {.position = center + right - up, .normal = normal, .uv = to_glm(uv.max)},
                     {.position = center + right + up, .normal = normal, .uv = {uv.max.x, uv.min.y}},
                     {.position = center - right + up, .normal = normal, .uv = to_glm(uv.min)}}});
}

/// Level and of unit length. The first side is centred on +Z, so that four of them are square to the axes.
vec3 outward(double side, std::uint32_t sides) {
    const double angle = (std::fmod(side, sides) - 0.5) * kTurn / sides;
    return {std::sin(angle), 0, std::cos(angle)};
}

/// A level ring that faces up or down, with the image laid flat on it.
void add_cap(Geometry& mesh, float inner, float outer, float y, float facing, std::uint32_t sides) {
    const auto corner = [&](float radius, std::uint32_t side) {
        const vec3 offset = outward(side, sides) * radius;
        return Corner{.position = offset + (kUp * y),
                      .normal = kUp * facing,
                      .uv = (vec2(offset.x, offset.z * facing) / (2 * outer)) + 0.5F};
    };
    for (std::uint32_t side = 0; side < sides && outer > 0; ++side) {
        const std::uint32_t from = facing > 0 ? side : side + 1;
        const std::uint32_t to = facing > 0 ? side + 1 : side;
        add_quad(mesh, {corner(inner, from), corner(outer, from), corner(outer, to), corner(inner, to)});
    }
}

/// A point of the outline that is turned about Y.
struct Rim {
    float radius, y;
    vec2 normal;  ///< Outward and up.
    float v;
};

void add_band(Geometry& mesh, const Rim& low, const Rim& high, std::uint32_t sides, bool flat) {
    for (std::uint32_t side = 0; side < sides; ++side) {
        const auto corner = [&](const Rim& rim, std::uint32_t edge) {
            const bool apex = rim.radius == 0;
            const vec3 facing = outward(flat || apex ? side + 0.5 : edge, sides);
            const auto lean = static_cast<float>(flat ? std::cos(kTurn / 2 / sides) : 1);
            return Corner{.position = (outward(edge, sides) * rim.radius) + (kUp * rim.y),
                          .normal = glm::normalize((facing * rim.normal.x) + (kUp * rim.normal.y * lean)),
                          .uv = {static_cast<float>(edge) / static_cast<float>(sides), rim.v}};
        };
        add_quad(mesh, {corner(low, side), corner(low, side + 1), corner(high, side + 1), corner(high, side)});
    }
}

}  // namespace

Geometry make_box(Vec3 size, const std::array<UvRect, 6>& faces) {
    for (const float length : {size.x, size.y, size.z}) check_length(length, "a box's size");
    const vec3 x(size.x / 2, 0, 0);
    const vec3 y(0, size.y / 2, 0);
    const vec3 z(0, 0, size.z / 2);
    Geometry mesh;
    add_face(mesh, x, -z, y, faces[0]);
    add_face(mesh, -x, z, y, faces[1]);
    add_face(mesh, y, x, -z, faces[2]);
    add_face(mesh, -y, x, z, faces[3]);
    add_face(mesh, z, x, y, faces[4]);
    add_face(mesh, -z, -x, y, faces[5]);
    return mesh;
}

Geometry make_plane(float width, float depth) {
    for (const float length : {width, depth}) check_length(length, "a plane's size");
    Geometry mesh;
    add_face(mesh, vec3(0), {width / 2, 0, 0}, {0, 0, -depth / 2}, {});
    return mesh;
}

Geometry make_disc(float radius, std::uint32_t sides) { return make_ring(0, radius, sides); }

Geometry make_ring(float inner_radius, float outer_radius, std::uint32_t sides) {
    check_length(inner_radius, "the inner radius", true);
    check_length(outer_radius, "the radius");
    if (inner_radius >= outer_radius) fail(ErrorCode::BadArgument, "the inner radius must be less than the outer");
    check_sides(sides);
    Geometry mesh;
    add_cap(mesh, inner_radius, outer_radius, 0, 1, sides);
    return mesh;
}

Geometry make_cylinder(float top_radius, float bottom_radius, float height, std::uint32_t sides) {
    check_length(top_radius, "the top radius", true);
    check_length(bottom_radius, "the radius", top_radius > 0);
    check_length(height, "the height");
    check_sides(sides);
    const vec2 normal = glm::normalize(vec2(height, bottom_radius - top_radius));
    Geometry mesh;
    add_band(mesh, {.radius = bottom_radius, .y = -height / 2, .normal = normal, .v = 1},
             {.radius = top_radius, .y = height / 2, .normal = normal, .v = 0}, sides, sides <= kMaxFlatSides);
    add_cap(mesh, 0, top_radius, height / 2, 1, sides);
    add_cap(mesh, 0, bottom_radius, -height / 2, -1, sides);
    return mesh;
}

Geometry make_cone(float radius, float height, std::uint32_t sides) { return make_cylinder(0, radius, height, sides); }

Geometry make_sphere(float radius, std::uint32_t sides) {
    check_length(radius, "the radius");
    check_sides(sides);
    const std::uint32_t bands = (sides + 1) / 2;
    const auto rim = [&](std::uint32_t number) {
        const float v = static_cast<float>(number) / static_cast<float>(bands);
        const vec2 normal(number % bands == 0 ? 0 : std::sin(v * kTurn / 2), std::cos(v * kTurn / 2));
        return Rim{.radius = radius * normal.x, .y = radius * normal.y, .normal = normal, .v = v};
    };
    Geometry mesh;
    for (std::uint32_t band = 0; band < bands; ++band) add_band(mesh, rim(band + 1), rim(band), sides, false);
    return mesh;
}

Geometry make_lathe(std::span<const Vec2> outline, std::uint32_t sides) {
    check_sides(sides);
    if (outline.size() > kMaxSides) fail(ErrorCode::BadArgument, "an outline can have at most ", kMaxSides, " points");
    for (const Vec2 point : outline) {
        check_length(point.x, "a radius of the outline", true);
        check_length(std::abs(point.y), "the size of a height in the outline", true);
    }
    Geometry mesh;
    for (std::size_t end = 1; end < outline.size(); ++end) {
        const vec2 run = to_glm(outline[end]) - to_glm(outline[end - 1]);
        if (glm::length(run) == 0) continue;
        const auto rim = [&](std::size_t point) {
            return Rim{.radius = outline[point].x,
                       .y = outline[point].y,
                       .normal = glm::normalize(vec2(run.y, -run.x)),
                       .v = 1 - (static_cast<float>(point) / static_cast<float>(outline.size() - 1))};
        };
        add_band(mesh, rim(end - 1), rim(end), sides, sides <= kMaxFlatSides);
    }
    if (mesh.indices.empty()) fail(ErrorCode::BadArgument, "the outline sweeps no surface");
    return mesh;
}

}  // namespace brazier
