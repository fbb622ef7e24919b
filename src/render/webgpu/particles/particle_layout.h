// The constants and records that the particle passes share with their shaders.
#pragma once

#include "core/flags.h"
#include "core/integers.h"
#include "core/linear_algebra.h"
#include "runtime/effects/play_records.h"

namespace brazier {

/// Candidates that one workgroup expands. The quads that it makes are a batch.
inline constexpr std::uint32_t kBatchSize = 64;
/// Emitters that one workgroup culls, and batches that one puts in order: a span.
inline constexpr std::uint32_t kSpanSize = 256;
/// Enough for the largest budget, with the spare candidates of the most emitters.
inline constexpr std::uint32_t kMaxBatchSpans = 73728;
/// One instance draws this many, since tiny instances starve a GPU's vertex units.
inline constexpr std::uint32_t kQuadsPerInstance = 256;
/// For a GPU that `is_lost_in_long_passes`. 470,000 quads are too many for it, and an octagon counts twice.
inline constexpr std::uint32_t kQuadsPerPart = 131072;
/// One unit of light in the splat buffer. Sums saturate above the largest half float.
inline constexpr std::uint32_t kSplatUnit = 16384;

/// In pixels. A few threads cover one splat, so a wider one would hold up their whole workgroup.
inline constexpr std::uint32_t kWidestSplat = 256;
/// Pixels across a tile, which one workgroup blends.
inline constexpr std::uint32_t kTileSide = 16;

/// Past this, additive quads are splatted, or drawn in chunks if they cannot be.
inline constexpr std::uint32_t kMaxAdditiveQuads = 524288;
/// The sorted sprites that are held at once. More are still sorted together, and then expanded again in chunks.
inline constexpr std::uint32_t kMaxHeldSprites = 2097152;
inline constexpr std::uint32_t kMaxParts = 20;
static_assert(kMaxParts * kQuadsPerPart == kMaxHeldSprites + kMaxAdditiveQuads);
/// A batch notes its first entry in each list in this many bits, and above them how many it has.
inline constexpr std::uint32_t kEntryBits = 25;

/// A grid over the view, which notes the nearest blended sprite in each cell.
inline constexpr std::uint32_t kGridColumns = 64;
inline constexpr std::uint32_t kGridRows = 36;
/// A finer one notes the small sprites. It has this many cells across one of those.
inline constexpr std::uint32_t kFineScale = 4;
/// A level of a play notes its depths in this many columns of the view, and as many rows.
inline constexpr std::uint32_t kLevelBands = 16;
inline constexpr std::uint32_t kLevelBytes = 264;
inline constexpr std::uint32_t kMaxOrderLevels = 262144;

/// Quads that would cover too much are drawn into a target this many times smaller across.
inline constexpr std::uint32_t kOverloadScale = 4;

/// Simulating, listing lights and drawing are each a job, with a uniform of its own.
inline constexpr std::uint32_t kJobsPerView = 3;

/// The depth that particles collide with, in the pool: a view's two matrices, then a distance for each texel.
inline constexpr std::uint32_t kDepthMapWidth = 512;
inline constexpr std::uint32_t kDepthMapHeight = 288;
inline constexpr std::uint32_t kDepthMapHeaderCells = 8;

/// The sizes of a Window, and of the fields of the Plan before its arrays.
inline constexpr std::uint32_t kWindowBytes = 48;
inline constexpr std::uint32_t kPlanHeaderBytes = 68;
/// Where `alive` and `lights` are in the Plan.
inline constexpr std::uint32_t kLivingWord = 1;
inline constexpr std::uint32_t kLightsWord = 10;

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
    Chunked = 512,  // The additive list is filled after the sorted one is drawn, a chunk at a time.
    OpaquePass = 1024,
    Lit = 2048,  // Lights have been binned.
    SceneCopy = 4096,
    Tiles = 8192,  // The listed sprites may be blended in compute. With Quads too, the GPU takes the quicker way.
    Multiplied = 16384,
    Raised = 32768,      // Some blended sprites have an order above others of their play.
    Coarse = 65536,      // Quads may be drawn at a lower resolution.
    Layers = 131072,     // Transparent scenery has left its layers.
    Reporters = 262144,  // Simulate only the plays that report, hidden or not.
    Quads = 524288,
    Halved = 1048576,    // Quads are always coarse.
    Clamps = 2097152,    // The target holds nothing above 1.
    Octagons = 4194304,  // As in a DrawList.
    SortsAll = 8388608,  // Additive sprites are sorted whether or not a blended one covers them.
    Decals = 16777216,   // They are projected.
};

/// What a tile needs besides being laid over the target. See tile_image.wgsl.
enum class TileFlag : std::uint32_t { Lit = 1, Edges = 2, Tinted = 4, Capped = 8 };

