#pragma once

#include <span>

#include "rules/body.h"

namespace quake {

using Seat = std::uint8_t;
constexpr Seat kSeats = 36;
constexpr Seat kNobody = 255;

constexpr Tick kMaxRewind = 12;
constexpr Tick kCountdown = 3 * kTicksPerSecond;
constexpr Tick kCelebration = 5 * kTicksPerSecond;

enum class Phase : std::uint8_t { Waiting, Countdown, Fight, Over };

/// All that a client needs to show something as every other does.
struct Event {
    enum class Kind : std::uint8_t { NewFloor, Quake, Arrival, Departure, LightHit, HeavyHit };

    Kind kind = Kind::NewFloor;
    std::uint32_t id = 0;
    Tick tick = 0;
    std::uint32_t seed = 0;
    Seat seat = kNobody;
    Vec position{};
    Angle yaw = 0;
    bool suppress = false;  ///< It happened, but is to show no effect.
};

/// Carries out the events that change a floor, and says whether this was one.
bool apply(const Event& event, Floor& floor);

/// What happens to a seat in one tick.
struct Order {
    /// To join a seat is to turn out whoever had it, and in a fight to have the health that they had.
    /// To return is to take up the same body.
    enum class Move : std::uint8_t { Stay, Join, Return, Leave };

    Move move = Move::Stay;
    std::optional<Input> input{};
};
using Orders = std::array<Order, kSeats>;

struct Player {
    bool seated = false;
    Body body;
    std::uint8_t waits = 0;                  ///< For late inputs, since it last stood at ease.
    bool waited = false;                     ///< In the latest tick.
    Input last;                              ///< The latest that was carried out, or guessed.
    std::array<Vec, kMaxRewind + 1> places;  ///< Where it was at each recent tick, modulo their number.

    [[nodiscard]] Vec place_at(Tick tick) const { return places[tick % places.size()]; }
};

/// Round after round. The seed and the orders decide all of it.
class Match {
public:
    explicit Match(std::uint32_t seed) : seed_(seed), last_id_(mix(seed, 0) / 2) {}

    void step(const Orders& orders);

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] Tick phase_began() const { return phase_began_; }
    /// Of the round that is over, unless the last fell together or the winner has left.
    [[nodiscard]] Seat winner() const { return winner_; }
    [[nodiscard]] const Floor& floor() const { return floor_; }
    [[nodiscard]] std::uint32_t floor_digest() const { return floor_digest_; }
    [[nodiscard]] const Player& player(Seat seat) const { return players_[seat]; }
    /// Those of the latest step.
    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::uint32_t digest() const;

private:
    void announce(Event::Kind kind, Seat seat = kNobody, bool suppress = false);
    void change_seat(Seat seat, Order::Move move);
    void spawn(Seat seat);
    void knock_out(Seat seat, bool unseen = false);
    void move(Player& player, const std::optional<Input>& input);
    void judge_strikes();
    void advance_phase();
    void begin(Phase phase);

    std::uint32_t seed_;
    std::uint32_t last_id_;  ///< It starts at random, so that a client that changes match meets no id twice.
    Tick tick_ = 0, phase_began_ = 0;
    Phase phase_ = Phase::Waiting;
    Seat winner_ = kNobody;
    Floor floor_;
    std::uint32_t floor_digest_ = floor_.digest();
    std::array<Player, kSeats> players_{};
    std::vector<Event> events_;
};

}  // namespace quake
