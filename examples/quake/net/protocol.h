// Each WebSocket message is the protocol's version, a byte for its kind, and its fields in order, little-endian.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "rules/match.h"

namespace quake {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

constexpr std::uint8_t kProtocolVersion = 2;
constexpr std::size_t kLongestName = 24;  ///< In code points.
constexpr std::size_t kLongestClientMessage = 256;
/// How far past the latest snapshot a client may play on.
constexpr Tick kMaxLead = 8;

/// A client's first message. All the rest are inputs.
struct Hello {
    std::uint64_t token = 0;  ///< From an earlier welcome to this match, to have the same body back.
    std::string match{};      ///< Empty for any public one. Case is ignored.
    std::string name{};
};

struct Welcome {
    Seat seat = 0;
    std::uint64_t token = 0;  ///< A random secret, which only this player is told.
    Tick tick = 0;
    Floor floor;                ///< As of `tick`.
    std::vector<Event> recent;  ///< Those whose effects may still be showing.
};

/// By seat, and empty where nobody sits.
struct Roster {
    std::array<std::string, kSeats> names;
    std::array<bool, kSeats> is_bot{};  ///< A name cannot tell, since a person may take any.
};

/// Another player who is in the round, in 12 bytes.
struct Glimpse {
    static constexpr std::int32_t kStep = 8;  ///< Millimetres.

    Seat seat = 0;
    std::int16_t x = 0, y = 0, z = 0;
    std::uint8_t yaw = 0, health = 0;
    Strike strike = Strike::None;
    std::uint8_t strike_age = 0, stun = 0;

    static Glimpse of(Seat seat, const Body& body);
    [[nodiscard]] Body body() const;
};

/// One goes to each client every tick. It is whole, since a difference from the last would save little.
struct Snapshot {
    Tick tick = 0;
    Phase phase = Phase::Waiting;
    Tick phase_began = 0;
    Seat winner = kNobody;
    std::uint32_t floor_digest = 0;
    Tick heard = 0;            ///< The number of the latest input to arrive,
    std::uint8_t held_ms = 0;  ///< and how long before this snapshot it did.
    Tick applied = 0;          ///< The number of the latest input that `own` has in it.
    Body own;
    std::vector<Glimpse> others;
    std::vector<Event> events;
};

using ClientMessage = std::variant<Hello, Input>;
using ServerMessage = std::variant<Welcome, Roster, Snapshot>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);
/// Absent unless the bytes are exactly one message of this version, with every field in range.
std::optional<ClientMessage> decode_from_client(ByteView bytes);
std::optional<ServerMessage> decode_from_server(ByteView bytes);

/// Whether it is UTF-8, short enough, and has nothing that could break or reorder a line of text.
bool is_name(std::string_view text);

}  // namespace quake
