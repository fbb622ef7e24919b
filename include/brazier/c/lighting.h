// Light, and the air that it crosses. Colours are sRGB. An intensity of 1 makes a white surface that faces the light
// show 1; three.js's intensities are pi times these.
//
// Generated from brazier/lighting.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/material.h"
#include "brazier/c/math.h"

BRAZIER_BEGIN_C

/// A point light. At a distance d it gives intensity × (1 + size²) / (d² + size²), faded to nothing at its range.
typedef struct BrazierLightData {
    BrazierVec3 position;
    BrazierColor color;
    float intensity, range;
    float size;  ///< A larger one spreads its light more evenly.
    BrazierFlicker flicker;
} BrazierLightData;
BRAZIER_API BrazierLightData brazier_default_light_data(void);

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
BRAZIER_API BrazierEnvironment brazier_default_environment(void);

BRAZIER_END_C
