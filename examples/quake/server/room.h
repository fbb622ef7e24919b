#pragma once

#include "server/input_queue.h"
#include "server/link.h"

namespace quake {

/// How long a body waits for a player whose connection broke.
constexpr Tick kSeatKeptFor = 15 * kTicksPerSecond;

/// A match, and who sits in it. Times are seconds on the host's clock.
class Room {
public:
    Room(std::string name, std::uint32_t seed) : name_(std::move(name)), match_(seed) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Match& match() const { return match_; }
    /// Those of the latest tick.
    [[nodiscard]] const Orders& orders() const { return orders_; }
    /// With those who may yet return.
    [[nodiscard]] std::size_t people() const;
    [[nodiscard]] std::optional<Seat> seat_of(std::uint64_t token) const;
    [[nodiscard]] Link* link_of(Seat seat) const { return members_[seat].link; }

    /// Needs fewer people than seats.
    Seat admit(Link& link, std::string name, std::uint64_t token);
    void readmit(Link& link, Seat seat);
    void part(Seat seat, bool may_return);
    /// Returns what is wrong with it, if anything.
    std::optional<Reason> hear(Seat seat, const Input& input, double now);
    /// Between fights, it seats bots until there are `bots` of them or no seat is left.
    void tick(double now, std::uint32_t bots);

private:
    struct Member {
        enum class Kind : std::uint8_t { Nobody, Bot, Person };

        Kind kind = Kind::Nobody;
        Order::Move move = Order::Move::Stay;  ///< In the next tick.
        std::string name{};
        std::uint64_t token = 0;
        Link* link = nullptr;
        Tick parted_at = 0;
        InputQueue inputs{};
        Tick heard = 0;
        double heard_at = 0;
    };

    void seat_member(Seat seat, Member member);
    void seat_bots(std::uint32_t bots);
    [[nodiscard]] std::optional<Input> next_input(Seat seat);
    [[nodiscard]] Roster roster() const;
    void broadcast(double now);

    std::string name_;
    Match match_;
    Orders orders_{};
    std::array<Member, kSeats> members_{};
    bool roster_changed_ = false;
    std::vector<Event> recent_;
};

}  // namespace quake
