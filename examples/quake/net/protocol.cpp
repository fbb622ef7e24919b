#include "net/protocol.h"

#include <algorithm>
#include <bit>

#include "net/wire.h"

namespace quake {

// These are found by their arguments' namespace.
// NOLINTBEGIN(misc-use-internal-linkage)

void fields(auto& wire, Vec& vec) {
    constexpr std::int32_t kFarthest = 1 << 20;  // Far past the floor, and far short of overflow.
    wire(vec.x, vec.y, vec.z);
    wire.require(std::min({vec.x, vec.y, vec.z}) > -kFarthest && std::max({vec.x, vec.y, vec.z}) < kFarthest);
}

void fields(auto& wire, Body& body) {
    wire(body.position, body.velocity, body.yaw, body.health);
    wire.at_most(body.strike, Strike::Heavy);
    wire(body.strike_age, body.stun, body.touches);
}

void fields(auto& wire, Event& event) {
    wire.at_most(event.kind, Event::Kind::HeavyHit);
    wire(event.id, event.tick, event.seed, event.seat, event.position, event.yaw, event.suppress);
}

void fields(auto& wire, Glimpse& glimpse) {
    wire.at_most(glimpse.seat, Seat{kSeats - 1});
    wire(glimpse.x, glimpse.y, glimpse.z, glimpse.yaw, glimpse.health);
    wire.at_most(glimpse.strike, Strike::Heavy);
    wire(glimpse.strike_age, glimpse.stun);
}

void fields(auto& wire, Floor& floor) { wire(floor.gone.bits, floor.doomed.bits, floor.drops_at); }

void fields(auto& wire, Hello& hello) { wire(hello.token, hello.match, hello.name); }

void fields(auto& wire, Welcome& welcome) {
    wire.at_most(welcome.seat, Seat{kSeats - 1});
    wire(welcome.token, welcome.tick, welcome.floor, welcome.recent);
}

void fields(auto& wire, Roster& roster) { wire(roster.names, roster.is_bot); }

void fields(auto& wire, Snapshot& snapshot) {
    wire(snapshot.tick);
    wire.at_most(snapshot.phase, Phase::Over);
    wire(snapshot.phase_began, snapshot.winner, snapshot.floor_digest, snapshot.heard, snapshot.held_ms);
    wire(snapshot.applied, snapshot.own, snapshot.others, snapshot.events);
}

// NOLINTEND(misc-use-internal-linkage)

namespace {

template <class Message>
Bytes write(const Message& message) {
    Writer wire;
    wire.bytes.reserve(512);
    wire(kProtocolVersion, static_cast<std::uint8_t>(message.index()));
    std::visit([&wire](const auto& content) { wire(content); }, message);
    return std::move(wire.bytes);
}

template <class... Kinds>
std::optional<std::variant<Kinds...>> read(ByteView bytes, std::type_identity<std::variant<Kinds...>> /*of*/) {
    Reader wire(bytes);
    std::uint8_t version = 0;
    std::uint8_t kind = 0;
    wire(version, kind);
    std::optional<std::variant<Kinds...>> message;
    std::uint8_t candidate = 0;
    ((kind == candidate++ ? wire(std::get<Kinds>(message.emplace(Kinds{}))) : void()), ...);
    if (version != kProtocolVersion || !wire.is_sound() || !wire.is_done()) return std::nullopt;
    return message;
}

/// Takes one off the front. Ill-formed UTF-8 gives 0.
char32_t take_code_point(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 1 || length > std::min<std::size_t>(text.size(), 4)) return 0;
    char32_t point = lead & (0x7fU >> length);
    for (std::size_t place = 1; place < length; ++place) {
        const auto next = static_cast<std::uint8_t>(text[place]);
        if (std::countl_one(next) != 1) return 0;
        point = (point << 6U) | (next & 0x3fU);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
    constexpr std::array<char32_t, 5> kMinCodePoint{0, 0, 0x80, 0x800, 0x10000};
    return point >= kMinCodePoint[length] && point <= 0x10ffff ? point : 0;
}

}  // namespace

Glimpse Glimpse::of(Seat seat, const Body& body) {
    const auto steps = [](std::int32_t length) { return static_cast<std::int16_t>(length / kStep); };
    return {.seat = seat,
            .x = steps(body.position.x),
            .y = steps(body.position.y),
            .z = steps(body.position.z),
            .yaw = static_cast<std::uint8_t>(body.yaw / 256),
            .health = body.health,
            .strike = body.strike,
            .strike_age = body.strike_age,
            .stun = body.stun};
}

Body Glimpse::body() const {
    return {.position = {x * kStep, y * kStep, z * kStep},
            .velocity = {},
            .yaw = static_cast<Angle>(yaw * 256),
            .health = health,
            .strike = strike,
            .strike_age = strike_age,
            .stun = stun};
}

Bytes encode(const ClientMessage& message) { return write(message); }
Bytes encode(const ServerMessage& message) { return write(message); }

std::optional<ClientMessage> decode_from_client(ByteView bytes) {
    return read(bytes, std::type_identity<ClientMessage>());
}
std::optional<ServerMessage> decode_from_server(ByteView bytes) {
    return read(bytes, std::type_identity<ServerMessage>());
}

bool is_name(std::string_view text) {
    // Controls, line breaks and changes of direction, and surrogates.
    constexpr std::array<std::pair<char32_t, char32_t>, 5> kRefused{
        {{0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}, {0xd800, 0xdfff}}};
    for (std::size_t count = 0; !text.empty(); ++count) {
        const char32_t point = take_code_point(text);
        const auto holds_it = [point](auto range) { return range.first <= point && point <= range.second; };
        if (count == kLongestName || std::ranges::any_of(kRefused, holds_it)) return false;
    }
    return true;
}

}  // namespace quake
