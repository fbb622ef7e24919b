#include "core/image_use.h"

#include <algorithm>
#include <cmath>

namespace brazier {

ImageUse use_with_alpha(bool blends, float cutoff) {
    if (!blends && cutoff <= 0) return {};
    return {.alpha = blends ? Alpha::Blends : Alpha::Cuts,
            .cutoff = static_cast<std::uint8_t>(std::ceil(255 * std::clamp(cutoff, 0.0F, 1.0F)))};
}

std::array<MaterialMap, 5> maps_of(const MaterialData& material) {
    const float cutoff = material.cutoff / std::max(material.color.a, 1e-6F);
    return {{{.texture = &material.color_map, .use = use_with_alpha(material.transparent, cutoff)},
             {.texture = &material.emissive_map, .use = {}},
             {.texture = &material.metal_roughness_map, .use = {.as_stored = true}},
             {.texture = &material.normal_map, .use = {.as_stored = true}},
             {.texture = &material.occlusion_map, .use = {.as_stored = true}}}};
}

}  // namespace brazier
