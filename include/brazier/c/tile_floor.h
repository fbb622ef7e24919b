// Generated from brazier/tile_floor.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/handle.h"
#include "brazier/c/lists.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

typedef struct BrazierTileFloorOptions {
    uint32_t columns, rows;     ///< Tiles along X and along Z: 1 to 2^24 in all.
    float size;                 ///< Metres from one tile's middle to the next.
    float gap, thickness;       ///< Metres between tiles, up to half of `size`, and a tile's height.
    BrazierVec3 center;         ///< Of the top of the floor.
    BrazierMesh mesh;           ///< A unit cube round the origin, to be scaled to each tile. None for a plain box.
    BrazierMaterial material;   ///< Of every tile. None for plain white.
    float variation;            ///< Each tile is darker by a random share, up to this: 0 to 1.
    uint32_t layers;            ///< A view or ray sees the tiles if their masks share a bit.
    uint64_t first_id;          ///< A tile's user id is this plus its number.
    BrazierColor warning_tint;  ///< To which a doomed tile pulses.
    double drop_seconds;        ///< How long a tile takes to drop and vanish.
    float sink;                 ///< How far a tile drops, in metres.
    BrazierEffect dust;         ///< Played where tiles drop. It must not loop.
    float dust_scale;           ///< The scale at which `dust` plays. It must be above zero.
} BrazierTileFloorOptions;
BRAZIER_API BrazierTileFloorOptions brazier_default_tile_floor_options(void);

typedef enum BrazierTileState {
    BRAZIER_TILE_STATE_SOLID,
    BRAZIER_TILE_STATE_DOOMED,
    BRAZIER_TILE_STATE_DROPPING,
    BRAZIER_TILE_STATE_GONE,
} BrazierTileState;

typedef struct BrazierQuake {
    uint32_t inner;          ///< Random tiles to take besides the ring.
    uint32_t seed;           ///< One seed takes the same tiles from the same floor on every machine.
    double warning_seconds;  ///< From doom to drop.
    double delay;            ///< Seconds until the tiles are doomed. Below zero, it began that long ago.
} BrazierQuake;
BRAZIER_API BrazierQuake brazier_default_quake(void);

/// A floor that falls away. Tiles are numbered along X and then Z. It needs no update: a tile's fall is a tween. A
/// delay below zero says that it began that long ago. Once its world is destroyed, its calls are refused as stale.
typedef struct BrazierTileFloor BrazierTileFloor;

/// Lays a floor of tiles in the world's scenery.
BRAZIER_API BrazierResult brazier_tile_floor_create(BrazierWorld* world, const BrazierTileFloorOptions* options,
                                                    BrazierTileFloor** floor);

/// Removes its tiles.
BRAZIER_API void brazier_tile_floor_destroy(BrazierTileFloor* floor);

/// Makes them pulse. Those that are doomed or dropping by then are passed over.
BRAZIER_API BrazierResult brazier_tile_floor_doom(BrazierTileFloor* floor, const uint32_t* tiles, size_t count,
                                                  double delay);

/// Those that are dropping by then are passed over.
BRAZIER_API BrazierResult brazier_tile_floor_drop(BrazierTileFloor* floor, const uint32_t* tiles, size_t count,
                                                  double delay);

/// Dooms and then drops the outermost ring that is left, and some tiles within. Returns them, in order. `tiles` may be
/// NULL.
BRAZIER_API BrazierResult brazier_tile_floor_quake(BrazierTileFloor* floor, const BrazierQuake* quake,
                                                   BrazierIndices* tiles);

/// Makes them solid at once.
BRAZIER_API BrazierResult brazier_tile_floor_restore(BrazierTileFloor* floor, const uint32_t* tiles, size_t count);

/// Makes every tile solid at once.
BRAZIER_API BrazierResult brazier_tile_floor_restore_all(BrazierTileFloor* floor);

/// Of its tiles, in any state.
BRAZIER_API BrazierResult brazier_tile_floor_count(BrazierTileFloor* floor, uint32_t* tiles);

/// A tile whose instance has been removed, as by `brazier_scenery_clear`, is gone for good.
BRAZIER_API BrazierResult brazier_tile_floor_state(BrazierTileFloor* floor, uint32_t tile, BrazierTileState* state);

/// The tile whose square holds the point's X and Z, in any state. BRAZIER_NOTHING if there is none.
BRAZIER_API BrazierResult brazier_tile_floor_tile_at(BrazierTileFloor* floor, BrazierVec3 point, uint32_t* tile);

/// The middle of its top, when solid.
BRAZIER_API BrazierResult brazier_tile_floor_position(BrazierTileFloor* floor, uint32_t tile, BrazierVec3* position);

BRAZIER_END_C
