#include "brazier/tile_floor.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "core/hash.h"
#include "core/ranges.h"
#include "core/text.h"
#include "core/ticks.h"
#include "extras/world_link.h"

namespace brazier {
namespace {

constexpr std::uint32_t kMaxTiles = 1U << 24U;
/// Tiles that tip the same way share a tween.
constexpr std::uint32_t kWaysToTip = 7;
constexpr std::size_t kMaxDustPlaces = 1U << 16U;
constexpr float kTipRadians = 1.1F;
constexpr double kPulseSeconds = 0.2;

TileFloorOptions checked(const TileFloorOptions& options) {
    checked_number(static_cast<double>(options.columns) * options.rows, "the number of tiles", 1, kMaxTiles);
    checked_number(options.size, "a tile's size", kSmallestLength, kLongestLength);
    checked_number(options.gap, "the gap", 0, options.size / 2);
    checked_number(options.thickness, "a tile's thickness", kSmallestLength, kLongestLength);
    checked_number(options.variation, "the variation", 0, 1);
    checked_number(options.drop_seconds, "drop_seconds", 0, kLatestSeconds);
    checked_number(options.sink, "the sink", -kLongestLength, kLongestLength);
    checked_number(options.dust_scale, "dust_scale", kSmallestLength, kLongestLength);
    for (const float level : {options.warning_tint.r, options.warning_tint.g, options.warning_tint.b})
        checked_number(level, "the warning's tint", 0, kBrightestTint);
    checked_number(options.warning_tint.a, "the warning's alpha", 0, 1);
    return options;
}

}  // namespace

struct TileFloor::Impl {
    struct Fate {
        Ticks doomed_at = kNever, drops_at = kNever;
    };

    /// One play of dust, at the places of all the tiles of a drop.
    struct Dust {
        Play play;
        Ticks time = 0;
        std::vector<std::uint32_t> tiles;
    };

    Impl(World& owner, const TileFloorOptions& given)
        : world(owner), options(checked(given)), scenery(owner.scenery()) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    Impl(Impl&&) = delete;
    Impl& operator=(Impl&&) = delete;

    ~Impl() {
        if (link.broken()) return;
        for (const Dust& dust : dusts) world.stop(dust.play);
        scenery.remove(remaining(instances));
    }

    /// The host can come by a tile's instance through picking, and may have removed it.
    [[nodiscard]] std::vector<Instance> remaining(std::vector<Instance> some) const {
        std::erase_if(some, [this](Instance instance) { return !scenery.contains(instance); });
        return some;
    }

    /// Takes the tiles that no longer drop at its time out of each dust that is still to rise.
    void revise_dust() {
        for (Dust& dust : dusts) {
            const auto moved = [&](std::uint32_t tile) { return fates[tile].drops_at != dust.time; };
            if (dust.time > time_after(0) && std::erase_if(dust.tiles, moved) > 0 && world.stop(dust.play))
                raise_dust(dust);
        }
    }

    [[nodiscard]] Ticks time_after(double delay) const {
        return to_ticks(world.time()) + to_ticks(checked_number(delay, "a delay", -kLatestSeconds, kLatestSeconds));
    }

    void check(std::span<const std::uint32_t> tiles) const {
        for (const std::uint32_t tile : tiles) {
            if (tile >= fates.size())
                fail(ErrorCode::BadArgument, "there is no tile ", tile, ": the floor has ", fates.size());
        }
    }

    [[nodiscard]] Vec3 top_of(std::uint32_t tile) const {
        const auto along = [this](std::uint32_t place, std::uint32_t count) {
            return options.size * (static_cast<float>(place) - (static_cast<float>(count - 1) / 2));
        };
        return {.x = options.center.x + along(tile % options.columns, options.columns),
                .y = options.center.y,
                .z = options.center.z + along(tile / options.columns, options.rows)};
    }

    [[nodiscard]] InstanceData solid(std::uint32_t tile) const {
        const float shade = 1 - (options.variation * unit_random(tile, 0));
        return {.mesh = options.mesh,
                .material = options.material,
                .position = to_public(to_glm(top_of(tile)) - vec3(0, options.thickness / 2, 0)),
                .scale = {.x = options.size - options.gap, .y = options.thickness, .z = options.size - options.gap},
                .tint = {.r = shade, .g = shade, .b = shade},
                .layers = options.layers,
                .user_id = options.first_id + tile};
    }

