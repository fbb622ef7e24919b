// The rules use integers alone, so that every compiler and processor gets the same answers.
#pragma once

#include <cstdint>

namespace quake {

using Tick = std::uint32_t;
constexpr Tick kTicksPerSecond = 30;

/// Millimetres, or millimetres a tick. Y is up, and the top of the floor is at 0.
struct Vec {
    std::int32_t x = 0, y = 0, z = 0;

    bool operator==(const Vec&) const = default;
    constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y, z - other.z}; }
};

constexpr std::int64_t dot(Vec a, Vec b) {
    return (std::int64_t{a.x} * b.x) + (std::int64_t{a.y} * b.y) + (std::int64_t{a.z} * b.z);
}

/// 65,536 to a turn, so that it wraps as angles do.
using Angle = std::uint16_t;
constexpr std::int32_t kTurn = 1 << 16;
constexpr std::int32_t degrees(std::int32_t count) { return count * kTurn / 360; }

/// The length of a direction, and the greatest sine.
constexpr std::int32_t kUnit = 1 << 14;

constexpr std::int32_t scaled(std::int32_t length, std::int32_t share) {
    return static_cast<std::int32_t>(std::int64_t{length} * share / kUnit);
}

constexpr Vec along(Vec direction, std::int32_t length) {
    return {scaled(length, direction.x), scaled(length, direction.y), scaled(length, direction.z)};
}

/// Within 0.1%, by an odd quintic that is exact at the quarter turns.
constexpr std::int32_t sine(std::int32_t angle) {
    const std::int32_t wrapped = static_cast<Angle>(angle + (kTurn / 4));
    const std::int32_t x = wrapped < kTurn / 2 ? wrapped - kUnit : (3 * kUnit) - wrapped;
    const std::int32_t square = scaled(x, x);
    return scaled(x, 25736 - scaled(square, 10512 - scaled(square, 1160)));
}

constexpr std::int32_t cosine(std::int32_t angle) { return sine(angle + (kTurn / 4)); }

/// A yaw of 0 faces -Z, and a greater one turns left. Pitch is upward.
constexpr Vec facing(std::int32_t yaw, std::int32_t pitch = 0) {
    return {-scaled(cosine(pitch), sine(yaw)), sine(pitch), -scaled(cosine(pitch), cosine(yaw))};
}

/// A random number for each pair, and the step of every digest.
constexpr std::uint32_t mix(std::uint32_t seed, std::uint32_t value) {
    std::uint64_t bits = ((std::uint64_t{seed} << 32U) | value) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 31U)) * 0xd6e8feb86659fd93U;
    bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
    return static_cast<std::uint32_t>(bits >> 32U);
}

}  // namespace quake
