// Triangles, and ways to come by them.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

/// Seen from the front, a triangle runs counter-clockwise. Normals, UVs and colours are each empty, or have one item
/// for each position.
typedef struct BrazierMeshData {
    BrazierVec3s positions;
    BrazierIndices indices;  ///< Three for each triangle. If empty, positions are taken in threes.
    BrazierVec3s normals;    ///< Without them, faces are flat.
    BrazierVec2s uvs;
    BrazierColors colors;  ///< sRGB, with alpha.
} BrazierMeshData;

/// A coarser mesh, for an instance whose bounding sphere is less than so many pixels across.
typedef struct BrazierDetailLevel {
    BrazierMeshData mesh;
    float below_pixels;
} BrazierDetailLevel;
BRAZIER_LIST(BrazierDetailLevels, BrazierDetailLevel);

typedef struct BrazierMeshOptions {
    BrazierDetailLevels levels;  ///< Up to three, from the finest.
    bool simplify;               ///< With none given, make levels that stray by about a pixel.
} BrazierMeshOptions;

typedef struct BrazierModelOptions {
    bool simplify;  ///< Make levels of detail that stray by about a pixel.
} BrazierModelOptions;

typedef struct BrazierUvRect {
    BrazierVec2 min, max;
} BrazierUvRect;

/// Reads model files.
typedef struct BrazierModelLoader BrazierModelLoader;

/// For .gltf and .glb files. It is a library of its own: link brazier::gltf.
BRAZIER_API const BrazierModelLoader* brazier_gltf_loader(void);

BRAZIER_API BrazierMeshOptions brazier_default_mesh_options(void);
BRAZIER_API BrazierModelOptions brazier_default_model_options(void);

/// Copies the triangles, for instances or as a play's surface.
BRAZIER_API BrazierResult brazier_world_add_mesh(BrazierWorld* world, const BrazierMeshData* data,
                                                 const BrazierMeshOptions* options, BrazierMesh* mesh);
/// One mesh, with the model's materials as its own.
BRAZIER_API BrazierResult brazier_scenery_load_model(BrazierWorld* world, const BrazierModelLoader* loader,
                                                     const char* path, const BrazierModelOptions* options,
                                                     BrazierMesh* mesh);
/// Plays and instances that use it keep it.
BRAZIER_API BrazierResult brazier_world_remove_mesh(BrazierWorld* world, BrazierMesh mesh);

// Primitives are centred on the origin. Flat ones face up, and round ones stand along Y. Each is yours to free.

/// For data that Brazier made. It is left empty.
BRAZIER_API void brazier_mesh_data_free(BrazierMeshData* data);
/// `faces` is empty, or has those toward +X, -X, +Y, -Y, +Z and -Z.
BRAZIER_API BrazierResult brazier_make_box(BrazierVec3 size, const BrazierUvRect* faces, size_t count,
                                           BrazierMeshData* data);
BRAZIER_API BrazierResult brazier_make_plane(float width, float depth, BrazierMeshData* data);
BRAZIER_API BrazierResult brazier_make_disc(float radius, uint32_t sides, BrazierMeshData* data);
BRAZIER_API BrazierResult brazier_make_ring(float inner_radius, float outer_radius, uint32_t sides,
                                            BrazierMeshData* data);
/// With eight sides or fewer, each is flat. So a cone of four is a pyramid.
BRAZIER_API BrazierResult brazier_make_cylinder(float top_radius, float bottom_radius, float height, uint32_t sides,
                                                BrazierMeshData* data);
BRAZIER_API BrazierResult brazier_make_cone(float radius, float height, uint32_t sides, BrazierMeshData* data);
BRAZIER_API BrazierResult brazier_make_sphere(float radius, uint32_t sides, BrazierMeshData* data);
/// Turns an outline of (radius, height) about Y. The surface faces outward where the outline runs upward.
BRAZIER_API BrazierResult brazier_make_lathe(const BrazierVec2* outline, size_t count, uint32_t sides,
                                             BrazierMeshData* data);

BRAZIER_END_C
