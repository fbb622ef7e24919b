#include "lighting/lights.h"

#include "core/color.h"
#include "core/text.h"
#include "lighting/flicker.h"

namespace brazier {
namespace {

constexpr std::uint32_t kLightCells = gpu::kCells<LightRecord> + gpu::kCells<FlickerRecord>;
constexpr std::uint32_t kFirstLights = 32;
/// Keeps the light finite at its own centre.
constexpr float kSmallest = 0.01F;

}  // namespace

gpu::Address Lights::address(std::uint64_t id) const {
    return table_.address() + (SlotMap<Ticks>::slot_of(id) * kLightCells);
}

std::uint64_t Lights::add(const LightData& data, Ticks now) {
    if (size() == kMaxLights) fail(ErrorCode::OverLimit, "a world can have at most ", kMaxLights, " lights");
    if (size() * kLightCells == table_.cells()) {
        gpu::Block larger(heap_, std::max(2 * table_.cells(), kFirstLights * kLightCells));
        heap_.copy(table_.address(), larger.address(), table_.cells());
        table_ = std::move(larger);
    }
    const std::uint64_t id = made_at_.acquire();
    *made_at_.find(id) = now;
    set(id, data);
    return id;
}

void Lights::set(std::uint64_t id, const LightData& data) {
    const float size = std::max(data.size, kSmallest);
    heap_.write(address(id), LightRecord{.position = to_glm(data.position),
                                         .range = data.range,
                                         .color = vec3(to_linear(data.color)) * data.intensity * (1 + (size * size)),
                                         .size_squared = size * size});
    heap_.write(address(id) + gpu::kCells<LightRecord>, to_record(data.flicker, *made_at_.find(id)));
}

void Lights::move(std::uint64_t id, vec3 position) {
    auto record = heap_.read<LightRecord>(address(id));
    record.position = position;
    heap_.write(address(id), record);
}

void Lights::remove(std::uint64_t id) {
    heap_.write(address(id), gpu::Cell{});
    made_at_.release(id);
}

}  // namespace brazier
