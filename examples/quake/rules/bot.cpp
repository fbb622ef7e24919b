#include "rules/bot.h"

#include <algorithm>

namespace quake {
namespace {

constexpr Tick kMoodLasts = 20;
constexpr std::int32_t kNear = 900, kFar = 2400, kLeap = 4800;

/// Homes in by halves, which needs no arctangent.
std::int32_t yaw_toward(Vec offset) {
    std::int32_t yaw = 0;
    for (std::int32_t turn = kTurn / 4; turn > degrees(1); turn /= 2)
        yaw += dot(facing(yaw + (kTurn / 4)), offset) > 0 ? turn : -turn;
    return yaw;
}

/// Runs as nearly toward `yaw` as there is floor to run on, or to jump to.
Input run_toward(std::int32_t yaw, const Body& self, const Floor& floor) {
    const auto is_safe = [&](std::int32_t way, std::int32_t distance) {
        return floor.is_safe(self.position + along(facing(way), distance));
    };
    const bool in_danger = !floor.is_safe(self.position);
    for (const std::int32_t swerve : {0, 30, -30, 60, -60, 90, -90, 135, -135, 180}) {
        const auto way = static_cast<Angle>(yaw + degrees(swerve));
        if (is_safe(way, kFar) && (in_danger || is_safe(way, kNear))) return {.keys = Forward, .yaw = way};
        if (is_safe(way, kLeap) && !is_safe(way, kNear / 2) &&
            dot(facing(way), self.velocity) > kUnit * kRunSpeed * 3 / 4)
            return {.keys = Forward | Jump, .yaw = way};
    }
    return {.yaw = static_cast<Angle>(yaw)};
}

}  // namespace

Input play_as_bot(std::uint32_t character, const Body& self, std::span<const Vec> rivals, const Floor& floor,
                  Tick seen) {
    const auto square_distance = [&](Vec place) { return dot(place - self.position, place - self.position); };
    const Vec target = rivals.empty() ? Vec{} : *std::ranges::min_element(rivals, {}, square_distance);
    const std::int32_t toward = yaw_toward(target - self.position);
    const auto is_within = [&](std::int64_t range) { return square_distance(target) < range * range; };
    const std::uint32_t mood = mix(character, (seen + character) / kMoodLasts) % 8;

    Input input{.yaw = static_cast<Angle>(toward)};
    if (self.position.y != 0) {
        input = {.keys = Forward, .yaw = static_cast<Angle>(yaw_toward(self.velocity))};
    } else if (mood >= 4 && is_within(2 * std::int64_t{kHeavyStrike.range})) {
        input = run_toward(toward + (mood % 2 == 0 ? degrees(100) : degrees(-100)), self, floor);
    } else if (!is_within(kLightStrike.range * 3 / 4) || !floor.is_safe(self.position)) {
        input = run_toward(toward, self, floor);
    }
    if (mood == 0 && is_within(kHeavyStrike.range)) input.keys |= HeavyKey;
    if ((mood == 1 || mood == 2) && is_within(kLightStrike.range)) input.keys |= LightKey;
    input.number = seen;
    return input;
}

}  // namespace quake
