// All that a player does that no other player has a part in, and so all that a client can predict.
#pragma once

#include "rules/floor.h"

namespace quake {

enum Key : std::uint8_t { Forward = 1, Back = 2, Left = 4, Right = 8, Jump = 16, LightKey = 32, HeavyKey = 64 };
constexpr std::uint8_t kWalkingKeys = Forward | Back | Left | Right;
constexpr std::uint8_t kAllKeys = kWalkingKeys | Jump | LightKey | HeavyKey;

/// One tick of a player's controls.
struct Input {
    /// The tick at which the player saw the others. So it also says how far to rewind them.
    Tick number = 0;
    std::uint8_t keys = 0;
    Angle yaw = 0;
    std::int16_t pitch = 0;
};

enum class Strike : std::uint8_t { None, Light, Heavy };

struct StrikeRule {
    std::int32_t range;                    ///< From middle to middle.
    std::int32_t half_angle;               ///< Of its cone.
    std::uint8_t lands_at, ends_at, stun;  ///< Ticks.
    std::uint8_t damage;
    std::int32_t push, lift;
};

constexpr StrikeRule kLightStrike{.range = 1600,
                                  .half_angle = degrees(65),
                                  .lands_at = 3,
                                  .ends_at = 12,
                                  .stun = 6,
                                  .damage = 7,
                                  .push = 130,
                                  .lift = 110};
constexpr StrikeRule kHeavyStrike{.range = 3200,
                                  .half_angle = degrees(50),
                                  .lands_at = 12,
                                  .ends_at = 30,
                                  .stun = 16,
                                  .damage = 18,
                                  .push = 300,
                                  .lift = 240};
constexpr const StrikeRule& rule_of(Strike strike) { return strike == Strike::Heavy ? kHeavyStrike : kLightStrike; }

constexpr std::int32_t kRunSpeed = 7000 / kTicksPerSecond;
constexpr std::int32_t kSteepestAim = degrees(35);
constexpr std::uint8_t kFullHealth = 100;

struct Body {
    Vec position;  ///< Of its feet.
    Vec velocity;
    Angle yaw = 0;
    std::uint8_t health = 0;  ///< At 0, it is out of the round.
    Strike strike = Strike::None;
    std::uint8_t strike_age = 0;
    std::uint8_t stun = 0;     ///< Ticks until it can be steered again.
    std::uint8_t touches = 0;  ///< Counts hits and teleports, which no client can foresee. It wraps.

    bool operator==(const Body&) const = default;

    [[nodiscard]] bool is_standing(const Floor& floor, Tick tick) const;
    [[nodiscard]] bool is_landing_a_strike() const {
        return strike != Strike::None && strike_age == rule_of(strike).lands_at;
    }
    void step(const Input& input, const Floor& floor, Tick tick);
};

/// Whether a strike that is aimed by `input` reaches something at `offset` from the attacker.
bool reaches(Strike strike, const Input& input, Vec offset);

}  // namespace quake
