// Generated from brazier/scene.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/clips.h"
#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"
#include "brazier/c/model.h"
#include "brazier/c/tile_floor.h"
#include "brazier/c/view.h"

BRAZIER_BEGIN_C

typedef enum BrazierInputKind {
    BRAZIER_INPUT_KIND_EFFECT_FILE,
    BRAZIER_INPUT_KIND_SCENE_FILE,
    BRAZIER_INPUT_KIND_MODEL_FILE,
} BrazierInputKind;

/// What a built-in's name or a file is, by its content, which may yet have errors. JSON that is no scene or model
/// counts as an effect.
BRAZIER_API BrazierResult brazier_kind_of(const char* input, const BrazierHost* host, BrazierInputKind* kind);

/// The scenes that `BrazierScene` knows without a file, sorted.
BRAZIER_API BrazierResult brazier_builtin_scenes(BrazierTexts* names);

typedef struct BrazierSceneCamera {
    const char* name;
    BrazierViewpoint viewpoint;
    uint32_t layers;  ///< A mask of the instances that it sees, for a view's `layers`.
} BrazierSceneCamera;
BRAZIER_LIST(BrazierSceneCameras, BrazierSceneCamera);

typedef struct BrazierSceneInfo {
    const char* name;
    const char* description;
    uint32_t meshes, instances, lights, plays;  ///< How many of each it begins with.
    BrazierSceneCameras cameras;                ///< In the file's order.
    float exposure, bloom;                      ///< For a stage's finish.
    const BrazierColor* background;  ///< For a stage's finish: sRGB, from 0 to 1. Absent if the file gives none.
    BrazierTexts files;              ///< Every file that was read, for hosts that watch them.
    BrazierTexts warnings;           ///< What was approximated or left out.
    BrazierClipInfos clips;          ///< Of a model that is shown alone.
} BrazierSceneInfo;

typedef struct BrazierSceneOptions {
    const BrazierModelLoader* model_loader;  ///< The glTF loader, for a scene that names models.
    BrazierVec3 position;                    ///< Of the scene's origin.
    uint32_t seed;                           ///< Decides the random numbers of its plays and quakes.
    bool skip_actions;                       ///< For a game that decides for itself what happens, as from a server.
    const char* clip;                        ///< For a model that is shown alone: the one that it plays, in a loop.
} BrazierSceneOptions;
BRAZIER_API BrazierSceneOptions brazier_default_scene_options(void);

/// Reads and validates what `BrazierScene` would, with no GPU.
BRAZIER_API BrazierResult brazier_check_scene(const char* input, const BrazierSceneOptions* options,
                                              const BrazierHost* host, BrazierSceneInfo* info);

/// Everything that a scene file puts in a world, for as long as this lives. Once that world is destroyed, its calls are
/// refused as stale.
typedef struct BrazierScene BrazierScene;

/// `input` is a built-in scene's name, a scene file, or a model to show alone. It sets the environment if the file has
/// one, and that outlasts it. On an error the world stays as it was.
BRAZIER_API BrazierResult brazier_scene_create(BrazierWorld* world, const char* input,
                                               const BrazierSceneOptions* options, BrazierScene** scene);

/// Removes all that the scene put in its world, apart from the environment.
BRAZIER_API void brazier_scene_destroy(BrazierScene* scene);

/// Call after `brazier_world_update`. Carries out the actions that have come due, each as of its own instant.
BRAZIER_API BrazierResult brazier_scene_update(BrazierScene* scene);

/// Puts everything back as it began. Its instances go stale, and its floors are destroyed.
BRAZIER_API BrazierResult brazier_scene_restart(BrazierScene* scene);

/// The scene's name, cameras, counts and warnings.
BRAZIER_API BrazierResult brazier_scene_info(BrazierScene* scene, BrazierSceneInfo* info);

/// Those of the objects with this name, in the file's order.
BRAZIER_API BrazierResult brazier_scene_instances(BrazierScene* scene, const char* name, BrazierInstances* instances);

/// The first with this name, or BRAZIER_NOTHING. It lasts until a restart, and is not yours to destroy.
BRAZIER_API BrazierResult brazier_scene_floor(BrazierScene* scene, const char* name, BrazierTileFloor** floor);

BRAZIER_END_C