    /// Its work follows the tiles that it takes and those that have gone, not the floor's size.
    [[nodiscard]] std::vector<std::uint32_t> choose(const Quake& quake) const {
        std::set<std::uint32_t> tiles;
        const auto take = [&](std::uint64_t tile) {
            if (tile < fates.size() && fates[tile].drops_at == kNever) tiles.insert(static_cast<std::uint32_t>(tile));
        };
        const std::uint32_t columns = options.columns;
        for (std::uint32_t ring = 0; tiles.empty() && 2 * ring < std::min(columns, options.rows); ++ring) {
            const std::uint32_t last_row = options.rows - 1 - ring;
            for (std::uint32_t row = ring; row <= last_row; ++row) {
                const std::uint32_t step = row == ring || row == last_row ? 1 : std::max(columns - 1 - (2 * ring), 1U);
                for (std::uint32_t column = ring; column + ring < columns; column += step)
                    take((row * columns) + column);
            }
        }
        // Odd multipliers and right shifts are bijections, so this visits each tile once, in the seed's order.
        const std::uint32_t mask = std::bit_ceil(static_cast<std::uint32_t>(fates.size())) - 1;
        const std::uint64_t wanted = std::uint64_t{quake.inner} + tiles.size();
        for (std::uint32_t count = 0; count <= mask && tiles.size() < wanted; ++count) {
            std::uint32_t tile = count;
            for (std::uint32_t round = 0; round < 3; ++round) {
                tile = ((tile + derive(quake.seed, round)) * 0x9e3779b9U) & mask;
                tile ^= tile >> ((std::popcount(mask) / 2) + 1);
            }
            take(tile);
        }
        return {tiles.begin(), tiles.end()};
    }

    void raise_dust(Dust& dust) const {
        const double age = world.time() - to_seconds(dust.time);
        if (dust.tiles.empty() || age >= world.info(options.dust).duration.value_or(0)) return;
        std::vector<Vec3> places;
        const std::size_t every = 1 + ((dust.tiles.size() - 1) / kMaxDustPlaces);
        for (std::size_t number = 0; number < dust.tiles.size(); number += every)
            places.push_back(top_of(dust.tiles[number]));
        dust.play = world.play(
            options.dust, {.scale = options.dust_scale, .seed = dust.tiles.front(), .time = age, .places = places});
    }

    World& world;
    WorldLink link{world, "floor"};
    TileFloorOptions options;
    Scenery& scenery;
    std::vector<Instance> instances;
    std::vector<Fate> fates;
    std::vector<Dust> dusts;
};

TileFloor::TileFloor(World& world, const TileFloorOptions& options) : impl_(std::make_unique<Impl>(world, options)) {
    Impl& floor = *impl_;
    if (options.dust && !world.info(options.dust).duration)
        fail(ErrorCode::BadArgument, "a floor's dust must not loop");
    floor.fates.resize(std::size_t{options.columns} * options.rows);
    std::vector<InstanceData> tiles(floor.fates.size());
    if (!options.mesh) floor.options.mesh = world.add_mesh(make_box());
    // Its instances keep a mesh of its own for as long as they need it.
    const auto release = [&world, own = !options.mesh](const Mesh* mesh) {
        if (own) world.remove_mesh(*mesh);
    };
    const std::unique_ptr<const Mesh, decltype(release)> owner(&floor.options.mesh, release);
    for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) tiles[tile] = floor.solid(tile);
    floor.instances = floor.scenery.add(tiles);
}

TileFloor::TileFloor(TileFloor&&) noexcept = default;
TileFloor& TileFloor::operator=(TileFloor&&) noexcept = default;
TileFloor::~TileFloor() = default;

void TileFloor::doom(std::span<const std::uint32_t> tiles, double delay) {
    impl_->link.check();
    Impl& floor = *impl_;
    floor.check(tiles);
    const Ticks time = floor.time_after(delay);
    std::vector<Instance> doomed;
    for (const std::uint32_t tile : tiles) {
        Impl::Fate& fate = floor.fates[tile];
        if (std::min(fate.doomed_at, fate.drops_at) <= std::max(time, floor.time_after(0))) continue;
        fate.doomed_at = time;
        doomed.push_back(floor.instances[tile]);
    }
    floor.scenery.tween(floor.remaining(doomed), {.tint = floor.options.warning_tint,
                                                  .relative = true,
                                                  .duration = kPulseSeconds,
                                                  .delay = delay,
                                                  .easing = "quadOut",
                                                  .pulse = true});
}

