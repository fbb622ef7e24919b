// Instances, their tweens, and picking. A call on many checks them all before it changes any.
#pragma once

#include "brazier/c/view.h"

BRAZIER_BEGIN_C

typedef struct BrazierInstanceData {
    BrazierMesh mesh;
    BrazierMaterial material;  ///< None for a model's own materials, or else plain white.
    BrazierVec3 position;
    BrazierQuat rotation;
    BrazierVec3 scale;  ///< May mirror.
    BrazierColor tint;  ///< sRGB, from 0 to 4, and kept to the nearest 1/255.
    uint32_t layers;    ///< A view or ray sees it if their masks share a bit.
    uint64_t user_id;
    bool visible;
} BrazierInstanceData;

/// What is absent stays as it is. What is given ends any tween of it.
typedef struct BrazierInstanceChange {
    const BrazierMesh* mesh;
    const BrazierMaterial* material;
    const BrazierVec3* position;
    const BrazierQuat* rotation;
    const BrazierVec3* scale;
    const BrazierColor* tint;
    const uint32_t* layers;
    const uint64_t* user_id;
    const bool* visible;
} BrazierInstanceChange;

/// Each is empty, or has one item for each instance.
typedef struct BrazierInstanceArrays {
    BrazierVec3s positions;
    BrazierQuats rotations;
    BrazierVec3s scales;
    BrazierColors tints;
    BrazierIds user_ids;
} BrazierInstanceArrays;

/// Takes what is given from its present value to a target. An earlier tween of that property ends at once, even if this
/// one has a delay; those of other properties go on.
typedef struct BrazierTweenData {
    const BrazierVec3* position;
    const BrazierQuat* rotation;  ///< By the shorter way.
    const BrazierVec3* scale;
    const BrazierColor* tint;
    /// The position is added, the rotation is a further turn about the world's axes, and scale and tint multiply.
    bool relative;
    double duration;
    double delay;        ///< Below zero, it began that long ago.
    const char* easing;  ///< As in effect files, such as "quadOut".
    bool pulse;          ///< There and back for ever, taking `duration` each way.
} BrazierTweenData;

typedef struct BrazierTweenEnd {
    BrazierTween tween;
    BrazierInstance instance;
    uint64_t user_id;
} BrazierTweenEnd;
BRAZIER_LIST(BrazierTweenEnds, BrazierTweenEnd);

typedef struct BrazierRay {
    BrazierVec3 origin;
    BrazierVec3 direction;  ///< Of any length but zero.
} BrazierRay;

typedef struct BrazierPickOptions {
    uint32_t layers;
    float max_distance;
} BrazierPickOptions;

typedef struct BrazierHit {
    BrazierInstance instance;
    uint64_t user_id;
    BrazierVec3 point;
    BrazierVec3 normal;  ///< The face's, on the ray's side.
    float distance;
} BrazierHit;

BRAZIER_API BrazierInstanceData brazier_default_instance_data(void);
BRAZIER_API BrazierTweenData brazier_default_tween_data(void);
BRAZIER_API BrazierPickOptions brazier_default_pick_options(void);

/// Builds every pipeline that scenery will use, so call it at start-up; otherwise the first use does. The target needs
/// depth.
BRAZIER_API BrazierResult brazier_scenery_prepare(BrazierWorld* world);

// A result that you do not need may be NULL in the calls that add and tween.

BRAZIER_API BrazierResult brazier_scenery_add(BrazierWorld* world, const BrazierInstanceData* data,
                                              BrazierInstance* instance);
/// As many as the arrays have items. Each is a copy of `common`, with its own item of each array.
BRAZIER_API BrazierResult brazier_scenery_add_each(BrazierWorld* world, const BrazierInstanceData* common,
                                                   const BrazierInstanceArrays* arrays, BrazierInstances* instances);
BRAZIER_API BrazierResult brazier_scenery_remove(BrazierWorld* world, const BrazierInstance* instances, size_t count);
/// The same change to each.
BRAZIER_API BrazierResult brazier_scenery_set(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                              const BrazierInstanceChange* change);
/// Each takes its own item of each array.
BRAZIER_API BrazierResult brazier_scenery_set_each(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                                   const BrazierInstanceArrays* arrays);
/// As it is now, part-way through any tween. BRAZIER_NOTHING if it has been removed.
BRAZIER_API BrazierResult brazier_scenery_get(BrazierWorld* world, BrazierInstance instance, BrazierInstanceData* data);

/// They share one record, so each costs 20 bytes of upload, once.
BRAZIER_API BrazierResult brazier_scenery_tween(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                                const BrazierTweenData* data, BrazierTween* tween);
/// One-way tweens stay where they are, and pulses go back to rest.
BRAZIER_API BrazierResult brazier_scenery_stop_tweens(BrazierWorld* world, const BrazierInstance* instances,
                                                      size_t count);
/// Each instance that reached the end of a tween in the latest update.
BRAZIER_API BrazierResult brazier_scenery_ended_tweens(BrazierWorld* world, BrazierTweenEnds* ends);

/// The nearest surface that the ray meets, at full detail and as it is now, or BRAZIER_NOTHING.
BRAZIER_API BrazierResult brazier_scenery_pick(BrazierWorld* world, const BrazierRay* ray,
                                               const BrazierPickOptions* options, BrazierHit* hit);
/// The same through a pixel, counted from the target's top left corner, or BRAZIER_NOTHING.
BRAZIER_API BrazierResult brazier_scenery_pick_pixel(BrazierWorld* world, const BrazierCamera* camera,
                                                     const BrazierViewport* viewport, BrazierVec2 pixel,
                                                     const BrazierPickOptions* options, BrazierHit* hit);
/// Holds every visible instance, perhaps with room to spare. BRAZIER_NOTHING if there are none.
BRAZIER_API BrazierResult brazier_scenery_bounds(BrazierWorld* world, BrazierBox* bounds);

BRAZIER_END_C