struct alignas(16) ViewUniform {
    Mat4 view{};
    Mat4 projection{};
    Ticks now = 0;
    std::uint32_t emitters = 0;  // The address of their table.
    std::uint32_t emitter_count = 0;
    vec2 corner{};  // The viewport, in pixels.
    vec2 size{};
    std::uint32_t flags = 0;
    float splat_area = 0;               // Additive sprites that cover more pixels are quads.
    std::uint32_t sorted_capacity = 0;  // Of sprites. The additive ones follow them.
    std::uint32_t additive_capacity = 0;
    vec3 wind{};
    std::uint32_t max_steps = 0;
    Ticks reported_until = 0;  // As in the Frame.
    std::uint32_t depth_map = 0;
    std::uint32_t gathers = 0;  // Steps that fill the sorted list. With two, the first takes only blended sprites.
    std::uint32_t entry_capacity = 0;  // Sprites that can be sorted, held or not.
    std::uint32_t first_entry = 0;     // The notes of the batches come before it.
    std::uint32_t level_capacity = 0;
    std::uint32_t layers = 0;
    vec2 slab{};            // The distances ahead between which plays show.
    vec2 thinned_shares{};  // With `thinned_priority`, the Frame's Thinning.
    vec4 fog{};             // The host's: its start, end and density.
    vec4 fog_color{};
    // Nanoseconds that tiles save over quads: for a sprite, a pixel that one covers, a pixel that any does, and a view.
    vec4 tile_gains{};
    std::uint32_t parts = 0;         // The passes that share a draw of quads.
    std::uint32_t coarse_scale = 0;  // Pixels of the view across one of the coarse target.
    std::uint32_t thinned_priority = 0;
    float shadow_texels = 0;  // With `cascades`, as in a SceneryView. Zero if the sun casts no shadows.
    Mat4 cascades{};
};

constexpr bool has(const ViewUniform& view, ViewFlag flag) { return (view.flags & flag_if(true, flag)) != 0; }

/// How many sprites the job's list holds.
inline std::uint64_t list_capacity(const ViewUniform& view) {
    return std::uint64_t{view.sorted_capacity} + view.additive_capacity;
}

/// Of a Plan with room for so many levels of order.
constexpr std::uint64_t plan_bytes(std::uint64_t levels) {
    constexpr std::uint64_t kGridCells = std::uint64_t{kGridColumns} * kGridRows * (2 + (kFineScale * kFineScale));
    return kPlanHeaderBytes + (4 * (kMaxBatchSpans + kGridCells)) + ((levels + 2) * kLevelBytes);
}

/// Planes of red, green and blue.
inline std::uint64_t light_bytes(const ViewUniform& view) {
    return 12 * static_cast<std::uint64_t>(view.size.x) * static_cast<std::uint64_t>(view.size.y);
}

inline std::uint32_t tiles_along(float pixels) { return ceil_div(static_cast<std::uint32_t>(pixels), kTileSide); }

/// A cell of arguments, and for each tile a cell in their list and one of notes.
inline std::uint64_t bytes_before_masks(const ViewUniform& view) {
    return 16 * (1 + (std::uint64_t{2} * tiles_along(view.size.x) * tiles_along(view.size.y)));
}

/// Those, and then for each column and each row of tiles a bit for each sprite.
inline std::uint64_t tile_bytes(const ViewUniform& view) {
    const std::uint64_t columns = tiles_along(view.size.x);
    const std::uint64_t rows = tiles_along(view.size.y);
    const std::uint64_t spans = has(view, ViewFlag::Tiles) ? ceil_div(list_capacity(view), kSpanSize) : 0;
    return bytes_before_masks(view) + ((columns + rows) * spans * kSpanSize / 8);
}

/// The arguments of an indirect draw, indexed or not.
struct alignas(16) DrawArguments {
    Cell first_four{};
    Cell rest{};
};

/// A run of the ordered list, and how it is to be drawn. The grid of multiplied cells follows it.
struct alignas(16) DrawPlan {
    std::uint32_t quads = 0;
    std::uint32_t first = 0;
    std::uint32_t chunks = 0;  // The draws that share the view's limit on coverage.
    std::uint32_t max_lights = 0;
    std::uint32_t tile_scale = 0;  // Tiles shade one pixel in so many, across and down. Zero if quads are drawn.
    std::uint32_t stride = 0;      // One quad in so many is drawn.
    std::uint32_t opaque_stride = 0;
    std::uint32_t cuts_corners = 0;  // If 1, each quad has eight vertices, for an outline that is an octagon.
    DrawArguments opaque{};
    DrawArguments blended{};
    DrawArguments by_channel{};
    DrawArguments coarse{};  // This and the next take the place of the two before.
    DrawArguments upsample{};
};

inline constexpr std::uint64_t kDrawBytes = sizeof(DrawPlan) + (std::uint64_t{kGridColumns} * kGridRows * 4);

/// The sprites that a RasterProbe makes.
struct alignas(16) ProbeUniform {
    std::uint32_t listed = 0;
    std::uint32_t splatted = 0;
    std::uint32_t look = 0;
    float pixels = 0;  // Across one.
};

/// A parallelogram in view space, and its paint. sprite_data.wgsl packs it. corners.wgsl packs a ribbon
/// segment or a triangle into the same fields.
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
    std::uint32_t emitter = 0;
    vec3 size{};
    std::uint32_t key = 0;
    vec4 color{};
    float age = 0;
    float life = 0;
    float rotation = 0;
    float frame = 0;
    Cell unused{};
};

static_assert(sizeof(DumpData) == sizeof(SpriteData));

/// An event, for the game.
struct alignas(16) EventData {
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
