#include "formats/gltf/materials.h"

#include "core/color.h"
#include "formats/common/values.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/specular_glossiness.h"
#include "io/image/image_codecs.h"

namespace brazier::gltf {
namespace {

constexpr int kNearestFilter = 9728, kClampToEdge = 33071, kMirroredRepeat = 33648;

Wrap to_wrap(const Node& mode) {
    if (mode.number_or(0) == kMirroredRepeat) return Wrap::Mirror;
    return mode.number_or(0) == kClampToEdge ? Wrap::Clamp : Wrap::Repeat;
}

UvMapping read_mapping(const Node& use) {
    const Node transform = use["extensions"]["KHR_texture_transform"];
    UvMapping mapping;
    read_into(use["texCoord"], mapping.set, 0, 255);
    read_into(transform["texCoord"], mapping.set, 0, 255);
    read_into(transform["offset"], mapping.offset);
    read_into(transform["scale"], mapping.scale);
    mapping.rotation = static_cast<float>(transform["rotation"].number_or(0));
    return mapping;
}

MaterialData read_factors(const Node& source) {
    constexpr auto kModes = std::to_array<std::string_view>({"OPAQUE", "MASK", "BLEND"});
    const Node factors = source["pbrMetallicRoughness"];
    const auto [r, g, b, a] = numbers_or<4>(factors["baseColorFactor"], {1, 1, 1, 1}, 0, 1);
    const auto glow = numbers_or<3>(source["emissiveFactor"], {}, 0, 1);
    const std::string_view mode = kModes[source["alphaMode"] ? source["alphaMode"].choice(kModes) : 0];
    MaterialData data{.color = color_of_linear({r, g, b, a}),
                      .roughness = 1,
                      .metalness = 1,
                      .emissive = color_of_linear({glow[0], glow[1], glow[2], 1}),
                      .transparent = mode == "BLEND",
                      .two_sided = source["doubleSided"].boolean_or(false),
                      .unlit = static_cast<bool>(source["extensions"]["KHR_materials_unlit"])};
    read_into(factors["roughnessFactor"], data.roughness, 0, 1);
    read_into(factors["metallicFactor"], data.metalness, 0, 1);
    read_into(source["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], data.emissive_strength, 0,
              kStrongest);
    if (mode == "MASK") data.cutoff = static_cast<float>(std::clamp(source["alphaCutoff"].number_or(0.5), 0.0, 1.0));
    return data;
}

/// The same normals, leaning `scale` times as far.
void scale_normals(Image& image, float scale) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const vec3 stored = (vec3(image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]) / 127.5F) - 1.0F;
        const vec3 normal = glm::normalize(vec3(vec2(stored) * scale, std::max(stored.z, 0.01F)));
        for (int axis = 0; axis < 3; ++axis)
            image.rgba[at + axis] = static_cast<std::uint8_t>(std::lround((normal[axis] + 1) * 127.5F));
    }
}

}  // namespace

bool UvMapping::is_like(const UvMapping& other) const {
    constexpr Vec2 kProbe{.x = 0.3F, .y = 0.7F};
    return set == other.set && to_glm(apply(kProbe)) == to_glm(other.apply(kProbe));
}

Vec2 UvMapping::apply(Vec2 uv) const {
    const vec2 scaled = to_glm(uv) * to_glm(scale);
    return {.x = offset.x + (std::cos(rotation) * scaled.x) + (std::sin(rotation) * scaled.y),
            .y = offset.y - (std::sin(rotation) * scaled.x) + (std::cos(rotation) * scaled.y)};
}

Texture Materials::read_texture(const Node& use) {
    if (!use) return {};
    const Node& texture = file_.item("textures", use["index"]);
    const Node index = image_of(texture, can_transcode(file_.context().destination().host));
    if (!index) {
        const Node ktx2 = texture["extensions"][kBasisu];
        if (ktx2 && file_.requires_extension(kBasisu))
            ktx2.refuse("the host has given no transcoder for KTX2; give one, or export the model without ",
                        in_quotes(kBasisu));
        file_.warn(ktx2 ? "its KTX2 images are left out, since the host has given no transcoder"
                        : "its textures with no image are left out");
        return {};
    }
    const Node& source = file_.item("images", index);
    auto& image = images_[source.path()];
    if (!image) {
        const std::string bytes =
            source["uri"] ? file_.fetch(source["uri"])
                          : std::string(file_.stored_bytes(file_.item("bufferViews", source["bufferView"])));
        source.spend(LoadBudget::Of::Bytes, source["uri"] ? 0 : static_cast<double>(bytes.size()));
        image = with_errors_at(source, [&] { return std::make_shared<const Image>(file_.context().decode(bytes)); });
    }
    const Node sampler = texture["sampler"] ? file_.item("samplers", texture["sampler"]) : texture["sampler"];
    const auto scale = static_cast<float>(use["scale"].number_or(1));
    auto& scaled = scale == 1 ? image : images_[concat(source.path(), " * ", scale)];
    if (!scaled)
        scaled = with_errors_at(
            use, [&] { return file_.context().edited(*image, [scale](Image& copy) { scale_normals(copy, scale); }); });
    return {.image = scaled,
            .wrap_u = to_wrap(sampler["wrapS"]),
            .wrap_v = to_wrap(sampler["wrapT"]),
            .smooth = sampler["magFilter"].number_or(0) != kNearestFilter};
}

const Materials::Converted& Materials::get(const Node& index) {
    const Node source = index ? file_.item("materials", index) : index;
    if (const auto known = converted_.find(index.number_or(-1)); known != converted_.end()) return known->second;
    std::vector<Node> uses;
    for_each_texture_use(source, [&uses](const Node& use) { uses.push_back(use); });
    MaterialData data = read_factors(source);
    const Node glossy = source["extensions"][kSpecularGlossiness];
    const std::array maps = {&data.color_map, &data.emissive_map, &data.metal_roughness_map, &data.normal_map,
                             &data.occlusion_map};
    std::vector<UvMapping> uvs;
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        if (!uses[kind]) continue;
        *maps[kind] = read_texture(uses[kind]);
        const UvMapping own = read_mapping(uses[kind]);
        if (uvs.empty()) uvs.push_back(own);
        if (own.is_like(uvs[0])) continue;
        // A map of gloss is mixed with that of colour, texel by texel.
        const bool is_mixed = glossy && uses[0] && maps[kind] == &data.metal_roughness_map;
        if (!is_mixed && uvs.size() == 1) uvs.push_back(own);
        maps[kind]->second_uvs = !is_mixed && own.is_like(uvs[1]);
        if (!maps[kind]->second_uvs)
            file_.warn(
                concat(uses[kind].path(), " has UVs of its own, and is drawn with those of the material's first map"));
    }
    read_into(uses[4]["strength"], data.occlusion_strength, 0, 1);
    if (glossy) convert_specular_glossiness(glossy, file_.context(), data);
    with_errors_at(source, [&] { file_.context().count_uses(data); });
    model_.materials.push_back(std::move(data));
    return converted_[index.number_or(-1)] = {.number = static_cast<std::uint32_t>(model_.materials.size() - 1),
                                              .uvs = std::move(uvs)};
}

}  // namespace brazier::gltf
