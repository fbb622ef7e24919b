// The C API of tile floors.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

namespace {

TileFloor& floor_of(BrazierTileFloor* floor) { return required(reinterpret_cast<TileFloor*>(floor), "the floor"); }

}  // namespace

BrazierTileFloorOptions brazier_default_tile_floor_options() { return defaults<BrazierTileFloorOptions>(); }

BrazierQuake brazier_default_quake() { return defaults<BrazierQuake>(); }

BrazierResult brazier_tile_floor_create(BrazierWorld* world, const BrazierTileFloorOptions* options,
                                        BrazierTileFloor** floor) {
    return create(floor, [&] { return std::make_unique<TileFloor>(world_of(world), from_c(options)); });
}

void brazier_tile_floor_destroy(BrazierTileFloor* floor) { delete reinterpret_cast<TileFloor*>(floor); }

BrazierResult brazier_tile_floor_doom(BrazierTileFloor* floor, const uint32_t* tiles, size_t count, double delay) {
    return guard([&] { floor_of(floor).doom(items_of(tiles, count), delay); });
}

BrazierResult brazier_tile_floor_drop(BrazierTileFloor* floor, const uint32_t* tiles, size_t count, double delay) {
    return guard([&] { floor_of(floor).drop(items_of(tiles, count), delay); });
}

BrazierResult brazier_tile_floor_quake(BrazierTileFloor* floor, const BrazierQuake* quake, BrazierIndices* tiles) {
    return offer(tiles, [&] { return floor_of(floor).quake(from_c(quake)); });
}

BrazierResult brazier_tile_floor_restore(BrazierTileFloor* floor, const uint32_t* tiles, size_t count) {
    return guard([&] { floor_of(floor).restore(items_of(tiles, count)); });
}

BrazierResult brazier_tile_floor_restore_all(BrazierTileFloor* floor) {
    return guard([&] { floor_of(floor).restore_all(); });
}

BrazierResult brazier_tile_floor_count(BrazierTileFloor* floor, uint32_t* tiles) {
    return answer(tiles, [&] { return floor_of(floor).count(); });
}

BrazierResult brazier_tile_floor_state(BrazierTileFloor* floor, uint32_t tile, BrazierTileState* state) {
    return answer(state, [&] { return floor_of(floor).state(tile); });
}

BrazierResult brazier_tile_floor_tile_at(BrazierTileFloor* floor, BrazierVec3 point, uint32_t* tile) {
    return answer(tile, [&] { return floor_of(floor).tile_at(from_c(point)); });
}

BrazierResult brazier_tile_floor_position(BrazierTileFloor* floor, uint32_t tile, BrazierVec3* position) {
    return answer(position, [&] { return floor_of(floor).position(tile); });
}
