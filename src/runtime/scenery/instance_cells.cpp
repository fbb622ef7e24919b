#include "runtime/scenery/instance_cells.h"

namespace brazier {
namespace {

/// The smaller parts of a unit quaternion are within 1/sqrt(2) of zero.
constexpr double kRotationUnit = 741453;
constexpr std::uint64_t kRotationZero = 1U << 19U;
constexpr std::uint64_t kRotationMask = (1U << 20U) - 1;

/// Relative tweens could otherwise pile up to infinity.
constexpr float kFarthest = 1e12F, kLargestScale = kLongestLength;

std::uint64_t pack_rotation(vec4 rotation) {
    int largest_part = 3;
    for (int part = 0; part < 3; ++part) {
        if (std::abs(rotation[part]) > std::abs(rotation[largest_part])) largest_part = part;
    }
    const double unit = std::copysign(kRotationUnit, rotation[largest_part]);
    auto bits = static_cast<std::uint64_t>(largest_part);
    for (int later = 3; later > 0; --later)
        bits = (bits << 20U) | (kRotationZero + std::lround(rotation[(largest_part + later) % 4] * unit));
    return bits;
}

vec4 unpack_rotation(std::uint64_t bits) {
    const auto part = [bits](unsigned shift) {
        const auto steps = static_cast<int>((bits >> shift) & kRotationMask) - static_cast<int>(kRotationZero);
        return static_cast<float>(steps) / static_cast<float>(kRotationUnit);
    };
    const vec3 rest(part(0), part(20), part(40));
    const float largest_part = std::sqrt(1 - glm::dot(rest, rest));
    switch (bits >> 60U) {
        case 0: return {largest_part, rest};
        case 1: return {rest.z, largest_part, rest.x, rest.y};
        case 2: return {rest.y, rest.z, largest_part, rest.x};
        default: return {rest, largest_part};
    }
}

std::uint32_t to_255ths(float level, float maximum) {
    return static_cast<std::uint32_t>(std::lround(std::clamp(level, 0.0F, maximum) * 255));
}

}  // namespace

Channels unpack(const InstanceCells& cells) {
    const vec4 tint(cells.tint & 1023U, (cells.tint >> 10U) & 1023U, cells.tint >> 20U,
                    cells.material_and_alpha & 255U);
    return {{vec4(cells.position, 0), unpack_rotation(cells.rotation), vec4(cells.scale, 0), tint / 255.0F}};
}

void pack(InstanceCells& cells, Channel channel, vec4 value) {
    switch (channel) {
        case Channel::Position: cells.position = glm::clamp(vec3(value), -kFarthest, kFarthest); break;
        case Channel::Rotation: cells.rotation = pack_rotation(value); break;
        case Channel::Scale: cells.scale = glm::clamp(vec3(value), -kLargestScale, kLargestScale); break;
        case Channel::Tint:
            cells.tint = to_255ths(value.x, kBrightestTint) | (to_255ths(value.y, kBrightestTint) << 10U) |
                         (to_255ths(value.z, kBrightestTint) << 20U);
            cells.material_and_alpha = (cells.material_and_alpha & ~255U) | to_255ths(value.w, 1);
            break;
    }
}

}  // namespace brazier
