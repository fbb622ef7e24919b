#pragma once

#include <array>
#include <optional>
#include <vector>

#include "rules/numbers.h"

namespace quake {

/// Numbered as Brazier's built-in `floor` numbers them: along X and then Z.
using Tile = std::uint32_t;
constexpr std::int32_t kTilesAcross = 100;
constexpr Tile kTiles = kTilesAcross * kTilesAcross;
constexpr std::int32_t kTileSize = 3500, kTileThickness = 1000;

constexpr Tick kQuakeEvery = 4 * kTicksPerSecond;
constexpr Tick kQuakeWarning = 3 * kTicksPerSecond / 2;
constexpr std::uint32_t kInnerTilesPerQuake = 200;

std::optional<Tile> tile_at(Vec point);
Vec middle_of(Tile tile);

struct TileSet {
    std::array<std::uint8_t, kTiles / 8> bits{};

    bool operator==(const TileSet&) const = default;
    [[nodiscard]] bool has(Tile tile) const { return ((bits[tile / 8] >> (tile % 8)) & 1) != 0; }
    void add(Tile tile) { bits[tile / 8] |= static_cast<std::uint8_t>(1U << (tile % 8)); }
    [[nodiscard]] std::vector<Tile> list() const;
};

/// One quake is over before the next is warned of, so only the latest needs a time.
struct Floor {
    TileSet gone;    ///< In earlier quakes.
    TileSet doomed;  ///< In the latest.
    Tick drops_at = 0;

    bool operator==(const Floor&) const = default;

    /// Dooms the outermost ring that is left, and tiles within it that the seed picks.
    void quake(Tick now, std::uint32_t seed);
    /// Whether there is a tile at the point's X and Z, at that tick.
    [[nodiscard]] bool holds(Vec point, Tick tick) const;
    /// Whether there is one that no quake has yet taken.
    [[nodiscard]] bool is_safe(Vec point) const { return holds(point, drops_at); }
    [[nodiscard]] std::uint32_t digest() const;
};

}  // namespace quake
