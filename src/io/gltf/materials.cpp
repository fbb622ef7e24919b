#include "io/gltf/materials.h"

#include <assimp/GltfMaterial.h>

#include "core/color.h"
#include "io/gltf/importer.h"
#include "io/image_codecs.h"
#include "io/scene/values.h"

namespace brazier::gltf {
namespace {

constexpr int kNearestFilter = 9728;

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value value) {
    material.Get(key, type, index, value);
    return value;
}

float unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

Color to_srgb(const aiColor4D& color) {
    return {.r = to_display(unit(color.r)),
            .g = to_display(unit(color.g)),
            .b = to_display(unit(color.b)),
            .a = unit(color.a)};
}

Wrap to_wrap(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::Mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : Wrap::Clamp;
}

/// From the file's own numbers, since assimp moves the transform's origin.
UvMapping read_mapping(const Node& use) {
    const Node transform = use["extensions"]["KHR_texture_transform"];
    UvMapping mapping;
    scene::read(use["texCoord"], mapping.set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1);
    scene::read(transform["texCoord"], mapping.set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1);
    scene::read(transform["offset"], mapping.offset);
    scene::read(transform["scale"], mapping.scale);
    mapping.rotation = static_cast<float>(transform["rotation"].number_or(0));
    return mapping;
}

MaterialData read_factors(const aiMaterial& material) {
    const aiString mode = property(material, AI_MATKEY_GLTF_ALPHAMODE, aiString());
    const std::string_view alpha = mode.C_Str();
    return {
        .color = to_srgb(property(material, AI_MATKEY_BASE_COLOR, aiColor4D(1))),
        .roughness = unit(property(material, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F)),
        .metalness = unit(property(material, AI_MATKEY_METALLIC_FACTOR, 1.0F)),
        .emissive = to_srgb(property(material, AI_MATKEY_COLOR_EMISSIVE, aiColor4D(0))),
        .emissive_strength = std::clamp<float>(property(material, AI_MATKEY_EMISSIVE_INTENSITY, 1.0F), 0, kStrongest),
        .transparent = alpha == "BLEND",
        .cutoff = alpha == "MASK" ? unit(property(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F)) : 0,
        .two_sided = property(material, AI_MATKEY_TWOSIDED, 0) != 0,
        .unlit = property(material, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit};
}

}  // namespace

Vec2 UvMapping::apply(Vec2 uv) const {
    const vec2 scaled = to_glm(uv) * to_glm(scale);
    return {.x = offset.x + (std::cos(rotation) * scaled.x) + (std::sin(rotation) * scaled.y),
            .y = offset.y - (std::sin(rotation) * scaled.x) + (std::cos(rotation) * scaled.y)};
}

Texture Materials::read_texture(const aiMaterial& material, aiTextureType type, const Node& use) {
    if (!use) return {};
    aiString source;
    std::array modes = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (material.GetTexture(type, 0, &source, nullptr, nullptr, nullptr, nullptr, modes.data()) != aiReturn_SUCCESS)
        use.refuse("this texture has no image that Brazier can read");

    const auto image = scene::blaming(use, [&] {
        const aiTexture* held = source.data[0] == '*' ? scene_.GetEmbeddedTexture(source.C_Str()) : nullptr;
        if (held == nullptr) return images_.get(unescaped(source.C_Str()));
        auto& decoded = embedded_[held];
        if (!decoded)
            decoded = std::make_shared<const Image>(
                decode_image({reinterpret_cast<const char*>(held->pcData), held->mWidth}));
        return decoded;
    });
    return {.image = image,
            .wrap_u = to_wrap(modes[0]),
            .wrap_v = to_wrap(modes[1]),
            .smooth = property(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) != kNearestFilter};
}

const Materials::Converted& Materials::get(unsigned number, const Node& source) {
    if (const auto known = converted_.find(number); known != converted_.end()) return known->second;
    const aiMaterial& material = *scene_.mMaterials[number];
    const Node factors = source["pbrMetallicRoughness"];
    const std::array uses = {factors["baseColorTexture"], source["emissiveTexture"],
                             factors["metallicRoughnessTexture"], source["normalTexture"]};
    MaterialData data = read_factors(material);
    data.color_map = read_texture(material, aiTextureType_BASE_COLOR, uses[0]);
    data.emissive_map = read_texture(material, aiTextureType_EMISSIVE, uses[1]);
    data.surface_map = read_texture(material, aiTextureType_METALNESS, uses[2]);
    data.normal_map = read_texture(material, aiTextureType_NORMALS, uses[3]);

    std::optional<UvMapping> mapping;
    for (const Node& use : uses) {
        if (!use) continue;
        const UvMapping own = read_mapping(use);
        if (!mapping) mapping = own;
        const Vec2 probe{.x = 0.3F, .y = 0.7F};
        if (own.set != mapping->set || to_glm(own.apply(probe)) != to_glm(mapping->apply(probe)))
            model_.warnings.push_back(
                concat(use.path(), " has UVs of its own, and is drawn with those of the material's first map"));
    }
    model_.materials.push_back(std::move(data));
    return converted_[number] = {.number = static_cast<std::uint32_t>(model_.materials.size() - 1),
                                 .uvs = mapping.value_or(UvMapping{})};
}

}  // namespace brazier::gltf
