// Generated from brazier/scenery.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/clips.h"
#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/lighting.h"
#include "brazier/c/lists.h"
#include "brazier/c/material.h"
#include "brazier/c/math.h"
#include "brazier/c/mesh.h"
#include "brazier/c/view.h"

BRAZIER_BEGIN_C

typedef struct BrazierSceneryOptions {
    uint32_t capacity;  ///< Above zero: room for this many instances is made at once, and no more fit.
    /// A part of the view that more lights reach keeps those that are strongest there. 1 to 1,024.
    uint32_t lights_per_cluster;
    uint32_t shadow_size;  ///< Texels across each of the three shadow maps: 64 to 2,560.
} BrazierSceneryOptions;

typedef struct BrazierInstanceData {
    BrazierMesh mesh;          ///< What it is a copy of: a mesh or a model. It must be given.
    BrazierMaterial material;  ///< None for a model's own materials, or else plain white.
    BrazierVec3 position;      ///< In the world, in metres.
    BrazierQuat rotation;
    BrazierVec3 scale;  ///< May mirror.
    BrazierColor tint;  ///< sRGB, from 0 to 4, and kept to the nearest 1/255.
    uint32_t layers;    ///< A view or ray sees it if their masks share a bit.
    uint64_t user_id;   ///< Any number of the game's. Hits, and the ends of tweens and clips, give it back.
    bool visible;       ///< With false, it is neither drawn nor picked.
} BrazierInstanceData;
BRAZIER_API BrazierInstanceData brazier_default_instance_data(void);

/// What is absent stays as it is. What is given ends any tween of it, and another mesh ends its clip.
typedef struct BrazierInstanceChange {
    const BrazierMesh* mesh;
    /// A null handle gives a model its own materials, and any other mesh plain white.
    const BrazierMaterial* material;
    const BrazierVec3* position;  ///< In the world, in metres.
    const BrazierQuat* rotation;
    const BrazierVec3* scale;  ///< May mirror.
    const BrazierColor* tint;  ///< sRGB, from 0 to 4, and kept to the nearest 1/255.
    const uint32_t* layers;    ///< A view or ray sees it if their masks share a bit.
    const uint64_t* user_id;   ///< Any number of the game's.
    const bool* visible;       ///< With false, it is neither drawn nor picked.
} BrazierInstanceChange;

/// Takes what is given from its present value to a target. An earlier tween of that property ends at once, even if this
/// one has a delay; those of other properties go on.
typedef struct BrazierTweenData {
    const BrazierVec3* position;  ///< Where it goes, in metres.
    const BrazierQuat* rotation;  ///< By the shorter way.
    const BrazierVec3* scale;     ///< The scale that it takes.
    const BrazierColor* tint;     ///< The tint that it takes: sRGB, from 0 to 4.
    /// The position is added, the rotation is a further turn about the world's axes, and scale and tint multiply.
    bool relative;
    double duration;     ///< Seconds, from 0. A pulse needs at least 0.001.
    double delay;        ///< Seconds until it begins. Below zero, it began that long ago.
    const char* easing;  ///< As in effect files, such as "quadOut".
    bool pulse;          ///< There and back for ever, taking `duration` each way.
} BrazierTweenData;
BRAZIER_API BrazierTweenData brazier_default_tween_data(void);

typedef struct BrazierTweenEnd {
    BrazierTween tween;
    BrazierInstance instance;
    uint64_t user_id;  ///< The instance's.
} BrazierTweenEnd;
BRAZIER_LIST(BrazierTweenEnds, BrazierTweenEnd);

typedef struct BrazierPickOptions {
    uint32_t layers;     ///< Only instances whose masks share a bit with this are hit.
    float max_distance;  ///< Metres along the ray, from 0.
} BrazierPickOptions;
BRAZIER_API BrazierPickOptions brazier_default_pick_options(void);

typedef struct BrazierHit {
    BrazierInstance instance;
    uint64_t user_id;    ///< The instance's.
    BrazierVec3 point;   ///< Where the ray meets it, in the world.
    BrazierVec3 normal;  ///< The face's, on the ray's side.
    float distance;      ///< Metres along the ray.
} BrazierHit;

// A world's instances, materials and lights. Instances of one mesh share a draw. A call on many instances checks them
// all before it changes any.

/// Makes a material for instances to use.
BRAZIER_API BrazierResult brazier_scenery_add_material(BrazierWorld* world, const BrazierMaterialData* data,
                                                       BrazierMaterial* material);

/// Changes a material, for every instance that has it.
BRAZIER_API BrazierResult brazier_scenery_set_material(BrazierWorld* world, BrazierMaterial material,
                                                       const BrazierMaterialData* data);

/// Instances that use it keep it.
BRAZIER_API BrazierResult brazier_scenery_remove_material(BrazierWorld* world, BrazierMaterial material);

/// One level of detail of a mesh, as a `BrazierListBatch` names it: with a `part` of -1 all of it, and otherwise what
/// has that one of its model's materials. It never changes. A normal of zero means flat faces. A mesh that was removed
/// can be read for as long as an instance has it. The data is yours to free.
BRAZIER_API BrazierResult brazier_scenery_triangles(BrazierWorld* world, BrazierMesh mesh, uint32_t level, int32_t part,
                                                    BrazierMeshData* data);

/// Adds one instance, and returns its handle. `instance` may be NULL.
BRAZIER_API BrazierResult brazier_scenery_add(BrazierWorld* world, const BrazierInstanceData* data,
                                              BrazierInstance* instance);

/// Removes the instances. Their handles go stale.
BRAZIER_API BrazierResult brazier_scenery_remove(BrazierWorld* world, const BrazierInstance* instances, size_t count);

