#include "render/cpu/view_uniforms.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_float4x4.hpp>

namespace brazier::cpu {
namespace {

/// Lights are judged at so many lit particles, which are looked for among so many records.
constexpr std::size_t kJudges = 32, kProbedRecords = 1024;

/// Writes the places of some lit records, spread through the list, and returns how many.
std::size_t find_lit(std::span<const DrawRecord> records, const LookTable& looks,
                     std::array<vec3, kProbedRecords>& places) {
    std::size_t found = 0;
    for (std::size_t at = 0; at < records.size(); at += (records.size() / kProbedRecords) + 1) {
        const auto& words = records[at].words;
        const Cell& look = looks.cells()[words[7] >> 9U];
        if ((look[offsetof(LookRecord, flags) / 4] & flag_if(true, LookFlag::Lit)) != 0)
            places[found++] = std::bit_cast<vec3>(std::array{words[0], words[1], words[2]});
    }
    return found;
}

/// As the shader has it, but that a little reaches past range and cone, so that the nearer of two idle lights wins.
float light_at(const ShaderLight& light, vec3 place) {
    const vec3 offset = light.position - place;
    const float square = glm::dot(offset, offset);
    const float share = square * light.inverse_range * light.inverse_range;
    const float window = std::max(1 - (share * share), 0.01F);
    const float cone = std::clamp(glm::dot(light.cone, vec4(offset / std::sqrt(square + 1e-12F), 1)), 1e-4F, 1.0F);
    const float strength = largest(light.color) * cone * window * window / (square + light.size_squared);
    return strength > 0 ? strength : 0;  // Sorting cannot take a NaN.
}

}  // namespace

ListView with_unsigned_depth(ListView view) {
    if (!std::exchange(view.signed_depth, false)) return view;
    Mat4& projection = view.camera.projection;
    for (std::size_t z = 2; z < projection.size(); z += 4) projection[z] = (projection[z] + projection[z + 1]) / 2;
    return view;
}

std::span<const std::uint8_t> ViewUniforms::write(const ListView& view, const Frame& frame, const DrawList& list,
                                                  const LookTable& looks) {
    const auto to_view = std::bit_cast<glm::mat4>(view.camera.view);
    candidates_.clear();
    if (frame.emitters.workload().has(Work::Lit)) {
        candidates_.reserve(std::bit_ceil(list.lights.size() + list.spot_lights.size()));
        const auto add = [&](const ListLight& light, vec4 cone) {
            candidates_.push_back({.light = {.position = vec3(to_view * vec4(to_glm(light.position), 1)),
                                             .inverse_range = 1 / light.range,
                                             .color = to_glm(light.color),
                                             .size_squared = light.size * light.size,
                                             .cone = cone}});
        };
        for (const ListLight& light : list.lights) add(light, kAllRound.plane);
        for (const auto& [light, direction, scale, offset] : list.spot_lights)
            add(light, vec4(mat3(to_view) * to_glm(direction) * -scale, offset));
    }
    if (candidates_.size() > kMaxListLights) keep_strongest(list.records, looks);
    std::ranges::transform(candidates_, block_.lights.begin(), &Candidate::light);

    const EnvironmentUniform& environment = frame.lights.uniform();
    block_.view = {.projection = view.camera.projection,
                   .corner = vec2(view.viewport.x, view.viewport.y),
                   .size = vec2(view.viewport.width, view.viewport.height),
                   .to_sun = mat3(to_view) * environment.to_sun,
                   .flags = flag_if(view.options.color_space == ColorSpace::Display, ListFlag::DisplaySpace) |
                            flag_if(is_reversed(view.camera.projection), ListFlag::ReversedDepth) |
                            flag_if(view.signed_depth, ListFlag::SignedDepth) |
                            flag_if(view.rows_from_bottom, ListFlag::RowsFromBottom) |
                            flag_if(list.has_octagons, ListFlag::Octagons) |
                            flag_if(!view.options.flat_decals, ListFlag::Decals) |
                            flag_if(!list.spot_lights.empty(), ListFlag::Spots),
                   .up = vec3(to_view[1]),
                   .light_count = static_cast<std::uint32_t>(candidates_.size()),
                   .sun_color = vec4(environment.sun_color, 0),
                   .sky_color = environment.sky_color,
                   .ground_color = environment.ground_color};
    return {reinterpret_cast<const std::uint8_t*>(&block_), sizeof(block_)};
}

void ViewUniforms::keep_strongest(std::span<const DrawRecord> records, const LookTable& looks) {
    std::array<vec3, kProbedRecords> places{};
    const std::size_t count = std::max<std::size_t>(find_lit(records, looks, places), 1);  // Or else, the eye.
    for (Candidate& candidate : candidates_) {
        for (std::size_t at = 0; at < count; at += (count / kJudges) + 1)
            candidate.strength += light_at(candidate.light, places[at]);
    }
    std::ranges::nth_element(candidates_, candidates_.begin() + kMaxListLights, std::greater(), &Candidate::strength);
    candidates_.resize(kMaxListLights);
}

}  // namespace brazier::cpu
