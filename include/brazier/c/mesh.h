// Triangles, and ways to come by them. Nothing here needs a GPU. Primitives are centred on the origin. Flat ones face
// up, and round ones stand along Y.
//
// Generated from brazier/mesh.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// Seen from the front, a triangle runs counter-clockwise. Normals, UVs and colours are each empty, or have one item
/// for each position.
typedef struct BrazierMeshData {
    BrazierVec3s positions;  ///< Of the vertices, in metres.
    BrazierIndices indices;  ///< Three for each triangle. If empty, positions are taken in threes.
    BrazierVec3s normals;    ///< Without them, faces are flat.
    BrazierVec2s uvs;        ///< Places in a texture, whose top left corner is (0, 0).
    BrazierColors colors;    ///< sRGB, with alpha.
} BrazierMeshData;

/// A coarser mesh, for an instance whose bounding sphere is less than so many pixels across.
typedef struct BrazierDetailLevel {
    BrazierMeshData mesh;
    float below_pixels;  ///< From 0 up to that of the level before.
} BrazierDetailLevel;
BRAZIER_LIST(BrazierDetailLevels, BrazierDetailLevel);

typedef struct BrazierMeshOptions {
    BrazierDetailLevels levels;  ///< Up to three, from the finest.
    bool simplify;               ///< With none given, make levels that stray by about a pixel.
    /// Four for each position, each below 1,024. They bend a play's surface: see `brazier_world_set_joints`.
    BrazierIndices joints;
    BrazierFloats weights;  ///< One for each of those. Only their ratios matter.
} BrazierMeshOptions;
BRAZIER_API BrazierMeshOptions brazier_default_mesh_options(void);

typedef struct BrazierUvRect {
    BrazierVec2 min, max;  ///< The corners of a part of a texture, in UVs. By default, all of it.
} BrazierUvRect;

/// `faces` is empty, or has those toward +X, -X, +Y, -Y, +Z and -Z. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_box(BrazierVec3 size, const BrazierUvRect* faces, size_t count,
                                           BrazierMeshData* data);

/// A rectangle that faces up, with its width along X and its depth along Z. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_plane(float width, float depth, BrazierMeshData* data);

/// A filled circle that faces up. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_disc(float radius, uint32_t sides, BrazierMeshData* data);

/// A circle with a hole, which faces up. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_ring(float inner_radius, float outer_radius, uint32_t sides,
                                            BrazierMeshData* data);

/// With eight sides or fewer, each is flat. So a cone of four is a pyramid. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_cylinder(float top_radius, float bottom_radius, float height, uint32_t sides,
                                                BrazierMeshData* data);

/// A cone that stands along Y, centred on the origin. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_cone(float radius, float height, uint32_t sides, BrazierMeshData* data);

/// A sphere, centred on the origin. The data is yours to free.
BRAZIER_API BrazierResult brazier_make_sphere(float radius, uint32_t sides, BrazierMeshData* data);

/// Turns an outline of (radius, height) about Y. The surface faces outward where the outline runs upward. The data is
/// yours to free.
BRAZIER_API BrazierResult brazier_make_lathe(const BrazierVec2* outline, size_t count, uint32_t sides,
                                             BrazierMeshData* data);

BRAZIER_END_C
