// What the particle passes of one view share.
#pragma once

#include "core/flags.h"
#include "core/linear_algebra.h"
#include "gpu/encoder.h"
#include "runtime/effects/play_records.h"

namespace brazier {

/// Candidates that one workgroup expands. The quads that it makes are a batch.
inline constexpr std::uint32_t kBatchSize = 64;
/// Sources that one workgroup culls, and batches that one puts in order: a span.
inline constexpr std::uint32_t kSpanSize = 256;
/// Enough for the largest budget, with the spare candidates of the most sources.
inline constexpr std::uint32_t kMaxBatchSpans = 73728;
/// One instance draws this many, since tiny instances starve a GPU's vertex units.
inline constexpr std::uint32_t kQuadsPerInstance = 256;
/// One unit of light in the splat buffer. Sums saturate above the largest half float.
inline constexpr std::uint32_t kSplatUnit = 16384;

/// One team covers a splat, so a wider one would hold up its whole workgroup.
inline constexpr std::uint32_t kWidestSplat = 256;
/// Pixels across a tile, which one workgroup blends.
inline constexpr std::uint32_t kTileSide = 16;

/// Past this, additive quads are splatted, or drawn in chunks if they cannot be.
inline constexpr std::uint32_t kMaxAdditiveQuads = 524288;
/// Simulating, listing lights and drawing each have a uniform.
inline constexpr std::uint32_t kRunsPerView = 3;

/// The depth that particles collide with, in the pool: a view's two matrices, then a distance for each texel.
inline constexpr std::uint32_t kDepthMapWidth = 512;
inline constexpr std::uint32_t kDepthMapHeight = 288;
inline constexpr std::uint32_t kDepthMapHeaderCells = 8;

inline constexpr std::uint32_t kWindowBytes = 40;
inline constexpr std::uint32_t kPlanHeaderBytes = 48;

enum class ViewFlag : std::uint32_t {
    Cull = 1,
    Splat = 2,
    Depth = 4,
    ReversedDepth = 8,
    DisplaySpace = 16,
    Count = 32,    // Count the living, culled or not.
    Dump = 64,     // List particles in place of sprites.
    Lights = 128,  // List the lights among them.
    Simulate = 256,
    SortedFirst = 512,  // In a chunk of their own, so that the rest meet their depth.
    OpaquePass = 1024,
    Lit = 2048,  // Point lights have been binned.
    SceneCopy = 4096,
    Tiles = 8192,  // The listed sprites are blended in compute, and no quad is drawn.
};

struct alignas(16) ViewUniform {
    Mat4 view{};
    Mat4 projection{};
    Ticks now = 0;
    std::uint32_t sources = 0;  // The table's address.
    std::uint32_t source_count = 0;
    vec2 corner{};  // The viewport, in pixels.
    vec2 size{};
    std::uint32_t flags = 0;
    float splat_area = 0;  // Additive sprites that cover more pixels are quads.
    std::uint32_t sorted_capacity = 0;
    std::uint32_t additive_capacity = 0;
    vec3 wind{};
    std::uint32_t max_steps = 0;
    Ticks before = 0;  // When particles were last stepped.
    std::uint32_t depth_map = 0;
    std::uint32_t unused = 0;
};

constexpr bool has(const ViewUniform& view, ViewFlag flag) { return (view.flags & flag_if(true, flag)) != 0; }

/// Planes of red, green and blue, and for tiles one of opacity.
inline std::uint64_t light_bytes(const ViewUniform& view) {
    return (has(view, ViewFlag::Tiles) ? 16 : 12) * static_cast<std::uint64_t>(view.size.x) *
           static_cast<std::uint64_t>(view.size.y);
}

inline std::uint32_t tiles_along(float pixels) { return ceil_div(static_cast<std::uint32_t>(pixels), kTileSide); }

/// For each column and each row of tiles, a bit for each sprite that may be listed.
inline std::uint64_t tile_mask_bytes(const ViewUniform& view) {
    const std::uint64_t spans = ceil_div(std::uint64_t{view.sorted_capacity} + view.additive_capacity, kSpanSize);
    return (tiles_along(view.size.x) + tiles_along(view.size.y)) * spans * kSpanSize / 8;
}

/// A parallelogram in view space, and its paint. shade.wgsl packs it, and corners.wgsl a segment or a triangle.
struct alignas(16) SpriteData {
    vec3 center{};
    std::uint32_t look_and_level = 0;
    vec3 right{};
    std::uint32_t frame_and_scroll = 0;
    vec3 up{};
    std::uint32_t color = 0;
    Cell more_color{};
    Cell details{};
};

/// What a dump lists in a sprite's place.
struct alignas(16) DumpData {
    vec3 position{};
    std::uint32_t source = 0;
    vec3 size{};
    std::uint32_t key = 0;
    vec4 color{};
    float age = 0;
    float life = 0;
    float rotation = 0;
    float frame = 0;
    Cell unused{};
};

/// An event, for the game.
struct alignas(16) ReportData {
    vec3 position{};
    std::uint32_t moment = 0;
    vec3 velocity{};
    std::uint32_t emitter = 0;
    vec3 normal{};
    std::uint32_t key = 0;
    std::uint64_t play = 0;
    Ticks clock = 0;
};

}  // namespace brazier
