#include "rules/body.h"

#include <algorithm>

namespace quake {
namespace {

constexpr std::int32_t kGravity = 27, kFastestFall = 1000;
/// It carries a runner 5 metres, over one missing tile but not two.
constexpr std::int32_t kJumpSpeed = 300;
constexpr std::int32_t kHeight = 1800, kFootReach = 250;
/// Each tick takes this fraction off the difference between a body's velocity and the one it wants.
constexpr std::int32_t kGroundInertia = 3, kAirInertia = 12;

bool is_over_floor(Vec point, const Floor& floor, Tick tick) {
    for (const std::int32_t x : {-kFootReach, kFootReach}) {
        for (const std::int32_t z : {-kFootReach, kFootReach}) {
            if (floor.holds(point + Vec{x, 0, z}, tick)) return true;
        }
    }
    return false;
}

Vec wanted_velocity(const Input& input, std::int32_t speed) {
    const auto axis = [&](Key positive, Key negative) {
        return static_cast<int>((input.keys & positive) != 0) - static_cast<int>((input.keys & negative) != 0);
    };
    const std::int32_t ahead = axis(Forward, Back);
    const std::int32_t leftward = axis(Left, Right);
    if (ahead != 0 && leftward != 0) speed = scaled(speed, sine(kTurn / 8));
    return along(facing(input.yaw), speed * ahead) + along(facing(input.yaw + (kTurn / 4)), speed * leftward);
}

/// Rounds away from zero, so that it arrives.
std::int32_t approach(std::int32_t from, std::int32_t to, std::int32_t inertia) {
    return from + ((to - from + (to > from ? inertia - 1 : 1 - inertia)) / inertia);
}

void advance_strike(Body& body, std::uint8_t keys) {
    if (body.strike != Strike::None && ++body.strike_age < rule_of(body.strike).ends_at) return;
    body.strike_age = 0;
    body.strike = Strike::None;
    if ((keys & LightKey) != 0) body.strike = Strike::Light;
    if ((keys & HeavyKey) != 0) body.strike = Strike::Heavy;
}

void steer(Body& body, const Input& input, bool standing) {
    advance_strike(body, input.keys);
    const Vec wanted = wanted_velocity(input, body.strike == Strike::Heavy ? kRunSpeed / 2 : kRunSpeed);
    const std::int32_t inertia = standing ? kGroundInertia : kAirInertia;
    body.velocity.x = approach(body.velocity.x, wanted.x, inertia);
    body.velocity.z = approach(body.velocity.z, wanted.z, inertia);
    if (standing && (input.keys & Jump) != 0) body.velocity.y = kJumpSpeed;
}

}  // namespace

bool Body::is_standing(const Floor& floor, Tick tick) const {
    return position.y == 0 && velocity.y == 0 && is_over_floor(position, floor, tick);
}

void Body::step(const Input& input, const Floor& floor, Tick tick) {
    if (health == 0) return;
    yaw = input.yaw;
    if (stun > 0) {
        --stun;
    } else {
        steer(*this, input, is_standing(floor, tick));
    }

    velocity.y = std::max(velocity.y - kGravity, -kFastestFall);
    Vec next = position + velocity;
    if (next.y <= 0 && is_over_floor(next, floor, tick)) {
        if (position.y >= 0) {
            next.y = velocity.y = 0;
        } else if (next.y > -kTileThickness - kHeight) {
            next = {position.x, next.y, position.z};
            velocity.x = velocity.z = 0;
        }
    }
    position = next;
}

bool reaches(Strike strike, const Input& input, Vec offset) {
    const StrikeRule& rule = rule_of(strike);
    const std::int64_t square = dot(offset, offset);
    if (square > std::int64_t{rule.range} * rule.range) return false;
    const Vec aim = facing(input.yaw, std::clamp<std::int32_t>(input.pitch, -kSteepestAim, kSteepestAim));
    const std::int64_t ahead = dot(aim, offset);
    const std::int64_t edge = cosine(rule.half_angle);
    return ahead >= 0 && ahead * ahead >= square * edge * edge;
}

}  // namespace quake
