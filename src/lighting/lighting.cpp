#include "lighting/lighting.h"

#include "core/color.h"

namespace brazier {

Lighting::Lighting(gpu::Device& device, gpu::Heap& heap, std::uint32_t lights_per_cluster)
    : device_(device), heap_(heap), lights_per_cluster_(lights_per_cluster), lights_(heap) {
    rebuild();
}

void Lighting::rebuild() {
    clusters_ = std::make_unique<Clusters>(device_, heap_, lights_, lights_per_cluster_);
    surroundings_buffer_ = device_.buffer("surroundings", sizeof(Surroundings), gpu::Usage::Uniform);
    set_environment(environment_);
}

void Lighting::set_environment(const Environment& environment) {
    environment_ = environment;
    const auto& [sun, sky, fog] = environment;
    const vec3 to_sun = glm::normalize(to_glm(sun.direction));
    const vec3 right = glm::normalize(glm::cross(std::abs(to_sun.y) < 0.999F ? vec3(0, 1, 0) : vec3(0, 0, -1), to_sun));
    surroundings_ = {.sun_right = right,
                     .sun_up = glm::cross(to_sun, right),
                     .fog_density = fog.density,
                     .to_sun = to_sun,
                     .fog_height = fog.height,
                     .sun_color = to_linear(sun.color) * sun.intensity,
                     .fog_thinning = fog.thickness > 0 ? 1 / std::max(fog.thickness, 1e-3F) : 0,
                     .sky_color = to_linear(sky.color) * sky.intensity,
                     .ground_color = to_linear(sky.ground) * sky.intensity,
                     .fog_color = vec4(vec3(to_linear(fog.color)), fog.glow)};
    device_.write(surroundings_buffer_, 0, std::span(&surroundings_, 1));
}

}  // namespace brazier
