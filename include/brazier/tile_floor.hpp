#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "brazier/world.hpp"

namespace brazier {

struct TileFloorOptions {
    std::uint32_t columns = 100, rows = 100;  ///< Tiles along X and along Z: 1 to 2^24 in all.
    float size = 3.5F;                        ///< Metres from one tile's middle to the next.
    float gap = 0.06F, thickness = 1;         ///< Metres between tiles, up to half of `size`, and a tile's height.
    Vec3 center{};                            ///< Of the top of the floor.
    Mesh mesh{};                 ///< A unit cube round the origin, to be scaled to each tile. None for a plain box.
    Material material{};         ///< Of every tile. None for plain white.
    float variation = 0.12F;     ///< Each tile is darker by a random share, up to this: 0 to 1.
    std::uint32_t layers = 1;    ///< A view or ray sees the tiles if their masks share a bit.
    std::uint64_t first_id = 0;  ///< A tile's user id is this plus its number.

    Color warning_tint{.r = 2.0F, .g = 1.25F, .b = 0.2F};  ///< To which a doomed tile pulses.
    double drop_seconds = 0.9;                             ///< How long a tile takes to drop and vanish.
    float sink = 6;                                        ///< How far a tile drops, in metres.
    Effect dust{};                                         ///< Played where tiles drop. It must not loop.
    float dust_scale = 2.5F;                               ///< The scale at which `dust` plays. It must be above zero.
};

enum class TileState : std::uint8_t { Solid, Doomed, Dropping, Gone };

struct Quake {
    std::uint32_t inner = 200;   ///< Random tiles to take besides the ring.
    std::uint32_t seed = 0;      ///< One seed takes the same tiles from the same floor on every machine.
    double warning_seconds = 1;  ///< From doom to drop.
    double delay = 0;            ///< Seconds until the tiles are doomed. Below zero, it began that long ago.
};

/// A floor that falls away. Tiles are numbered along X and then Z. It needs no update: a tile's fall is
/// a tween. A delay below zero says that it began that long ago. Once its world is destroyed, its calls are
/// refused as stale.
class BRAZIER_API TileFloor {
public:
    /// Lays a floor of tiles in the world's scenery.
    explicit TileFloor(World& world, const TileFloorOptions& options = {});
    TileFloor(const TileFloor&) = delete;
    TileFloor& operator=(const TileFloor&) = delete;
    TileFloor(TileFloor&&) noexcept;
    TileFloor& operator=(TileFloor&&) noexcept;
    /// Removes its tiles.
    ~TileFloor();

    /// Makes them pulse. Those that are doomed or dropping by then are passed over.
    void doom(std::span<const std::uint32_t> tiles, double delay = 0);
    /// Those that are dropping by then are passed over.
    void drop(std::span<const std::uint32_t> tiles, double delay = 0);
    /// Dooms and then drops the outermost ring that is left, and some tiles within. Returns them, in order.
    std::vector<std::uint32_t> quake(const Quake& quake = {});
    /// Makes them solid at once.
    void restore(std::span<const std::uint32_t> tiles);
    /// Makes every tile solid at once.
    void restore_all();

    /// Of its tiles, in any state.
    [[nodiscard]] std::uint32_t count() const;
    /// A tile whose instance has been removed, as by `Scenery::clear`, is gone for good.
    [[nodiscard]] TileState state(std::uint32_t tile) const;
    /// The tile whose square holds the point's X and Z, in any state.
    [[nodiscard]] std::optional<std::uint32_t> tile_at(Vec3 point) const;
    /// The middle of its top, when solid.
    [[nodiscard]] Vec3 position(std::uint32_t tile) const;

private:
    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier
