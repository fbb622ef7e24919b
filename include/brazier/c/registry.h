// Generated from brazier/registry.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/math.h"
#include "brazier/c/world.h"

BRAZIER_BEGIN_C

/// A sprite's colours from its centre to its rim: the parameters "core", "color" and "outer".
typedef struct BrazierTones {
    BrazierColor core, mid, outer;
} BrazierTones;

/// What to show for one of the game's objects.
typedef struct BrazierPlacement {
    const char* preset;    ///< A built-in's name, or one that you defined.
    const char* resource;  ///< Picks the preset that is mapped to it, if none is named.
    BrazierVec3 position;
    const BrazierColor* color;      ///< The parameter "color".
    const BrazierTones* tones;      ///< Wins over `color`.
    float scale;                    ///< The play's scale. It must be above zero.
    float offset;                   ///< Metres above `position`, kept through moves.
    BrazierMesh surface;            ///< The play's surface.
    const BrazierVec3* axis_scale;  ///< Takes the place of `scale`, with one for each axis. Below zero, it mirrors.
} BrazierPlacement;
BRAZIER_API BrazierPlacement brazier_default_placement(void);

typedef enum BrazierRegistryEventKind {
    BRAZIER_REGISTRY_EVENT_KIND_SPAWN,
    BRAZIER_REGISTRY_EVENT_KIND_MOVE,
    BRAZIER_REGISTRY_EVENT_KIND_DESPAWN,
} BrazierRegistryEventKind;

typedef struct BrazierRegistryEvent {
    BrazierRegistryEventKind kind;
    const char* id;              ///< The game's own name for the object.
    BrazierPlacement placement;  ///< A move reads only the position; a despawn, nothing.
} BrazierRegistryEvent;
BRAZIER_API BrazierRegistryEvent brazier_default_registry_event(void);

typedef enum BrazierOutcome {
    BRAZIER_OUTCOME_ADDED,
    BRAZIER_OUTCOME_REPLACED,
    BRAZIER_OUTCOME_MOVED,
    BRAZIER_OUTCOME_REMOVED,
    BRAZIER_OUTCOME_UNKNOWN_ID,
} BrazierOutcome;

typedef struct BrazierRegistryEntry {
    const char* id;      ///< The game's own name for the object.
    const char* preset;  ///< The one that plays, even if a resource picked it.
    BrazierPlayReport report;
} BrazierRegistryEntry;
BRAZIER_LIST(BrazierRegistryEntries, BrazierRegistryEntry);

/// Plays by the game's own ids, so that it need keep no handles. An id decides its play's seed, and is forgotten when
/// that play ends. Once its world is destroyed, its calls are refused as stale.
typedef struct BrazierRegistry BrazierRegistry;

/// Makes an empty registry, whose plays are in this world.
BRAZIER_API BrazierResult brazier_registry_create(BrazierWorld* world, BrazierRegistry** registry);

/// Stops its plays, and unloads the built-ins that it loaded.
BRAZIER_API void brazier_registry_destroy(BrazierRegistry* registry);

/// Gives a loaded effect a name that a placement can use as its `preset`.
BRAZIER_API BrazierResult brazier_registry_define_preset(BrazierRegistry* registry, const char* name,
                                                         BrazierEffect effect);

/// "fishing_spot_net" and "fishing_spot_fly" begin mapped to their presets. The empty resource stands for every one
/// that is not mapped, and begins as "water-bait".
BRAZIER_API BrazierResult brazier_registry_map_resource(BrazierRegistry* registry, const char* resource,
                                                        const char* preset);

/// An id in use is replaced. If the placement is refused, what was there stays. `outcome` may be NULL.
BRAZIER_API BrazierResult brazier_registry_add(BrazierRegistry* registry, const char* id,
                                               const BrazierPlacement* placement, BrazierOutcome* outcome);

/// Moves the play that has this id. The result says if there is none. `outcome` may be NULL.
BRAZIER_API BrazierResult brazier_registry_move(BrazierRegistry* registry, const char* id, BrazierVec3 position,
                                                BrazierOutcome* outcome);

/// Stops the play that has this id, and forgets the id. The result says if there is none. `outcome` may be NULL.
BRAZIER_API BrazierResult brazier_registry_remove(BrazierRegistry* registry, const char* id, BrazierStop how,
                                                  BrazierOutcome* outcome);

/// Stops all its plays at once, and forgets their ids.
BRAZIER_API BrazierResult brazier_registry_clear(BrazierRegistry* registry);

/// Routes an event to `brazier_registry_add`, `brazier_registry_move` or `brazier_registry_remove`. `outcome` may be
/// NULL.
BRAZIER_API BrazierResult brazier_registry_handle(BrazierRegistry* registry, const BrazierRegistryEvent* event,
                                                  BrazierOutcome* outcome);

/// BRAZIER_NOTHING for an unknown id.
BRAZIER_API BrazierResult brazier_registry_find(BrazierRegistry* registry, const char* id, BrazierPlay* play);

/// Sorted by id. `brazier_world_inspect_play` has the budgets.
BRAZIER_API BrazierResult brazier_registry_inspect(BrazierRegistry* registry, BrazierRegistryEntries* entries);

BRAZIER_END_C
