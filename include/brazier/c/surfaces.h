// Materials, lights and the air. Colours are sRGB. An intensity of 1 makes a white surface that faces the light show 1;
// three.js's intensities are pi times these.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

/// 8-bit RGBA with straight alpha, top row first.
typedef struct BrazierImage {
    uint32_t width, height;
    BrazierBytes rgba;
} BrazierImage;

/// amplitude × sin(speed × T + phase × P). T is seconds since the light or material was made, and P an angle that each
/// light or instance draws for itself.
typedef struct BrazierWave {
    float amplitude;
    float speed;  ///< Radians a second, up to 10,000.
    float phase;
} BrazierWave;

/// A factor that the GPU varies with time: `base`, plus the waves, plus fast noise from 0 to `noise`.
typedef struct BrazierFlicker {
    float base;
    BrazierWave waves[2];
    float noise;
} BrazierFlicker;

typedef enum BrazierWrap {
    BRAZIER_WRAP_REPEAT,
    BRAZIER_WRAP_MIRROR,
    BRAZIER_WRAP_CLAMP,
} BrazierWrap;

/// The image's top left corner is at (0, 0), as in glTF.
typedef struct BrazierTexture {
    const BrazierImage* image;
    BrazierWrap wrap_u, wrap_v;
    bool smooth;  ///< False shows square texels close up.
} BrazierTexture;

/// Masonry that is computed and filtered for each pixel. Lengths are metres. The defaults are sandstone.
typedef struct BrazierStone {
    float width, height;  ///< Of a block.
    float bond;           ///< Each row is shifted by this share of a block.
    BrazierColor darkest, lightest, mortar;
    float joint;        ///< The mortar's width.
    float bevel;        ///< The width of a block's sloping edge.
    float bevel_shade;  ///< The share of light that the edge loses.
    float grain;        ///< How mottled a block is, from 0 to 1.
    bool by_uv;         ///< Laid out by the mesh's UVs, so that it moves along, and not by world position.
} BrazierStone;

/// Metal and roughness, as in glTF. The colour multiplies its map, the stone, the vertices' and the instance's tint.
typedef struct BrazierMaterialData {
    BrazierColor color;
    float roughness, metalness;
    const BrazierStone* stone;
    BrazierColor emissive;
    float emissive_strength;
    BrazierFlicker flicker;            ///< Of the emissive light.
    BrazierVec3 emissive_facing;       ///< Unless zero, only what faces this way in the world glows.
    float emissive_from, emissive_to;  ///< The cosine of that is smoothstepped between these.
    BrazierTexture color_map, emissive_map;
    BrazierTexture metal_roughness_map;  ///< Green multiplies roughness, and blue metalness.
    BrazierTexture normal_map;           ///< Green points up the image.
    BrazierVec2 uv_scale, uv_offset;
    bool transparent;  ///< Blended by its alpha, which otherwise matters only to `cutoff`. It casts no shadow.
    float cutoff;      ///< Where alpha is below this, there is a hole.
    bool two_sided;
    bool unlit;
    bool casts_shadow;
} BrazierMaterialData;

/// A point light. At a distance d it gives intensity × (1 + size²) / (d² + size²), faded to nothing at its range.
typedef struct BrazierLightData {
    BrazierVec3 position;
    BrazierColor color;
    float intensity;
    float range;
    float size;  ///< A larger one spreads its light more evenly.
    BrazierFlicker flicker;
} BrazierLightData;

typedef struct BrazierSun {
    BrazierVec3 direction;  ///< Toward the sun.
    BrazierColor color;
    float intensity;
    bool shadows;
    float shadow_distance;  ///< Shadows end this far past the nearest scenery.
} BrazierSun;

/// Light from all round.
typedef struct BrazierSky {
    BrazierColor color, ground;
    float intensity;
    bool backdrop;  ///< Draw it behind the scenery, fading to the fog's colour at the horizon.
} BrazierSky;

typedef struct BrazierFog {
    BrazierColor color;
    float density;  ///< At `height`, light falls as exp(-density × metres).
    float height;
    float thickness;  ///< If above zero, the density falls to 1/e with each rise of this much.
    float glow;       ///< How much of the sun's light it adds along the horizon, toward the sun.
} BrazierFog;

typedef struct BrazierEnvironment {
    BrazierSun sun;
    BrazierSky sky;
    BrazierFog fog;
} BrazierEnvironment;

BRAZIER_API BrazierStone brazier_default_stone(void);
BRAZIER_API BrazierMaterialData brazier_default_material_data(void);
BRAZIER_API BrazierLightData brazier_default_light_data(void);
BRAZIER_API BrazierEnvironment brazier_default_environment(void);

/// Reads a PNG, JPEG or WebP file, told apart by content. The image is yours to free.
BRAZIER_API BrazierResult brazier_load_image(const char* path, const BrazierHost* host, BrazierImage* image);
/// For an image that Brazier made. It is left empty.
BRAZIER_API void brazier_image_free(BrazierImage* image);

BRAZIER_API BrazierResult brazier_scenery_add_material(BrazierWorld* world, const BrazierMaterialData* data,
                                                       BrazierMaterial* material);
BRAZIER_API BrazierResult brazier_scenery_set_material(BrazierWorld* world, BrazierMaterial material,
                                                       const BrazierMaterialData* data);
/// Instances that use it keep it.
BRAZIER_API BrazierResult brazier_scenery_remove_material(BrazierWorld* world, BrazierMaterial material);

/// At most 16,384.
BRAZIER_API BrazierResult brazier_scenery_add_light(BrazierWorld* world, const BrazierLightData* data,
                                                    BrazierLight* light);
BRAZIER_API BrazierResult brazier_scenery_set_light(BrazierWorld* world, BrazierLight light,
                                                    const BrazierLightData* data);
BRAZIER_API BrazierResult brazier_scenery_move_light(BrazierWorld* world, BrazierLight light, BrazierVec3 position);
BRAZIER_API BrazierResult brazier_scenery_remove_light(BrazierWorld* world, BrazierLight light);
BRAZIER_API BrazierResult brazier_scenery_set_environment(BrazierWorld* world, const BrazierEnvironment* environment);

BRAZIER_END_C
