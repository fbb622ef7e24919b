#include "formats/gltf/specular_glossiness.h"

#include <bit>

#include "core/color.h"

namespace brazier::gltf {
namespace {

/// What a surface that is no metal reflects, head on.
constexpr float kDielectric = 0.04F;

struct MetalRough {
    Color color;
    float metalness, roughness;
};

float brightness(vec3 color) { return std::sqrt(glm::dot(color * color, vec3(0.299F, 0.587F, 0.114F))); }

/// Khronos's conversion between the two models. Both colours are linear, and the specular one's alpha is the gloss.
MetalRough to_metal_rough(vec4 diffuse, vec4 specular) {
    const vec3 reflected(specular);
    const vec3 scattered = vec3(diffuse) * (1 - largest(reflected)) / (1 - kDielectric);
    // The metalness at which one base colour gives both of those is the root of a quadratic.
    const float linear = brightness(scattered) + brightness(reflected) - (2 * kDielectric);
    const float constant = kDielectric - brightness(reflected);
    const float root = (std::sqrt((linear * linear) - (4 * kDielectric * constant)) - linear) / (2 * kDielectric);
    const float metal = constant < 0 ? std::clamp(root, 0.0F, 1.0F) : 0;

    const vec3 as_paint = scattered / std::max(1 - metal, 1e-6F);
    const vec3 as_metal = (reflected - (kDielectric * (1 - metal))) / std::max(metal, 1e-6F);
    const vec3 base = glm::clamp(glm::mix(as_paint, as_metal, metal * metal), 0.0F, 1.0F);
    return {.color = color_of_linear({base, diffuse.w}), .metalness = metal, .roughness = 1 - specular.w};
}

/// The linear colour of a map, where a texel of `frame` lies. White if there is no map.
vec4 texel_under(const Image* map, const Image& frame, std::uint64_t x, std::uint64_t y) {
    static const std::array linear = [] {
        std::array<float, 256> levels{};
        for (std::size_t level = 0; level < levels.size(); ++level)
            levels[level] = to_linear(static_cast<float>(level) / 255);
        return levels;
    }();
    if (map == nullptr || map->rgba.empty()) return vec4(1);
    const std::uint64_t number = (y * map->height / frame.height * map->width) + (x * map->width / frame.width);
    const std::uint8_t* texel = &map->rgba[static_cast<std::size_t>(4 * number)];
    return {linear[texel[0]], linear[texel[1]], linear[texel[2]], static_cast<float>(texel[3]) / 255};
}

void push_texel(std::vector<std::uint8_t>& rgba, vec4 color) {
    for (int part = 0; part < 4; ++part) rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * color[part])));
}

/// Both maps are made anew, at the size of the wider.
void convert_maps(vec4 diffuse, vec4 specular, LoadContext& context, MaterialData& material) {
    const Image* diffuse_map = material.color_map.image.get();
    const Image* specular_map = material.metal_roughness_map.image.get();
    const bool follows_diffuse =
        specular_map == nullptr || (diffuse_map != nullptr && diffuse_map->width >= specular_map->width);
    Texture color = follows_diffuse ? material.color_map : material.metal_roughness_map;
    Texture surface = color;
    std::vector<std::uint8_t> surface_texels;
    color.image = context.edited(*color.image, [&](Image& image) {
        image.rgba.clear();
        for (std::uint32_t y = 0; y < image.height; ++y) {
            for (std::uint32_t x = 0; x < image.width; ++x) {
                const MetalRough texel = to_metal_rough(diffuse * texel_under(diffuse_map, image, x, y),
                                                        specular * texel_under(specular_map, image, x, y));
                push_texel(image.rgba, to_glm(texel.color));
                push_texel(surface_texels, {1, texel.roughness, texel.metalness, 1});
            }
        }
    });
    surface.image = context.edited(*color.image, [&](Image& image) { image.rgba = std::move(surface_texels); });
    material.color = {};
    material.metalness = material.roughness = 1;
    material.color_map = std::move(color);
    material.metal_roughness_map = std::move(surface);
}

}  // namespace

void convert_specular_glossiness(const Node& extension, LoadContext& context, MaterialData& material) {
    const auto diffuse = std::bit_cast<vec4>(numbers_or<4>(extension["diffuseFactor"], {1, 1, 1, 1}, 0, 1));
    const Node gloss = extension["glossinessFactor"];
    const vec4 specular(std::bit_cast<vec3>(numbers_or<3>(extension["specularFactor"], {1, 1, 1}, 0, 1)),
                        gloss ? gloss.number(0, 1) : 1);
    // Where nothing can be metal, the colour is in proportion to the diffuse map, which can stay as it is.
    if (material.metal_roughness_map.image || (material.color_map.image && brightness(specular) > kDielectric)) {
        with_errors_at(extension, [&] { convert_maps(diffuse, specular, context, material); });
        return;
    }
    const MetalRough factors = to_metal_rough(diffuse, specular);
    material.color = factors.color;
    material.metalness = factors.metalness;
    material.roughness = factors.roughness;
}

}  // namespace brazier::gltf
