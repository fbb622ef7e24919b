#include "render/cpu/scenery_lights.h"

#include "runtime/lights/flicker.h"

namespace brazier::cpu {

void list_scenery_lights(const Frame& frame, std::vector<ListLight>& lights) {
    for (std::uint32_t slot = 0; slot < frame.lights.slots(); ++slot) {
        const Address address = frame.lights.table() + (slot * (kCells<LightRecord> + kCells<FlickerRecord>));
        const auto light = frame.heap.read<LightRecord>(address);
        if (light.range == 0) continue;
        const float level = flicker_at(frame.heap.read<FlickerRecord>(address + kCells<LightRecord>), frame.now, slot);
        lights.push_back({.position = to_public(light.position),
                          .range = light.range,
                          .color = to_public(light.color * level),
                          .size = std::sqrt(light.size_squared)});
    }
}

}  // namespace brazier::cpu
