#include "rules/floor.h"

#include <algorithm>

namespace quake {
namespace {

constexpr std::int32_t kHalfWidth = kTilesAcross * kTileSize / 2;

/// Calls `visit` with each tile that is `ring` tiles from the edge, and with those at its corners twice.
void for_each_in_ring(Tile ring, const auto& visit) {
    const Tile last = kTilesAcross - 1 - ring;
    for (Tile along = ring; along <= last; ++along) {
        for (const Tile side : {ring, last}) {
            visit((side * kTilesAcross) + along);
            visit((along * kTilesAcross) + side);
        }
    }
}

}  // namespace

std::optional<Tile> tile_at(Vec point) {
    if (std::min(point.x, point.z) < -kHalfWidth || std::max(point.x, point.z) >= kHalfWidth) return std::nullopt;
    return ((point.z + kHalfWidth) / kTileSize * kTilesAcross) + ((point.x + kHalfWidth) / kTileSize);
}

Vec middle_of(Tile tile) {
    const auto middle = [](Tile place) {
        return (static_cast<std::int32_t>(place) * kTileSize) + (kTileSize / 2) - kHalfWidth;
    };
    return {middle(tile % kTilesAcross), 0, middle(tile / kTilesAcross)};
}

std::vector<Tile> TileSet::list() const {
    std::vector<Tile> tiles;
    for (Tile tile = 0; tile < kTiles; ++tile) {
        if (has(tile)) tiles.push_back(tile);
    }
    return tiles;
}

void Floor::quake(Tick now, std::uint32_t seed) {
    for (std::size_t byte = 0; byte < gone.bits.size(); ++byte) gone.bits[byte] |= doomed.bits[byte];
    doomed = {};
    drops_at = now + kQuakeWarning;

    std::uint32_t taken = 0;
    const auto take = [&](Tile tile) {
        if (gone.has(tile) || doomed.has(tile)) return;
        doomed.add(tile);
        ++taken;
    };
    Tile ring = 0;
    for (; taken == 0 && 2 * ring < kTilesAcross; ++ring) for_each_in_ring(ring, take);

    // Draws that miss are made again, but not for ever: the last few tiles may be hard to hit.
    const Tile across = kTilesAcross - (2 * ring);
    const std::uint32_t wanted = taken + kInnerTilesPerQuake;
    for (std::uint32_t draw = 0; across > 0 && taken < wanted && draw < 10 * kInnerTilesPerQuake; ++draw) {
        const Tile place = mix(seed, draw) % (across * across);
        take(((ring + (place / across)) * kTilesAcross) + ring + (place % across));
    }
}

bool Floor::holds(Vec point, Tick tick) const {
    const std::optional<Tile> tile = tile_at(point);
    return tile && !gone.has(*tile) && (tick < drops_at || !doomed.has(*tile));
}

std::uint32_t Floor::digest() const {
    std::uint32_t digest = drops_at;
    for (std::size_t byte = 0; byte < gone.bits.size(); ++byte)
        digest = mix(digest, (gone.bits[byte] * 256U) + doomed.bits[byte]);
    return digest;
}

}  // namespace quake
