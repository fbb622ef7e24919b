#pragma once

#include <string_view>

#include "net/protocol.h"

namespace quake {

/// Why a connection is closed: a WebSocket close code, and words for the player.
struct Reason {
    std::uint16_t code = 0;
    std::string_view text;
};

/// From this code up, the fault may be the network's: the seat is kept for a while, and the client may come back.
constexpr std::uint16_t kMayReturn = 4100;
/// What a browser says as it unloads a page. That may be a reload, so the seat is kept for this too.
constexpr std::uint16_t kGoingAway = 1001;

constexpr Reason kMalformed{4000, "malformed message"};
constexpr Reason kWrongVersion{4001, "the server speaks another version of the protocol; reload the page"};
constexpr Reason kOversized{4002, "oversized message"};
constexpr Reason kFlooding{4003, "too many messages"};
constexpr Reason kReplayed{4004, "an input's number did not rise"};
constexpr Reason kFromTheFuture{4005, "an input's number is ahead of the match"};
constexpr Reason kBadName{4006, "your name must be at most 24 printable characters"};
constexpr Reason kServerFull{4007, "the server is full"};
constexpr Reason kSuperseded{4008, "this player has connected from elsewhere"};
constexpr Reason kBadMatchName{4009, "the match's name must be at most 24 printable characters"};
constexpr Reason kMatchFull{4010, "that match is full"};
constexpr Reason kSilent{4100, "silent for too long"};
constexpr Reason kSlow{4101, "not keeping up with the match"};

/// One end of a connection. It never calls its `Peers` from within one of these.
class Link {
public:
    virtual ~Link() = default;
    virtual void send(Bytes message) = 0;
    /// Bytes that have been sent and have not yet left.
    [[nodiscard]] virtual std::size_t backlog() const = 0;
    /// Nothing more is heard of it, and it must not be used again.
    virtual void close(Reason reason) = 0;
};

/// Hears of links. Each is valid from `opened` until `closed`.
class Peers {
public:
    virtual ~Peers() = default;
    virtual void opened(Link& link) = 0;
    /// A message past the limit is cut to one byte more than it. Text comes as an empty message.
    virtual void received(Link& link, ByteView message) = 0;
    virtual void pinged(Link& /*link*/) {}
    /// `farewell` is the other end's reason, or absent if the connection broke.
    virtual void closed(Link& link, std::optional<Reason> farewell) = 0;
};

}  // namespace quake
