// The extensions that are read, and the choices between them that a load and a scan must make alike. `Json` is a Node
// or a JsonValue.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace brazier::gltf {

inline constexpr std::string_view kDraco = "KHR_draco_mesh_compression";
inline constexpr std::string_view kMeshopt = "KHR_meshopt_compression", kEarlyMeshopt = "EXT_meshopt_compression";
inline constexpr std::string_view kBasisu = "KHR_texture_basisu", kWebP = "EXT_texture_webp";
inline constexpr std::string_view kInstancing = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view kPunctualLights = "KHR_lights_punctual";
inline constexpr std::string_view kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

inline constexpr auto kKnownExtensions = std::to_array<std::string_view>(
    {kDraco, kMeshopt, kEarlyMeshopt, kBasisu, kWebP, kInstancing, kPunctualLights, kSpecularGlossiness,
     "KHR_texture_transform", "KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_mesh_quantization"});

inline bool is_known_extension(std::string_view name) {
    return std::ranges::find(kKnownExtensions, name) != kKnownExtensions.end();
}

/// One that an application has made up. It is not decoded.
inline bool is_custom_attribute(std::string_view name) { return name.starts_with('_'); }

/// The name under which a buffer view is compressed, if it is.
template <class Json>
std::string_view meshopt_name(const Json& view) {
    return view["extensions"][kEarlyMeshopt] ? kEarlyMeshopt : kMeshopt;
}

/// The index of a texture's image. KTX2 comes last: it would only be unpacked again, and has lost the most.
template <class Json>
auto image_of(const Json& texture, bool can_transcode) -> decltype(texture["source"]) {
    if (texture["extensions"][kWebP]["source"]) return texture["extensions"][kWebP]["source"];
    return texture["source"] || !can_transcode ? texture["source"] : texture["extensions"][kBasisu]["source"];
}

/// Visits a material's uses of textures: for colour, emission, metal and roughness or else gloss, normals and
/// occlusion.
template <class Json, class Visit>
void for_each_texture_use(const Json& material, const Visit& visit) {
    const Json& glossy = material["extensions"][kSpecularGlossiness];
    const Json& metallic = material["pbrMetallicRoughness"];
    visit(glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"]);
    visit(material["emissiveTexture"]);
    visit(glossy ? glossy["specularGlossinessTexture"] : metallic["metallicRoughnessTexture"]);
    visit(material["normalTexture"]);
    visit(material["occlusionTexture"]);
}

}  // namespace brazier::gltf
