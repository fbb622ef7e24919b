// The scenery of a draw list, for the host to shade. See docs/scenery.md.
#pragma once

#include <cstdint>

#include "brazier/handle.hpp"
#include "brazier/math.hpp"

namespace brazier {

/// An instance as it is now, part-way through any tween. It is 96 bytes, and can go into a vertex buffer as it is.
struct ListInstance {
    Mat4 matrix{};  ///< From its mesh to the world.
    Color tint{};   ///< Linear.
    Instance instance{};
    std::uint64_t user_id = 0;  ///< The game's own number for it.
};

/// The plain numbers of a material. Colours are linear.
struct ListSurface {
    Color color{};    ///< Linear, with opacity in `a`.
    Vec3 emissive{};  ///< Times its strength.
    /// As the material has them, each from 0 to 1. Where alpha is below `cutoff`, there is a hole.
    float roughness = 0, metalness = 0, cutoff = 0;
    bool two_sided = false;  ///< Draw the backs of its triangles too.
    bool unlit = false;      ///< Show its own colour, whatever light falls on it.
    bool casts_shadow = false;
};

/// One instanced draw of a range of instances. `Scenery::triangles` gives what to draw for its mesh, level and part.
struct ListBatch {
    std::uint32_t first = 0, count = 0;  ///< Its range of the list's `instances`.
    Mesh mesh{};
    std::uint32_t level = 0;   ///< Of detail. Zero is the finest.
    int part = -1;             ///< For a model that shows its own materials, the number of one of them. Otherwise -1.
    Material material{};       ///< Null for a model's own, and for plain white.
    ListSurface surface{};     ///< What to shade it with.
    bool mirrored = false;     ///< Its triangles run clockwise, seen from the front.
    bool transparent = false;  ///< Blend it by its alpha.
    /// Metres ahead of the camera. A transparent batch goes before each command and split that is no farther than this.
    float depth = 0;
};

}  // namespace brazier
