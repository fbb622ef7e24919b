// Triangles, and ways to come by them. Nothing here needs a GPU. Primitives are centred on the origin. Flat ones face
// up, and round ones stand along Y.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "brazier/export.h"
#include "brazier/material.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// Seen from the front, a triangle runs counter-clockwise. Normals, UVs and colours are each empty, or have one item
/// for each position.
struct MeshData {
    std::span<const Vec3> positions{};         ///< Of the vertices, in metres.
    std::span<const std::uint32_t> indices{};  ///< Three for each triangle. If empty, positions are taken in threes.
    std::span<const Vec3> normals{};           ///< Without them, faces are flat.
    std::span<const Vec2> uvs{};               ///< Places in a texture, whose top left corner is (0, 0).
    std::span<const Color> colors{};           ///< sRGB, with alpha.
};

/// The arrays of a `MeshData`, which it owns. It must outlive a `MeshData` that is made from it.
struct Geometry {
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Color> colors;

    // NOLINTNEXTLINE(misc-explicit-constructor): it stands wherever a MeshData is wanted.
    operator MeshData() const {
        return {.positions = positions, .indices = indices, .normals = normals, .uvs = uvs, .colors = colors};
    }
};

/// A coarser mesh, for an instance whose bounding sphere is less than so many pixels across.
struct DetailLevel {
    MeshData mesh{};
    float below_pixels = 0;  ///< From 0 up to that of the level before.
};

struct MeshOptions {
    std::span<const DetailLevel> levels{};  ///< Up to three, from the finest.
    bool simplify = false;                  ///< With none given, make levels that stray by about a pixel.
    /// Four for each position, each below 1,024. They bend a play's surface: see `World::set_joints`.
    std::span<const std::uint32_t> joints{};
    std::span<const float> weights{};  ///< One for each of those. Only their ratios matter.
};

struct UvRect {
    Vec2 min{}, max{.x = 1, .y = 1};  ///< The corners of a part of a texture, in UVs. By default, all of it.
};

// Each of these throws BadArgument for sizes that make no such shape.

/// `faces` are those toward +X, -X, +Y, -Y, +Z and -Z.
[[nodiscard]] BRAZIER_API Geometry make_box(Vec3 size = {.x = 1, .y = 1, .z = 1},
                                            const std::array<UvRect, 6>& faces = {});
/// A rectangle that faces up, with its width along X and its depth along Z.
[[nodiscard]] BRAZIER_API Geometry make_plane(float width = 1, float depth = 1);
/// A filled circle that faces up.
[[nodiscard]] BRAZIER_API Geometry make_disc(float radius = 0.5F, std::uint32_t sides = 32);
/// A circle with a hole, which faces up.
[[nodiscard]] BRAZIER_API Geometry make_ring(float inner_radius = 0.25F, float outer_radius = 0.5F,
                                             std::uint32_t sides = 32);
/// With eight sides or fewer, each is flat. So a cone of four is a pyramid.
[[nodiscard]] BRAZIER_API Geometry make_cylinder(float top_radius = 0.5F, float bottom_radius = 0.5F, float height = 1,
                                                 std::uint32_t sides = 24);
/// A cone that stands along Y, centred on the origin.
[[nodiscard]] BRAZIER_API Geometry make_cone(float radius = 0.5F, float height = 1, std::uint32_t sides = 24);
/// A sphere, centred on the origin.
[[nodiscard]] BRAZIER_API Geometry make_sphere(float radius = 0.5F, std::uint32_t sides = 32);
/// Turns an outline of (radius, height) about Y. The surface faces outward where the outline runs upward.
[[nodiscard]] BRAZIER_API Geometry make_lathe(std::span<const Vec2> outline, std::uint32_t sides = 24);

}  // namespace brazier
