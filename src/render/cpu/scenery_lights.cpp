#include "render/cpu/scenery_lights.h"

#include "runtime/lights/flicker.h"

namespace brazier::cpu {

void list_scenery_lights(const Frame& frame, std::vector<ListLight>& points, std::vector<ListSpotLight>& spots) {
    for (std::uint32_t slot = 0; slot < frame.lights.slots(); ++slot) {
        const auto [record, flicker, cone] =
            frame.heap.read<StoredLight>(frame.lights.table() + (slot * kCells<StoredLight>));
        if (record.range == 0) continue;
        const float level = flicker_at(flicker, frame.now, slot);
        const ListLight light{.position = to_public(record.position),
                              .range = record.range,
                              .color = to_public(record.color * level),
                              .size = std::sqrt(record.size_squared)};
        const float scale = glm::length(vec3(cone.plane));
        if (scale == 0) {
            points.push_back(light);
        } else {
            spots.push_back({.light = light,
                             .direction = to_public(vec3(cone.plane) / -scale),
                             .angle_scale = scale,
                             .angle_offset = cone.plane.w});
        }
    }
}

}  // namespace brazier::cpu
