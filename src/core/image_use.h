#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "brazier/material.hpp"

namespace brazier {

/// What an image's alpha means.
enum class Alpha : std::uint8_t {
    Ignored,  ///< Its colours show whatever their alpha, or have been multiplied by it already.
    Blends,
    Cuts,  ///< What reaches the cutoff is opaque.
};

/// How an image is drawn, which decides how it must be filtered. Each use of an image is a copy in the atlas.
struct ImageUse {
    bool as_stored = false;  ///< Its colours are averaged as they are stored, and not as light.
    Alpha alpha = Alpha::Ignored;
    std::uint8_t cutoff = 0;              ///< A lesser alpha is a hole.
    std::uint32_t columns = 1, rows = 1;  ///< Of frames.

    auto operator<=>(const ImageUse&) const = default;
};

/// For a surface that has holes where its alpha is below `cutoff`.
ImageUse use_with_alpha(bool blends, float cutoff);

struct MaterialMap {
    const Texture* texture = nullptr;
    ImageUse use;
};

/// Colour, emissive, metal and roughness, normal, and occlusion.
std::array<MaterialMap, 5> maps_of(const MaterialData& material);

}  // namespace brazier
