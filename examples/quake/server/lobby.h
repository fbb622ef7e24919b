#pragma once

#include <functional>
#include <list>
#include <random>
#include <unordered_map>

#include "server/room.h"

namespace quake {

constexpr Tick kLongestSilence = 10 * kTicksPerSecond;
/// About five seconds of snapshots.
constexpr std::size_t kLongestBacklog = 64 * std::size_t{1024};
/// Messages that a client may send at once, and then each tick. An honest one sends one a tick, and after a
/// stall all that were held up.
constexpr std::uint32_t kLongestBurst = kLongestSilence + 60, kAllowancePerTick = 2;

struct LobbyOptions {
    /// The server admits enough people to fill this many, however they spread themselves. Bots are most of what a
    /// small match costs, so only this many private ones have any.
    std::uint32_t matches = 16;
    std::uint32_t bots = kSeats - 1;
    std::optional<std::uint32_t> seed{};  ///< Of every match. Default: random.
    std::function<double()> clock{};      ///< Seconds.
    std::function<void(std::string_view line)> log{};
};

/// Finds each client a room, and drops those that break the protocol. It knows no socket.
class Lobby final : public Peers {
public:
    explicit Lobby(LobbyOptions options) : options_(std::move(options)) {}

    void opened(Link& link) override { guests_[&link] = {}; }
    void received(Link& link, ByteView message) override;
    void pinged(Link& link) override;
    void closed(Link& link, std::optional<Reason> farewell) override;

    /// Steps every match.
    void tick();
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

private:
    struct Guest {
        Room* room = nullptr;
        Seat seat = kNobody;
        Tick silent_for = 0;
        std::uint32_t allowance = kLongestBurst;
    };

    std::optional<Reason> handle(Link& link, ByteView message);
    std::optional<Reason> greet(Link& link, Hello hello);
    /// Opens one if need be. Null if it is private and full.
    Room* room_for(const std::string& name);
    void drop(Link& link, Reason reason);
    void forget(Link& link, bool may_return);

    LobbyOptions options_;
    std::random_device entropy_;
    std::list<Room> rooms_;
    std::unordered_map<Link*, Guest> guests_;
};

}  // namespace quake
