#include "render/webgpu/listed_particles.h"

#include <algorithm>

namespace brazier {

void ListedParticles::begin_frame() {
    lists_.particles().begin_frame();
    pass_.begin_frame();
}

ListedLights ListedParticles::list_lights(gpu::Encoder& /*encoder*/, const Frame& frame) {
    lights_.clear();
    lists_.particles().list_lights(frame, lights_);
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(lights_.size(), kMaxLights));
    // Room for all that there can be, so that nothing grows while they come and go.
    const auto most = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(frame.emitters.workload()[Work::Lights], count, kMaxLights));
    light_records_.assign(most, {});
    std::ranges::transform(std::span(lights_).first(count), light_records_.begin(), [](const ListLight& light) {
        return LightRecord{.position = to_glm(light.position),
                           .range = light.range,
                           .color = to_glm(light.color),
                           .size_squared = light.size * light.size};
    });
    device_.reserve(light_buffer_, "the lights of particles", most * sizeof(LightRecord));
    device_.write(light_buffer_, 0, std::span(light_records_));
    return {.records = &light_buffer_, .record_cells = kCells<LightRecord>, .max_count = most};
}

void ListedParticles::record(gpu::Encoder& encoder, const View& view, const Frame& frame,
                             const ParticleViewSettings& settings) {
    const DrawList list = lists_.particles().list(
        {.camera = view.camera, .viewport = view.viewport, .options = view.options, .has_depth = has_depth_}, frame);
    pass_.upload(lists_.particles().looks());
    pass_.record(encoder, view, list, settings);
}

void ListedParticles::amend(Statistics& statistics) const {
    if (!measures_) return;
    statistics.particles = lists_.particles().tally().living;
    statistics.particle_lights = lists_.particles().tally().lights;
}

}  // namespace brazier
