// Light, and the air that it crosses. Colours are sRGB. An intensity of 1 makes a white surface that faces the light
// show 1; three.js's intensities are pi times these.
//
// Generated from brazier/lighting.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/material.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// A point light, or with an `angle` a spot light. At a distance d it gives intensity × (1 + size²) / (d² + size²),
/// faded to nothing at its range.
typedef struct BrazierLightData {
    BrazierVec3 position;
    BrazierColor color;      ///< sRGB, from 0 to 4.
    float intensity;         ///< 0 to 10^6. At 1, a white surface that faces it from a metre away shows about 1.
    float range;             ///< Metres at which it has faded to nothing: 1/1,024 to 10^6.
    float size;              ///< Metres, from 0 to 10^6. A larger one spreads its light more evenly.
    BrazierFlicker flicker;  ///< Multiplies its intensity. By default it is steady.
    float angle;             ///< Degrees from `direction` to the edge of its cone, up to 90. At 0 it shines all round.
    float penumbra;          ///< The outer share of `angle` over which it fades out: 0 to 1.
    BrazierVec3 direction;   ///< The way that a spot light shines.
} BrazierLightData;
BRAZIER_API BrazierLightData brazier_default_light_data(void);

typedef struct BrazierSun {
    BrazierVec3 direction;  ///< Toward the sun.
    BrazierColor color;     ///< sRGB, from 0 to 4.
    float intensity;        ///< 0 to 10^6. At 1, a white surface that faces it shows 1.
    bool shadows;           ///< Scenery casts shadows in its light.
    float shadow_distance;  ///< Shadows end this many metres past the nearest scenery.
} BrazierSun;

/// Light from all round.
typedef struct BrazierSky {
    BrazierColor color, ground;  ///< The light from above, and that from below: sRGB, from 0 to 4.
    float intensity;             ///< Multiplies both colours: 0 to 10^6.
    bool backdrop;               ///< Draw it behind the scenery, fading to the fog's colour at the horizon.
} BrazierSky;

typedef struct BrazierFog {
    BrazierColor color;  ///< sRGB, from 0 to 4.
    float density;       ///< At `height`, light falls as exp(-density × metres).
    float height;        ///< The Y at which it has that density, in metres. It matters only with a `thickness`.
    float thickness;     ///< If above zero, the density falls to 1/e with each rise of this much.
    float glow;          ///< How much of the sun's light it adds along the horizon, toward the sun.
} BrazierFog;

typedef struct BrazierEnvironment {
    BrazierSun sun;
    BrazierSky sky;
    BrazierFog fog;
} BrazierEnvironment;
BRAZIER_API BrazierEnvironment brazier_default_environment(void);

BRAZIER_END_C
