// Plain values for passing to Brazier. They have no arithmetic: use your own maths library.
#pragma once

#include <array>
#include <cstdint>

namespace brazier {

struct Vec2 {
    float x = 0, y = 0;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;
};

/// A rotation. Brazier normalises it, and refuses one of zero length.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
};

/// Column-major, as in glm, three.js and WGSL.
using Mat4 = std::array<float, 16>;

struct Box {
    Vec3 min, max;  ///< Its lowest and highest corners. Its sides lie along the axes.
};

struct Ray {
    Vec3 origin{};
    Vec3 direction{.x = 0, .y = 0, .z = -1};  ///< Of any length but zero.
};

/// sRGB, unless it goes to an effect whose file says otherwise.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    /// `Color::hex(0xff6600)` is a file's "#ff6600".
    static constexpr Color hex(std::uint32_t rgb) {
        const auto channel = [rgb](unsigned shift) { return static_cast<float>((rgb >> shift) & 255U) / 255; };
        return {.r = channel(16), .g = channel(8), .b = channel(0), .a = 1};
    }
};

struct Transform {
    Vec3 position{};  ///< Metres.
    Quat rotation{};
    /// Above zero. Scales distances, speeds, forces and sizes in metres alike. Where the axes differ, it is the middle
    /// one of their sizes.
    float scale = 1;
    Vec3 axis_scale{.x = 1, .y = 1, .z = 1};  ///< Along each of its own axes. Below zero, it mirrors.
};

}  // namespace brazier
