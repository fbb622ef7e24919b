// What surfaces and lights look like, as data. Colours are sRGB.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "brazier/image.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// amplitude × sin(speed × T + phase × P). T is seconds since the light or material was made, and P an
/// angle that each light or instance draws for itself.
struct Wave {
    float amplitude = 0;  ///< How far it swings to each side of zero.
    float speed = 0;      ///< Radians a second, up to 10,000.
    float phase = 1;      ///< At 0, all that have this wave are in step. At 1, each is at a random point of it.
};

/// A factor that the GPU varies with time: `base`, plus the waves, plus fast noise from 0 to `noise`.
struct Flicker {
    float base = 1;               ///< The steady part: 0 to 10^6.
    std::array<Wave, 2> waves{};  ///< Each is added to `base`.
    float noise = 0;              ///< The most that the noise adds: 0 to 10^6.
};

enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };

/// The image's top left corner is at (0, 0), as in glTF.
struct Texture {
    std::shared_ptr<const Image> image{};               ///< To change its pixels, give a new one.
    Wrap wrap_u = Wrap::Repeat, wrap_v = Wrap::Repeat;  ///< What shows where U or V is outside 0 to 1.
    bool smooth = true;                                 ///< False shows square texels close up.
    bool second_uvs = false;                            ///< It follows the second UVs of a model that has them.
};

/// Masonry that is computed and filtered for each pixel. Lengths are metres. The defaults are sandstone.
struct Stone {
    float width = 0.6F, height = 0.3F;  ///< Of a block.
    float bond = 0.5F;                  ///< Each row is shifted by this share of a block.
    /// Each block takes a random colour between these two: sRGB, from 0 to 4.
    Color darkest{.r = 0.62F, .g = 0.52F, .b = 0.38F}, lightest{.r = 0.72F, .g = 0.60F, .b = 0.46F};
    Color mortar{.r = 0.35F, .g = 0.28F, .b = 0.2F};  ///< The colour between the blocks: sRGB, from 0 to 4.
    float joint = 0.018F;                             ///< The mortar's width.
    float bevel = 0.022F;                             ///< The width of a block's sloping edge.
    float bevel_shade = 0.22F;                        ///< The share of light that the edge loses.
    float grain = 0.3F;                               ///< How mottled a block is, from 0 to 1.
    bool by_uv = false;  ///< Laid out by the mesh's UVs, so that it moves along, and not by world position.

    /// Courses of sandstone blocks, which is the default pattern.
    static constexpr Stone sandstone() { return {}; }
    /// Square slabs, for a floor.
    static constexpr Stone flagstone() {
        return {.width = 1.2F,
                .height = 1.2F,
                .bond = 0,
                .darkest = {.r = 0.68F, .g = 0.54F, .b = 0.36F},
                .lightest = {.r = 0.80F, .g = 0.64F, .b = 0.44F},
                .mortar = {.r = 0.4F, .g = 0.32F, .b = 0.22F},
                .joint = 0.025F,
                .bevel = 0.035F};
    }
};

/// Metal and roughness, as in glTF. The colour multiplies its map, the stone, the vertices' and the instance's tint.
struct MaterialData {
    Color color{};                          ///< sRGB, from 0 to 4. Its alpha is from 0 to 1.
    float roughness = 0.8F, metalness = 0;  ///< 0 to 1: from polished to matt, and from not metal to metal.
    std::optional<Stone> stone{};           ///< A pattern of masonry, which needs no image.

    Color emissive{.r = 0, .g = 0, .b = 0};           ///< The light that it gives off by itself: sRGB, from 0 to 4.
    float emissive_strength = 1;                      ///< Multiplies the emissive light: 0 to 10^6.
    Flicker flicker{};                                ///< Of the emissive light.
    Vec3 emissive_facing{};                           ///< Unless zero, only what faces this way in the world glows.
    float emissive_from = 0.7F, emissive_to = 0.95F;  ///< The cosine of that is smoothstepped between these.

    Texture color_map{}, emissive_map{};         ///< They multiply `color` and `emissive`.
    Texture metal_roughness_map{};               ///< Green multiplies roughness, and blue metalness.
    Texture normal_map{};                        ///< Green points up the image.
    Vec2 uv_scale{.x = 1, .y = 1}, uv_offset{};  ///< The maps are read at UV × scale + offset.

    bool transparent = false;  ///< Blended by its alpha, which otherwise matters only to `cutoff`. It casts no shadow.
    float cutoff = 0;          ///< Where alpha is below this, there is a hole.
    bool two_sided = false;    ///< The backs of its triangles are drawn too.
    bool unlit = false;        ///< It shows its own colour, whatever light falls on it.
    bool casts_shadow = true;  ///< In the sun's light, if the sun has shadows.

    Texture occlusion_map{};       ///< Red multiplies the light of the sky.
    float occlusion_strength = 1;  ///< From 0, for none of that, to 1.
};

}  // namespace brazier
