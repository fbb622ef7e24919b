// Light, and the air that it crosses. Colours are sRGB. An intensity of 1 makes a white surface that faces
// the light show 1; three.js's intensities are pi times these.
#pragma once

#include "brazier/material.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// A point light, or with an `angle` a spot light. At a distance d it gives intensity × (1 + size²) / (d² + size²),
/// faded to nothing at its range.
struct LightData {
    Vec3 position{};
    Color color{};        ///< sRGB, from 0 to 4.
    float intensity = 1;  ///< 0 to 10^6. At 1, a white surface that faces it from a metre away shows about 1.
    float range = 8;      ///< Metres at which it has faded to nothing: 1/1,024 to 10^6.
    float size = 0.1F;    ///< Metres, from 0 to 10^6. A larger one spreads its light more evenly.
    Flicker flicker{};    ///< Multiplies its intensity. By default it is steady.
    float angle = 0;      ///< Degrees from `direction` to the edge of its cone, up to 90. At 0 it shines all round.
    float penumbra = 0;   ///< The outer share of `angle` over which it fades out: 0 to 1.
    Vec3 direction{.x = 0, .y = -1, .z = 0};  ///< The way that a spot light shines.
};

struct Sun {
    Vec3 direction{.x = 0.4F, .y = 0.8F, .z = 0.45F};  ///< Toward the sun.
    Color color{};                                     ///< sRGB, from 0 to 4.
    float intensity = 0.9F;                            ///< 0 to 10^6. At 1, a white surface that faces it shows 1.
    bool shadows = false;                              ///< Scenery casts shadows in its light.
    float shadow_distance = 120;                       ///< Shadows end this many metres past the nearest scenery.
};

/// Light from all round.
struct Sky {
    /// The light from above, and that from below: sRGB, from 0 to 4.
    Color color = Color::hex(0xdde6ff), ground = Color::hex(0x8c8070);
    float intensity = 0.35F;  ///< Multiplies both colours: 0 to 10^6.
    bool backdrop = false;    ///< Draw it behind the scenery, fading to the fog's colour at the horizon.
};

struct Fog {
    Color color = Color::hex(0x8090a0);  ///< sRGB, from 0 to 4.
    float density = 0;                   ///< At `height`, light falls as exp(-density × metres).
    float height = 0;     ///< The Y at which it has that density, in metres. It matters only with a `thickness`.
    float thickness = 0;  ///< If above zero, the density falls to 1/e with each rise of this much.
    float glow = 0;       ///< How much of the sun's light it adds along the horizon, toward the sun.
};

struct Environment {
    Sun sun{};
    Sky sky{};
    Fog fog{};
};

}  // namespace brazier
