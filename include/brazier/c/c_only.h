// The calls that have no twin in C++, where destructors, overloads and the type Model do their jobs.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/image.h"
#include "brazier/c/lists.h"
#include "brazier/c/mesh.h"
#include "brazier/c/model.h"
#include "brazier/c/scenery.h"

BRAZIER_BEGIN_C

/// For an image that Brazier made. It is left empty.
BRAZIER_API void brazier_image_free(BrazierImage* image);
/// For data that Brazier made. It is left empty.
BRAZIER_API void brazier_mesh_data_free(BrazierMeshData* data);

/// Builds every pipeline that scenery will use, so call it at start-up; otherwise the first use does. With a device,
/// the target needs depth.
BRAZIER_API BrazierResult brazier_scenery_prepare(BrazierWorld* world);

/// For .gltf and .glb files. It is a library of its own: link brazier::gltf.
BRAZIER_API const BrazierModelLoader* brazier_gltf_loader(void);
/// One mesh, with the model's materials as its own.
BRAZIER_API BrazierResult brazier_scenery_load_model(BrazierWorld* world, const BrazierModelLoader* loader,
                                                     const char* path, const BrazierModelOptions* options,
                                                     BrazierMesh* mesh);

/// Each is empty, or has one item for each instance.
typedef struct BrazierInstanceArrays {
    BrazierVec3s positions;
    BrazierQuats rotations;
    BrazierVec3s scales;
    BrazierColors tints;
    BrazierIds user_ids;
} BrazierInstanceArrays;

/// As many as the arrays have items. Each is a copy of `common`, with its own item of each array. `instances` may be
/// NULL.
BRAZIER_API BrazierResult brazier_scenery_add_each(BrazierWorld* world, const BrazierInstanceData* common,
                                                   const BrazierInstanceArrays* arrays, BrazierInstances* instances);
/// Each takes its own item of each array.
BRAZIER_API BrazierResult brazier_scenery_set_each(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                                   const BrazierInstanceArrays* arrays);

BRAZIER_END_C
