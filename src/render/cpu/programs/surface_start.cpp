#include "render/cpu/programs/surface_start.h"

#include <glm/packing.hpp>

#include "render/cpu/programs/key_ring.h"
#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

using Triangle = std::array<vec3, 3>;

TriangleRecord triangle_at(const CellBuffer& heap, Address surface, std::uint32_t number) {
    return heap.read<TriangleRecord>(surface + kCells<SurfaceRecord> + (number * kCells<TriangleRecord>));
}

std::uint32_t pick_triangle(const CellBuffer& heap, Address surface, float draw) {
    std::uint32_t low = 0;
    for (std::uint32_t high = heap.read<SurfaceRecord>(surface).triangles; high - low > 1;) {
        const std::uint32_t middle = (low + high) / 2;
        (triangle_at(heap, surface, middle).share_before <= draw ? low : high) = middle;
    }
    return low;
}

/// In the pose of the JointsKey at `key`.
vec3 bent(const CellBuffer& heap, vec3 place, const SkinRecord& skin, Address key) {
    const vec4 weights(glm::unpackUnorm2x16(skin.first_weights), glm::unpackUnorm2x16(skin.last_weights));
    const glm::uvec4 joints(skin.first_joints & 0xffffU, skin.first_joints >> 16U, skin.last_joints & 0xffffU,
                            skin.last_joints >> 16U);
    vec3 sum(0);
    for (int part = 0; part < 4; ++part) {
        if (weights[part] > 0)
            sum +=
                vec4(place, 1) * heap.read<glm::mat3x4>(key + kCells<JointsKey> + (3 * joints[part])) * weights[part];
    }
    return sum;
}

TriangleRecord posed_triangle(const CellBuffer& heap, const PosedSurfaceRecord& posed, float draw, Ticks clock) {
    const std::uint32_t latest = std::max(keys_below(heap, posed.poses, posed.stride, clock), 1U) - 1;
    const Address from = key_address(posed.poses, posed.stride, std::max(latest, 1U) - 1);
    const Address to = key_address(posed.poses, posed.stride, latest);
    const auto key = heap.read<JointsKey>(to);
    const float share = std::clamp(static_cast<float>(clock - key.time) * key.pace, 0.0F, 1.0F);

    const std::uint32_t number = pick_triangle(heap, posed.surface, draw);
    const TriangleRecord rest = triangle_at(heap, posed.surface, number);
    Address next = posed.surface + kCells<SurfaceRecord> +
                   (heap.read<SurfaceRecord>(posed.surface).triangles * kCells<TriangleRecord>)+(3 * number);
    Triangle corners{rest.corner, rest.corner + rest.edge_a, rest.corner + rest.edge_b};
    for (vec3& corner : corners) {
        const auto skin = heap.read<SkinRecord>(next++);
        corner = glm::mix(bent(heap, corner, skin, from), bent(heap, corner, skin, to), share);
    }
    return {.corner = corners[0], .edge_a = corners[1] - corners[0], .edge_b = corners[2] - corners[0]};
}

}  // namespace

std::array<Value3, 2> surface_start(Value address, const Value3& draws, const ClockValue& clock) {
    const Kernel kernel = [](const Call& call) {
        const CellBuffer& heap = *static_cast<const CellBuffer*>(call.context);
        for (std::size_t lane = 0; lane < call.count; ++lane) {
            const Address surface = call[0][lane];
            const vec3 drawn = vector_at(call, 1, lane);
            const auto born = static_cast<Ticks>(call[4][lane] | (std::uint64_t{call[5][lane]} << 32U));
            const TriangleRecord triangle =
                heap.read<SurfaceRecord>(surface).triangles == 0
                    ? posed_triangle(heap, heap.read<PosedSurfaceRecord>(surface), drawn.x, born)
                    : triangle_at(heap, surface, pick_triangle(heap, surface, drawn.x));
            const vec3 weights = drawn.y + drawn.z > 1 ? 1.0F - drawn : drawn;
            const vec3 point = triangle.corner + (weights.y * triangle.edge_a) + (weights.z * triangle.edge_b);
            const vec3 normal = glm::cross(triangle.edge_a, triangle.edge_b);
            set_floats(call, 6, lane, {point.x, point.y, point.z, normal.x, normal.y, normal.z});
        }
    };
    const auto v = apply<6>(scalar(kernel), {address, draws.x, draws.y, draws.z, clock.low, clock.high});
    return {Value3(v[0], v[1], v[2]), unit_or({v[3], v[4], v[5]}, kUp)};
}

}  // namespace brazier::cpu
