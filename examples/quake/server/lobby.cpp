#include "server/lobby.h"

namespace quake {
namespace {

bool spend(std::uint32_t& allowance) {
    if (allowance == 0) return false;
    --allowance;
    return true;
}

/// ASCII alone. The page folds the rest of Unicode, for which a browser has the tables.
std::string lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return text;
}

}  // namespace

void Lobby::received(Link& link, ByteView message) {
    if (const std::optional<Reason> fault = handle(link, message)) drop(link, *fault);
}

void Lobby::pinged(Link& link) {
    if (!spend(guests_.at(&link).allowance)) drop(link, kFlooding);
}

void Lobby::closed(Link& link, std::optional<Reason> farewell) {
    forget(link, !farewell || farewell->code == kGoingAway || farewell->code >= kMayReturn);
}

std::optional<Reason> Lobby::handle(Link& link, ByteView message) {
    Guest& guest = guests_.at(&link);
    if (!spend(guest.allowance)) return kFlooding;
    if (message.size() > kLongestClientMessage) return kOversized;
    if (guest.room == nullptr && !message.empty() && message[0] != kProtocolVersion) return kWrongVersion;
    std::optional<ClientMessage> decoded = decode_from_client(message);
    if (!decoded || std::holds_alternative<Hello>(*decoded) != (guest.room == nullptr)) return kMalformed;
    guest.silent_for = 0;
    if (guest.room == nullptr) return greet(link, std::get<Hello>(std::move(*decoded)));
    return guest.room->hear(guest.seat, std::get<Input>(*decoded), options_.clock());
}

std::optional<Reason> Lobby::greet(Link& link, Hello hello) {
    if (!is_name(hello.name)) return kBadName;
    if (!is_name(hello.match)) return kBadMatchName;
    const std::string match = lower_case(std::move(hello.match));
    Guest& guest = guests_.at(&link);
    std::size_t people = 0;
    for (Room& room : rooms_) {
        people += room.people();
        const std::optional<Seat> seat = room.seat_of(hello.token);
        if (!seat || room.name() != match) continue;
        // Its old connection may have broken without our hearing of it.
        if (Link* old = room.link_of(*seat)) {
            forget(*old, true);
            old->close(kSuperseded);
        }
        room.readmit(link, *seat);
        guest.room = &room;
        guest.seat = *seat;
        return std::nullopt;
    }
    if (people >= std::size_t{options_.matches} * kSeats) return kServerFull;
    guest.room = room_for(match);
    if (guest.room == nullptr) return kMatchFull;
    guest.seat = guest.room->admit(link, std::move(hello.name), (std::uint64_t{entropy_()} << 32U) | entropy_() | 1U);
    return std::nullopt;
}

Room* Lobby::room_for(const std::string& name) {
    for (Room& room : rooms_) {
        if (room.name() != name) continue;
        if (room.people() < kSeats) return &room;
        if (!name.empty()) return nullptr;
    }
    return &rooms_.emplace_back(name, options_.seed.value_or(entropy_()));
}

void Lobby::drop(Link& link, Reason reason) {
    if (options_.log) options_.log("dropped a client: " + std::string(reason.text));
    forget(link, reason.code >= kMayReturn);
    link.close(reason);
}

void Lobby::forget(Link& link, bool may_return) {
    const Guest guest = guests_.extract(&link).mapped();
    if (guest.room != nullptr) guest.room->part(guest.seat, may_return);
}

void Lobby::tick() {
    for (auto next = guests_.begin(); next != guests_.end();) {
        auto& [link, guest] = *next++;
        guest.allowance = std::min(guest.allowance + kAllowancePerTick, kLongestBurst);
        if (link->backlog() > kLongestBacklog) {
            drop(*link, kSlow);
        } else if (++guest.silent_for > kLongestSilence) {
            drop(*link, kSilent);
        }
    }
    rooms_.remove_if([](const Room& room) { return room.people() == 0; });
    const double now = options_.clock();
    std::uint32_t places_for_bots = options_.matches;
    for (Room& room : rooms_) room.tick(now, room.name().empty() || spend(places_for_bots) ? options_.bots : 0);
}

}  // namespace quake