/// The same change to each.
BRAZIER_API BrazierResult brazier_scenery_set(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                              const BrazierInstanceChange* change);

/// As it is now, part-way through any tween. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_scenery_get(BrazierWorld* world, BrazierInstance instance, BrazierInstanceData* data);

/// They share one record, so each costs 20 bytes of upload, once. `tween` may be NULL.
BRAZIER_API BrazierResult brazier_scenery_tween(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                                const BrazierTweenData* data, BrazierTween* tween);

/// One-way tweens stay where they are, and pulses go back to rest.
BRAZIER_API BrazierResult brazier_scenery_stop_tweens(BrazierWorld* world, const BrazierInstance* instances,
                                                      size_t count);

/// Takes each instance that has reached the end of a tween since the last call.
BRAZIER_API BrazierResult brazier_scenery_ended_tweens(BrazierWorld* world, BrazierTweenEnds* ends);

/// Those of a model, in its order. Any other mesh has none.
BRAZIER_API BrazierResult brazier_scenery_clips(BrazierWorld* world, BrazierMesh mesh, BrazierClipInfos* clips);

/// The names of a model's nodes, parents first.
BRAZIER_API BrazierResult brazier_scenery_joints(BrazierWorld* world, BrazierMesh mesh, BrazierTexts* names);

/// Each plays the clip of this name that its own mesh has, from the start even if it was playing it. The first use of a
/// clip bakes it.
BRAZIER_API BrazierResult brazier_scenery_play_clip(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                                    const char* name, const BrazierClipOptions* options);

/// Each goes on from where it is. One that has ended runs again only if it is turned back.
BRAZIER_API BrazierResult brazier_scenery_set_clip_speed(BrazierWorld* world, const BrazierInstance* instances,
                                                         size_t count, float speed);

/// They return to the pose at rest, over `fade` seconds.
BRAZIER_API BrazierResult brazier_scenery_stop_clips(BrazierWorld* world, const BrazierInstance* instances,
                                                     size_t count, double fade);

/// The latest that it was given. BRAZIER_NOTHING if it has none, or the handle is stale.
BRAZIER_API BrazierResult brazier_scenery_clip(BrazierWorld* world, BrazierInstance instance, BrazierClipState* state);

/// Takes each instance that has reached the end of a clip since the last call. A clip that loops has no end.
BRAZIER_API BrazierResult brazier_scenery_ended_clips(BrazierWorld* world, BrazierClipEnds* ends);

/// As it is now. `name` is that of any node of its model, or empty for the instance's own origin.
BRAZIER_API BrazierResult brazier_scenery_joint(BrazierWorld* world, BrazierInstance instance, const char* name,
                                                BrazierJointPose* pose);

/// From now on, the position, rotation and scale of `prop` are those of a place on `host`. That ends when either is
/// removed, or the host takes a mesh that is not the joint's.
BRAZIER_API BrazierResult brazier_scenery_attach(BrazierWorld* world, BrazierInstance prop, BrazierInstance host,
                                                 const BrazierJointOffset* offset);

/// The same for a play. BRAZIER_NOTHING for a stale handle.
BRAZIER_API BrazierResult brazier_scenery_attach_play(BrazierWorld* world, BrazierPlay play, BrazierInstance host,
                                                      const BrazierJointOffset* offset);

/// It stays where it is. It need not be attached.
BRAZIER_API BrazierResult brazier_scenery_detach(BrazierWorld* world, BrazierInstance prop);

/// The same for a play.
BRAZIER_API BrazierResult brazier_scenery_detach_play(BrazierWorld* world, BrazierPlay play);

/// The nearest surface that the ray meets, at full detail and as it is now. It never waits for the GPU. BRAZIER_NOTHING
/// if there is none.
BRAZIER_API BrazierResult brazier_scenery_pick(BrazierWorld* world, const BrazierRay* ray,
                                               const BrazierPickOptions* options, BrazierHit* hit);

/// Through a point of the viewport, in pixels from the target's top left corner. Outside it, nothing is hit.
/// BRAZIER_NOTHING if there is none.
BRAZIER_API BrazierResult brazier_scenery_pick_pixel(BrazierWorld* world, const BrazierCamera* camera,
                                                     const BrazierViewport* viewport, BrazierVec2 pixel,
                                                     const BrazierPickOptions* options, BrazierHit* hit);

/// Holds every visible instance throughout its clip, perhaps with room to spare. BRAZIER_NOTHING if there are none.
BRAZIER_API BrazierResult brazier_scenery_bounds(BrazierWorld* world, BrazierBox* bounds);

/// At most 16,384. `light` may be NULL.
BRAZIER_API BrazierResult brazier_scenery_add_light(BrazierWorld* world, const BrazierLightData* data,
                                                    BrazierLight* light);

/// Replaces all of a light's settings.
BRAZIER_API BrazierResult brazier_scenery_set_light(BrazierWorld* world, BrazierLight light,
                                                    const BrazierLightData* data);

/// Moves a light, and leaves its other settings as they are.
BRAZIER_API BrazierResult brazier_scenery_move_light(BrazierWorld* world, BrazierLight light, BrazierVec3 position);

/// Removes a light.
BRAZIER_API BrazierResult brazier_scenery_remove_light(BrazierWorld* world, BrazierLight light);

/// Sets the sun, the sky and the fog.
BRAZIER_API BrazierResult brazier_scenery_set_environment(BrazierWorld* world, const BrazierEnvironment* environment);

/// Removes every instance and light. Meshes, materials and the environment stay.
BRAZIER_API BrazierResult brazier_scenery_clear(BrazierWorld* world);

BRAZIER_END_C
