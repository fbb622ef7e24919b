#include "runtime/scenery/loaded_material.h"

#include <bit>

#include "core/color.h"
#include "runtime/lights/flicker.h"

namespace brazier {
namespace {

static_assert(kMaterialFlicker == kCells<MaterialRecord>);
static_assert(kMaterialStone == kMaterialFlicker + kCells<FlickerRecord>);
static_assert(kMaterialMaps == kMaterialStone + kCells<StoneRecord>);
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
                      std::max(data.emissive_to - data.emissive_from, 1e-4F)};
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

MapRecord to_record(const Texture& texture, const Atlas::Rect& rect) {
    const Image& image = *texture.image;
    return {.corner = vec2(rect.x, rect.y),
            .size = vec2(image.width, image.height),
            .wrap_u = static_cast<std::uint32_t>(texture.wrap_u),
            .wrap_v = static_cast<std::uint32_t>(texture.wrap_v),
            .smoothed = texture.smooth ? 1U : 0U,
            .last_level = static_cast<float>(std::bit_width(std::min(image.width, image.height)) - 1)};
}

}  // namespace

LoadedMaterial::LoadedMaterial(const MaterialData& data, Heap& heap, Atlas& atlas, Ticks now)
    : block_(heap, kMaterialMaps + (kMapKinds * kCells<MapRecord>)), made_at_(now) {
    set(data, heap, atlas);
}

void LoadedMaterial::set(const MaterialData& data, Heap& heap, Atlas& atlas) {
    const std::array textures = {&data.color_map, &data.emissive_map, &data.metal_roughness_map, &data.normal_map};
    std::array<Map, kMapKinds> maps;
    for (std::uint32_t kind = 0; kind < kMapKinds; ++kind) {
        const auto& image = textures[kind]->image;
        if (!image) continue;
        const bool holds_numbers = static_cast<MapKind>(kind) >= MapKind::Surface;
        maps[kind] = maps_[kind].image.lock() == image ? maps_[kind]
                                                       : Map{.image = image, .rect = atlas.add(image, holds_numbers)};
    }
    maps_ = std::move(maps);

    MaterialRecord record = to_record(data);
    for (std::uint32_t kind = 0; kind < kMapKinds; ++kind) {
        if (!maps_[kind].rect) continue;
        record.maps |= 1U << kind;
        heap.write(address() + kMaterialMaps + (kind * kCells<MapRecord>),
                   to_record(*textures[kind], *maps_[kind].rect));
    }
    heap.write(address(), record);
    heap.write(address() + kMaterialFlicker, to_record(data.flicker, made_at_));
    if (data.stone) heap.write(address() + kMaterialStone, to_record(*data.stone));
    traits_ = {.opaque = !data.transparent,
               .blended = data.transparent,
               .special = !data.transparent && (data.two_sided || data.cutoff > 0)};
}

}  // namespace brazier