void TileFloor::drop(std::span<const std::uint32_t> tiles, double delay) {
    impl_->link.check();
    Impl& floor = *impl_;
    floor.check(tiles);
    if (floor.options.dust) static_cast<void>(floor.world.info(floor.options.dust));
    Impl::Dust dust{.play = {}, .time = floor.time_after(delay), .tiles = {}};
    std::array<std::vector<Instance>, kWaysToTip> ways;
    for (const std::uint32_t tile : tiles) {
        if (floor.fates[tile].drops_at <= std::max(dust.time, floor.time_after(0))) continue;
        floor.fates[tile].drops_at = dust.time;
        ways[scramble(tile) % kWaysToTip].push_back(floor.instances[tile]);
        if (floor.scenery.contains(floor.instances[tile])) dust.tiles.push_back(tile);
    }
    for (std::uint32_t way = 0; way < kWaysToTip; ++way) {
        const double bearing = kTurn * way / kWaysToTip;
        floor.scenery.tween(floor.remaining(ways[way]),
                            {.position = Vec3{.y = -floor.options.sink},
                             .rotation = to_quat(turn_about({std::cos(bearing), 0, std::sin(bearing)}, kTipRadians)),
                             .scale = Vec3{},
                             .relative = true,
                             .duration = floor.options.drop_seconds,
                             .delay = delay,
                             .easing = "quadIn"});
    }
    if (!floor.options.dust) return;
    std::erase_if(floor.dusts, [&floor](const Impl::Dust& old) { return floor.world.finished(old.play); });
    floor.revise_dust();
    floor.raise_dust(dust);
    floor.dusts.push_back(std::move(dust));
}

std::vector<std::uint32_t> TileFloor::quake(const Quake& quake) {
    impl_->link.check();
    const Impl& floor = *impl_;
    const double drop_delay =
        quake.delay + checked_number(quake.warning_seconds, "a quake's warning", 0, kLatestSeconds);
    static_cast<void>(floor.time_after(drop_delay));
    const std::vector<std::uint32_t> tiles = floor.choose(quake);
    doom(tiles, quake.delay);
    drop(tiles, drop_delay);
    return tiles;
}

void TileFloor::restore(std::span<const std::uint32_t> tiles) {
    impl_->link.check();
    Impl& floor = *impl_;
    floor.check(tiles);
    for (const std::uint32_t tile : tiles) {
        if (std::min(floor.fates[tile].doomed_at, floor.fates[tile].drops_at) == kNever) continue;
        floor.fates[tile] = {};
        const InstanceData solid = floor.solid(tile);
        floor.scenery.set(
            floor.remaining({floor.instances[tile]}),
            {.position = solid.position, .rotation = solid.rotation, .scale = solid.scale, .tint = solid.tint});
    }
    floor.revise_dust();
}

void TileFloor::restore_all() {
    std::vector<std::uint32_t> tiles(count());
    std::iota(tiles.begin(), tiles.end(), 0);
    restore(tiles);
}

std::uint32_t TileFloor::count() const {
    impl_->link.check();
    return static_cast<std::uint32_t>(impl_->fates.size());
}

TileState TileFloor::state(std::uint32_t tile) const {
    impl_->link.check();
    impl_->check({&tile, 1});
    if (!impl_->scenery.contains(impl_->instances[tile])) return TileState::Gone;
    const auto [doomed_at, drops_at] = impl_->fates[tile];
    const Ticks now = impl_->time_after(0);
    if (now >= drops_at)
        return now >= drops_at + to_ticks(impl_->options.drop_seconds) ? TileState::Gone : TileState::Dropping;
    return now >= doomed_at ? TileState::Doomed : TileState::Solid;
}

std::optional<std::uint32_t> TileFloor::tile_at(Vec3 point) const {
    impl_->link.check();
    const TileFloorOptions& options = impl_->options;
    const vec3 offset = (checked_position(point) - to_glm(options.center)) / options.size;
    const double column = std::floor(offset.x + (options.columns / 2.0));
    const double row = std::floor(offset.z + (options.rows / 2.0));
    if (column < 0 || row < 0 || column >= options.columns || row >= options.rows) return std::nullopt;
    return static_cast<std::uint32_t>((row * options.columns) + column);
}

Vec3 TileFloor::position(std::uint32_t tile) const {
    impl_->link.check();
    impl_->check({&tile, 1});
    return impl_->top_of(tile);
}

}  // namespace brazier
