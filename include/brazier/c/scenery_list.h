// The scenery of a draw list, for the host to shade. See docs/scenery.md.
//
// Generated from brazier/scenery_list.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// An instance as it is now, part-way through any tween. It is 96 bytes, and can go into a vertex buffer as it is.
typedef struct BrazierListInstance {
    float matrix[16];   ///< From its mesh to the world.
    BrazierColor tint;  ///< Linear.
    BrazierInstance instance;
    uint64_t user_id;  ///< The game's own number for it.
} BrazierListInstance;
BRAZIER_LIST(BrazierListInstances, BrazierListInstance);

/// The plain numbers of a material. Colours are linear.
typedef struct BrazierListSurface {
    BrazierColor color;    ///< Linear, with opacity in `a`.
    BrazierVec3 emissive;  ///< Times its strength.
    /// As the material has them, each from 0 to 1. Where alpha is below `cutoff`, there is a hole.
    float roughness, metalness, cutoff;
    bool two_sided;  ///< Draw the backs of its triangles too.
    bool unlit;      ///< Show its own colour, whatever light falls on it.
    bool casts_shadow;
} BrazierListSurface;

/// One instanced draw of a range of instances. `brazier_scenery_triangles` gives what to draw for its mesh, level and
/// part.
typedef struct BrazierListBatch {
    uint32_t first, count;  ///< Its range of the list's `instances`.
    BrazierMesh mesh;
    uint32_t level;              ///< Of detail. Zero is the finest.
    int32_t part;                ///< For a model that shows its own materials, the number of one of them. Otherwise -1.
    BrazierMaterial material;    ///< Null for a model's own, and for plain white.
    BrazierListSurface surface;  ///< What to shade it with.
    bool mirrored;               ///< Its triangles run clockwise, seen from the front.
    bool transparent;            ///< Blend it by its alpha.
    /// Metres ahead of the camera. A transparent batch goes before each command and split that is no farther than this.
    float depth;
} BrazierListBatch;
BRAZIER_LIST(BrazierListBatches, BrazierListBatch);

BRAZIER_END_C
