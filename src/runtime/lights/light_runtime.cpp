#include "runtime/lights/light_runtime.h"

#include "core/color.h"
#include "core/text.h"
#include "runtime/lights/flicker.h"

namespace brazier {
namespace {

constexpr std::uint32_t kLightCells = kCells<StoredLight>;
constexpr std::uint32_t kFirstLights = 32;
/// Keeps the light finite at its own centre.
constexpr float kSmallest = 0.01F;

ConeRecord cone_of(const LightData& data) {
    if (data.angle == 0) return kAllRound;
    const double angle = std::max<double>(data.angle, kNarrowestCone) * kRadiansPerDegree;
    const double outer = std::cos(angle);
    const double scale = 1 / std::max(std::cos(angle * (1 - data.penumbra)) - outer, 1e-6);
    return {vec4(glm::normalize(to_glm(data.direction)) * static_cast<float>(-scale), -outer * scale)};
}

}  // namespace

Address LightRuntime::address(std::uint64_t id) const {
    return table_.address() + (SlotMap<Ticks>::slot_of(id) * kLightCells);
}

std::uint64_t LightRuntime::add(const LightData& data, Ticks now) {
    if (size() == kMaxLights) fail(ErrorCode::OverLimit, "a world can have at most ", kMaxLights, " lights");
    if (size() * kLightCells == table_.cells()) {
        Block larger(heap_, std::max(2 * table_.cells(), kFirstLights * kLightCells));
        heap_.copy(table_.address(), larger.address(), table_.cells());
        table_ = std::move(larger);
    }
    const std::uint64_t id = made_at_.acquire();
    *made_at_.find(id) = now;
    set(id, data);
    return id;
}

void LightRuntime::set(std::uint64_t id, const LightData& data) {
    const float size = std::max(data.size, kSmallest);
    heap_.write(address(id),
                StoredLight{.light = {.position = to_glm(data.position),
                                      .range = data.range,
                                      .color = vec3(to_linear(data.color)) * data.intensity * (1 + (size * size)),
                                      .size_squared = size * size},
                            .flicker = to_record(data.flicker, *made_at_.find(id)),
                            .cone = cone_of(data)});
}

void LightRuntime::move(std::uint64_t id, vec3 position) {
    auto record = heap_.read<LightRecord>(address(id));
    record.position = position;
    heap_.write(address(id), record);
}

void LightRuntime::remove(std::uint64_t id) {
    heap_.write(address(id), Cell{});
    made_at_.release(id);
}

void LightRuntime::clear() {
    // From the last, so that those added next take the first slots.
    for (std::uint32_t slot = slots(); slot-- > 0;) {
        if (made_at_.in_use(slot)) remove(made_at_.id_at(slot));
    }
}

void LightRuntime::set_environment(const Environment& environment) {
    environment_ = environment;
    const auto& [sun, sky, fog] = environment;
    const vec3 to_sun = glm::normalize(to_glm(sun.direction));
    const vec3 right = glm::normalize(glm::cross(std::abs(to_sun.y) < 0.999F ? vec3(0, 1, 0) : vec3(0, 0, -1), to_sun));
    uniform_ = {.sun_right = right,
                .sun_up = glm::cross(to_sun, right),
                .fog_density = fog.density,
                .to_sun = to_sun,
                .fog_height = fog.height,
                .sun_color = to_linear(sun.color) * sun.intensity,
                .fog_thinning = fog.thickness > 0 ? 1 / std::max(fog.thickness, 1e-3F) : 0,
                .sky_color = to_linear(sky.color) * sky.intensity,
                .ground_color = to_linear(sky.ground) * sky.intensity,
                .fog_color = vec4(vec3(to_linear(fog.color)), fog.glow)};
    ++revision_;
}

}  // namespace brazier
