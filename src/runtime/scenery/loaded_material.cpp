#include "runtime/scenery/loaded_material.h"

#include <cstdlib>

#include "core/color.h"
#include "runtime/lights/flicker.h"

namespace brazier {
namespace {

static_assert(kMaterialFlicker == kCells<MaterialRecord>);
static_assert(kMaterialStone == kMaterialFlicker + kCells<FlickerRecord>);
static_assert(kMaterialMaps == kMaterialStone + kCells<StoneRecord>);
static_assert(kMapStride == kCells<MapRecord> + kCells<TailRecord>);
static_assert(static_cast<int>(Wrap::Clamp) == static_cast<int>(MapWrap::Clamp));

MaterialRecord to_record(const MaterialData& data) {
    const Flicker& flicker = data.flicker;
    const bool flickers =
        flicker.base != 1 || flicker.noise != 0 || flicker.waves[0].amplitude != 0 || flicker.waves[1].amplitude != 0;
    const vec3 facing = to_glm(data.emissive_facing);
    const bool faces = glm::length(facing) > 0;
    return {.flags = flag_if(data.transparent, MaterialFlag::Transparent) |
                     flag_if(data.two_sided, MaterialFlag::TwoSided) | flag_if(data.unlit, MaterialFlag::Unlit) |
                     flag_if(data.casts_shadow && !data.transparent, MaterialFlag::CastsShadow) |
                     flag_if(data.stone.has_value(), MaterialFlag::Stone) |
                     flag_if(data.stone && data.stone->by_uv, MaterialFlag::StoneByUv) |
                     flag_if(flickers, MaterialFlag::Flickers) | flag_if(faces, MaterialFlag::Facing),
            .roughness = data.roughness,
            .metalness = data.metalness,
            .color = to_linear(data.color),
            .emissive = vec3(to_linear(data.emissive)) * data.emissive_strength,
            .cutoff = data.cutoff,
            .uv_scale = to_glm(data.uv_scale),
            .uv_offset = to_glm(data.uv_offset),
            .facing = vec4(faces ? glm::normalize(facing) : facing, -data.emissive_from) /
                      std::max(data.emissive_to - data.emissive_from, 1e-4F),
            .occlusion_strength = data.occlusion_strength};
}

StoneRecord to_record(const Stone& stone) {
    return {.size = {stone.width, stone.height},
            .bond = stone.bond,
            .grain = stone.grain,
            .darkest = to_glm(stone.darkest),
            .joint = stone.joint,
            .lightest = to_glm(stone.lightest),
            .bevel = stone.bevel,
            .mortar = to_glm(stone.mortar),
            .bevel_shade = stone.bevel_shade};
}

MapRecord to_record(const Texture& texture, const Atlas::Entry& entry) {
    return {.corner = entry.corner(),
            .layer = entry.layer(),
            .size = vec2(entry.image->width, entry.image->height),
            .wrap_u = static_cast<std::uint32_t>(texture.wrap_u),
            .wrap_v = static_cast<std::uint32_t>(texture.wrap_v),
            .flags = flag_if(texture.smooth, MapFlag::Smooth) |
                     flag_if(entry.use.alpha != Alpha::Ignored, MapFlag::SeenByAlpha) |
                     flag_if(entry.use.cutoff > 0, MapFlag::CutOut),
            .last_level = entry.layout.last_level};
}

/// Whether the mip levels made for one use will do for another. A cutoff that is animated need not make them anew in
/// every frame.
bool is_near_enough(const ImageUse& made, const ImageUse& wanted) {
    constexpr int kCutoffLeeway = 6;
    return made.alpha == wanted.alpha && (made.cutoff == 0) == (wanted.cutoff == 0) &&
           std::abs(made.cutoff - wanted.cutoff) <= kCutoffLeeway;
}

}  // namespace

LoadedMaterial::LoadedMaterial(const MaterialData& data, Heap& heap, Atlas& atlas, Ticks now)
    : block_(heap, kMaterialMaps + (kMapKinds * kMapStride)), made_at_(now) {
    set(data, heap, atlas);
}

void LoadedMaterial::set(const MaterialData& data, Heap& heap, Atlas& atlas) {
    const std::array wanted = maps_of(data);
    std::array<Map, kMapKinds> maps;
    for (std::uint32_t kind = 0; kind < kMapKinds; ++kind) {
        const auto& [texture, use] = wanted[kind];
        if (!texture->image) continue;
        const Map& old = maps_[kind];
        const bool is_kept = old.image.lock() == texture->image && is_near_enough(old.entry->use, use);
        maps[kind] = is_kept ? old : Map{.image = texture->image, .entry = atlas.add(texture->image, use)};
    }
    maps_ = std::move(maps);

    MaterialRecord record = to_record(data);
    for (std::uint32_t kind = 0; kind < kMapKinds; ++kind) {
        const Atlas::Entry* entry = maps_[kind].entry.get();
        if (entry == nullptr) continue;
        record.maps |= 1U << kind;
        if (wanted[kind].texture->second_uvs) record.second_uv_maps |= 1U << kind;
        const Address map = address() + kMaterialMaps + (kind * kMapStride);
        heap.write(map, to_record(*wanted[kind].texture, *entry));
        heap.write(map + kCells<MapRecord>, entry->tail_record());
    }
    heap.write(address(), record);
    heap.write(address() + kMaterialFlicker, to_record(data.flicker, made_at_));
    if (data.stone) heap.write(address() + kMaterialStone, to_record(*data.stone));
    traits_ = {.opaque = !data.transparent,
               .blended = data.transparent,
               .special = !data.transparent && (data.two_sided || data.cutoff > 0)};
}

}  // namespace brazier
