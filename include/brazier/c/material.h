// What surfaces and lights look like, as data. Colours are sRGB.
//
// Generated from brazier/material.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/image.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// amplitude × sin(speed × T + phase × P). T is seconds since the light or material was made, and P an angle that each
/// light or instance draws for itself.
typedef struct BrazierWave {
    float amplitude;  ///< How far it swings to each side of zero.
    float speed;      ///< Radians a second, up to 10,000.
    float phase;      ///< At 0, all that have this wave are in step. At 1, each is at a random point of it.
} BrazierWave;

/// A factor that the GPU varies with time: `base`, plus the waves, plus fast noise from 0 to `noise`.
typedef struct BrazierFlicker {
    float base;            ///< The steady part: 0 to 10^6.
    BrazierWave waves[2];  ///< Each is added to `base`.
    float noise;           ///< The most that the noise adds: 0 to 10^6.
} BrazierFlicker;

typedef enum BrazierWrap {
    BRAZIER_WRAP_REPEAT,
    BRAZIER_WRAP_MIRROR,
    BRAZIER_WRAP_CLAMP,
} BrazierWrap;

/// The image's top left corner is at (0, 0), as in glTF.
typedef struct BrazierTexture {
    const BrazierImage* image;   ///< To change its pixels, give a new one.
    BrazierWrap wrap_u, wrap_v;  ///< What shows where U or V is outside 0 to 1.
    bool smooth;                 ///< False shows square texels close up.
    bool second_uvs;             ///< It follows the second UVs of a model that has them.
} BrazierTexture;

/// Masonry that is computed and filtered for each pixel. Lengths are metres. The defaults are sandstone.
typedef struct BrazierStone {
    float width, height;             ///< Of a block.
    float bond;                      ///< Each row is shifted by this share of a block.
    BrazierColor darkest, lightest;  ///< Each block takes a random colour between these two: sRGB, from 0 to 4.
    BrazierColor mortar;             ///< The colour between the blocks: sRGB, from 0 to 4.
    float joint;                     ///< The mortar's width.
    float bevel;                     ///< The width of a block's sloping edge.
    float bevel_shade;               ///< The share of light that the edge loses.
    float grain;                     ///< How mottled a block is, from 0 to 1.
    bool by_uv;                      ///< Laid out by the mesh's UVs, so that it moves along, and not by world position.
} BrazierStone;
BRAZIER_API BrazierStone brazier_default_stone(void);

/// Metal and roughness, as in glTF. The colour multiplies its map, the stone, the vertices' and the instance's tint.
typedef struct BrazierMaterialData {
    BrazierColor color;                      ///< sRGB, from 0 to 4. Its alpha is from 0 to 1.
    float roughness, metalness;              ///< 0 to 1: from polished to matt, and from not metal to metal.
    const BrazierStone* stone;               ///< A pattern of masonry, which needs no image.
    BrazierColor emissive;                   ///< The light that it gives off by itself: sRGB, from 0 to 4.
    float emissive_strength;                 ///< Multiplies the emissive light: 0 to 10^6.
    BrazierFlicker flicker;                  ///< Of the emissive light.
    BrazierVec3 emissive_facing;             ///< Unless zero, only what faces this way in the world glows.
    float emissive_from, emissive_to;        ///< The cosine of that is smoothstepped between these.
    BrazierTexture color_map, emissive_map;  ///< They multiply `color` and `emissive`.
    BrazierTexture metal_roughness_map;      ///< Green multiplies roughness, and blue metalness.
    BrazierTexture normal_map;               ///< Green points up the image.
    BrazierVec2 uv_scale, uv_offset;         ///< The maps are read at UV × scale + offset.
    bool transparent;   ///< Blended by its alpha, which otherwise matters only to `cutoff`. It casts no shadow.
    float cutoff;       ///< Where alpha is below this, there is a hole.
    bool two_sided;     ///< The backs of its triangles are drawn too.
    bool unlit;         ///< It shows its own colour, whatever light falls on it.
    bool casts_shadow;  ///< In the sun's light, if the sun has shadows.
    BrazierTexture occlusion_map;  ///< Red multiplies the light of the sky.
    float occlusion_strength;      ///< From 0, for none of that, to 1.
} BrazierMaterialData;
BRAZIER_API BrazierMaterialData brazier_default_material_data(void);

BRAZIER_END_C
