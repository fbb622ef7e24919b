#pragma once

#include "core/linear_algebra.h"

namespace brazier {

/// The sRGB transfer curve, continued above 1. Twin of color.wgsl.
inline float to_linear(float display) {
    return display <= 0.04045F ? display / 12.92F : std::pow((display + 0.055F) / 1.055F, 2.4F);
}

inline float to_display(float light) {
    return light <= 0.0031308F ? light * 12.92F : (1.055F * std::pow(light, 1 / 2.4F)) - 0.055F;
}

/// Alpha is unchanged.
inline vec4 to_linear(Color color) { return {to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a}; }

/// The reverse.
inline Color color_of_linear(vec4 light) {
    return {.r = to_display(light.x), .g = to_display(light.y), .b = to_display(light.z), .a = light.w};
}

}  // namespace brazier
