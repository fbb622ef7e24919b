#include "rules/match.h"

#include <algorithm>

namespace quake {
namespace {

constexpr std::int32_t kAbyss = -20000;
/// A body waits for a late input, which spares its client a correction. In the air or in mid-blow it waits only this
/// many ticks, and where its tile has gone not at all.
constexpr std::uint8_t kMaxWaits = 3;
constexpr std::int32_t kGoldenAngle = 25033;
constexpr std::int32_t kNearestStart = 6000, kStartSpacing = 1200;

struct Hit {
    Strike strike = Strike::None;
    Angle yaw = 0;
    std::uint32_t damage = 0;
};

void suffer(Body& body, const Hit& hit) {
    const StrikeRule& rule = rule_of(hit.strike);
    body.velocity = along(facing(hit.yaw), rule.push) + Vec{0, rule.lift, 0};
    body.stun = rule.stun;
    body.strike = Strike::None;
    body.strike_age = 0;
    ++body.touches;
}

}  // namespace

bool apply(const Event& event, Floor& floor) {
    if (event.kind == Event::Kind::NewFloor) floor = {};
    if (event.kind == Event::Kind::Quake) floor.quake(event.tick, event.seed);
    return event.kind == Event::Kind::NewFloor || event.kind == Event::Kind::Quake;
}

void Match::step(const Orders& orders) {
    ++tick_;
    events_.clear();
    for (Seat seat = 0; seat < kSeats; ++seat) {
        change_seat(seat, orders[seat].move);
        Player& player = players_[seat];
        move(player, orders[seat].input);
        player.places[tick_ % player.places.size()] = player.body.position;
        if (player.body.position.y < kAbyss) knock_out(seat, true);
    }
    if (phase_ == Phase::Fight) judge_strikes();
    advance_phase();
}

void Match::announce(Event::Kind kind, Seat seat, bool suppress) {
    const Body body = seat == kNobody ? Body{} : players_[seat].body;
    ++last_id_;
    events_.push_back({.kind = kind,
                       .id = last_id_,
                       .tick = tick_,
                       .seed = mix(seed_, last_id_),
                       .seat = seat,
                       .position = body.position,
                       .yaw = body.yaw,
                       .suppress = suppress});
    if (apply(events_.back(), floor_)) floor_digest_ = floor_.digest();
}

void Match::change_seat(Seat seat, Order::Move move) {
    if (move == Order::Move::Stay) return;
    if (move == Order::Move::Return) {
        // Its client must take up the body's place and facing, but the others never saw it go.
        if (players_[seat].body.health > 0) announce(Event::Kind::Arrival, seat, true);
        return;
    }
    Player& player = players_[seat];
    const Body before = player.body;
    knock_out(seat);
    if (winner_ == seat) winner_ = kNobody;
    player = {};
    player.seated = move == Order::Move::Join;
    if (!player.seated || phase_ != Phase::Fight || before.health == 0 || before.position.y < 0) return;
    // A fight gains no life by a newcomer, so to leave and join again is no cure.
    spawn(seat);
    player.body.health = before.health;
}

void Match::spawn(Seat seat) {
    const auto bearing = static_cast<Angle>(seat * kGoldenAngle);
    Tile tile = tile_at(along(facing(bearing), -kNearestStart - (seat * kStartSpacing))).value_or(0);
    for (Tile tried = 0; tried < kTiles && !floor_.is_safe(middle_of(tile)); ++tried) tile = (tile + 1) % kTiles;

    Player& player = players_[seat];
    player.body = {.position = middle_of(tile),
                   .velocity = {},
                   .yaw = bearing,
                   .health = kFullHealth,
                   .touches = static_cast<std::uint8_t>(player.body.touches + 1)};
    player.places.fill(player.body.position);
    announce(Event::Kind::Arrival, seat);
}

void Match::knock_out(Seat seat, bool unseen) {
    if (players_[seat].body.health == 0) return;
    players_[seat].body.health = 0;
    announce(Event::Kind::Departure, seat, unseen);
}

void Match::move(Player& player, const std::optional<Input>& input) {
    Body& body = player.body;
    const bool standing = body.is_standing(floor_, tick_);
    const bool winding_up = body.strike != Strike::None && body.strike_age <= rule_of(body.strike).lands_at;
    const bool at_ease = body.health == 0 || (standing && body.stun == 0 && !winding_up);
    if (at_ease) player.waits = 0;
    player.waited = false;

    if (input && input->number > player.last.number) {
        player.last = *input;
    } else if (at_ease || (player.waits < kMaxWaits && (standing || body.position.y > 0))) {
        ++player.waits;
        player.waited = true;
        return;
    } else {
        ++player.last.number;
        player.last.keys &= kWalkingKeys;
    }
    body.step(player.last, floor_, tick_);
}

void Match::judge_strikes() {
    // All are judged before any is suffered, so that no seat has the first blow.
    std::array<Hit, kSeats> hits{};
    for (const Player& attacker : players_) {
        // A body that waited has not come to its blow again.
        if (attacker.body.health == 0 || attacker.waited || !attacker.body.is_landing_a_strike()) continue;
        const Tick seen = std::clamp(attacker.last.number, tick_ - std::min(tick_, kMaxRewind), tick_);
        for (Seat seat = 0; seat < kSeats; ++seat) {
            const Player& victim = players_[seat];
            if (&victim == &attacker || victim.body.health == 0 ||
                !reaches(attacker.body.strike, attacker.last, victim.place_at(seen) - attacker.body.position))
                continue;
            Hit& hit = hits[seat];
            hit.damage += rule_of(attacker.body.strike).damage;
            if (attacker.body.strike < hit.strike) continue;
            hit.strike = attacker.body.strike;
            hit.yaw = attacker.last.yaw;
        }
    }
    for (Seat seat = 0; seat < kSeats; ++seat) {
        const Hit& hit = hits[seat];
        if (hit.strike == Strike::None) continue;
        Body& body = players_[seat].body;
        announce(hit.strike == Strike::Heavy ? Event::Kind::HeavyHit : Event::Kind::LightHit, seat);
        events_.back().yaw = hit.yaw;
        suffer(body, hit);
        if (hit.damage >= body.health) {
            knock_out(seat);
        } else {
            body.health = static_cast<std::uint8_t>(body.health - hit.damage);
        }
    }
}

void Match::advance_phase() {
    const auto is_alive = [](const Player& player) { return player.body.health > 0; };
    const Tick age = tick_ - phase_began_;
    if (phase_ == Phase::Over) {
        if (age < kCelebration) return;
        for (Seat seat = 0; seat < kSeats; ++seat) knock_out(seat);
        announce(Event::Kind::NewFloor);
        begin(Phase::Waiting);
    }
    if (phase_ == Phase::Fight) {
        if (std::ranges::count_if(players_, is_alive) < 2) {
            const auto survivor = static_cast<Seat>(std::ranges::find_if(players_, is_alive) - players_.begin());
            winner_ = survivor < kSeats ? survivor : kNobody;
            begin(Phase::Over);
        } else if (age % kQuakeEvery == kTicksPerSecond) {
            announce(Event::Kind::Quake);
        }
        return;
    }

    for (Seat seat = 0; seat < kSeats; ++seat) {
        if (players_[seat].seated && !is_alive(players_[seat])) spawn(seat);
    }
    const Phase due = std::ranges::count_if(players_, is_alive) < 2 ? Phase::Waiting : Phase::Countdown;
    if (phase_ != due) {
        begin(due);
    } else if (phase_ == Phase::Countdown && age >= kCountdown) {
        begin(Phase::Fight);
    }
}

void Match::begin(Phase phase) {
    phase_ = phase;
    phase_began_ = tick_;
}

std::uint32_t Match::digest() const {
    std::uint32_t digest = floor_digest_;
    const auto add = [&digest](auto... values) { ((digest = mix(digest, static_cast<std::uint32_t>(values))), ...); };
    add(tick_, phase_, phase_began_, winner_, last_id_);
    for (const Player& player : players_) {
        const auto& [position, velocity, yaw, health, strike, strike_age, stun, touches] = player.body;
        add(position.x, position.y, position.z, velocity.x, velocity.y, velocity.z);
        add(player.seated, player.last.number, player.waits, yaw, health, strike, strike_age, stun, touches);
    }
    return digest;
}

}  // namespace quake
