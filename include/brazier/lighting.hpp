// Light, and the air that it crosses. Colours are sRGB. An intensity of 1 makes a white surface that faces
// the light show 1; three.js's intensities are pi times these.
#pragma once

#include "brazier/material.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// A point light. At a distance d it gives intensity × (1 + size²) / (d² + size²), faded to nothing at its range.
struct LightData {
    Vec3 position{};
    Color color{};
    float intensity = 1;
    float range = 8;
    float size = 0.1F;  ///< A larger one spreads its light more evenly.
    Flicker flicker{};
};

struct Sun {
    Vec3 direction{.x = 0.4F, .y = 0.8F, .z = 0.45F};  ///< Toward the sun.
    Color color{};
    float intensity = 0.9F;
    bool shadows = false;
    float shadow_distance = 120;  ///< Shadows end this far past the nearest scenery.
};

/// Light from all round.
struct Sky {
    Color color = Color::hex(0xdde6ff), ground = Color::hex(0x8c8070);
    float intensity = 0.35F;
    bool backdrop = false;  ///< Draw it behind the scenery, fading to the fog's colour at the horizon.
};

struct Fog {
    Color color = Color::hex(0x8090a0);
    float density = 0;  ///< At `height`, light falls as exp(-density × metres).
    float height = 0;
    float thickness = 0;  ///< If above zero, the density falls to 1/e with each rise of this much.
    float glow = 0;       ///< How much of the sun's light it adds along the horizon, toward the sun.
};

struct Environment {
    Sun sun{};
    Sky sky{};
    Fog fog{};
};

}  // namespace brazier
