#include "rules/floor.h"

#include <algorithm>

namespace quake {
namespace {

constexpr std::int32_t kHalfWidth = kTilesAcross * kTileSize / 2;

Tile ring_of(Tile tile) {
    const Tile column = tile % kTilesAcross;
    const Tile row = tile / kTilesAcross;
    return std::min({column, row, kTilesAcross - 1 - column, kTilesAcross - 1 - row});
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
    TileSet left;
    for (std::size_t byte = 0; byte < gone.bits.size(); ++byte) {
        gone.bits[byte] |= doomed.bits[byte];
        left.bits[byte] = static_cast<std::uint8_t>(~gone.bits[byte]);
    }
    doomed = {};
    drops_at = now + kQuakeWarning;

    std::vector<Tile> inner = left.list();
    Tile outermost = kTilesAcross;
    for (const Tile tile : inner) outermost = std::min(outermost, ring_of(tile));
    std::erase_if(inner, [&](Tile tile) {
        if (ring_of(tile) == outermost) doomed.add(tile);
        return doomed.has(tile);
    });
    for (std::uint32_t count = 0; count < kInnerTilesPerQuake && !inner.empty(); ++count) {
        Tile& picked = inner[mix(seed, count) % inner.size()];
        doomed.add(picked);
        picked = inner.back();
        inner.pop_back();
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
