#include "server/room.h"

#include "rules/bot.h"

namespace quake {
namespace {

/// A teleport's effect lasts this long.
constexpr Tick kRecentFor = 5 * kTicksPerSecond / 2;

}  // namespace

std::size_t Room::people() const { return std::ranges::count(members_, Member::Kind::Person, &Member::kind); }

std::optional<Seat> Room::seat_of(std::uint64_t token) const {
    const auto seat = static_cast<Seat>(std::ranges::find(members_, token, &Member::token) - members_.begin());
    return token != 0 && seat < kSeats ? std::optional(seat) : std::nullopt;
}

void Room::seat_member(Seat seat, Member member) {
    member.move = member.kind == Member::Kind::Nobody ? Order::Move::Leave : Order::Move::Join;
    members_[seat] = std::move(member);
    roster_changed_ = true;
}

Seat Room::admit(Link& link, std::string name, std::uint64_t token) {
    // In a fight, the healthiest bot's seat, which lets one play at once. Otherwise an empty one, and then any bot's.
    const auto preference = [this](Seat seat) {
        if (members_[seat].kind == Member::Kind::Person) return 0;
        if (members_[seat].kind == Member::Kind::Nobody) return 2;
        const int health = match_.phase() == Phase::Fight ? match_.player(seat).body.health : 0;
        return health > 0 ? 2 + health : 1;
    };
    Seat seat = 0;
    for (Seat other = 1; other < kSeats; ++other) {
        if (preference(other) > preference(seat)) seat = other;
    }
    if (name.empty()) name = "Player " + std::to_string(seat + 1);
    seat_member(seat, {.kind = Member::Kind::Person, .name = std::move(name), .token = token, .link = &link});
    return seat;
}

void Room::readmit(Link& link, Seat seat) {
    Member& member = members_[seat];
    member.link = &link;
    member.inputs = {};
    member.heard = 0;
    if (member.move == Order::Move::Stay) member.move = Order::Move::Return;
}

void Room::part(Seat seat, bool may_return) {
    members_[seat].link = nullptr;
    members_[seat].parted_at = match_.tick();
    if (!may_return) seat_member(seat, {});
}

std::optional<Reason> Room::hear(Seat seat, const Input& input, double now) {
    Member& member = members_[seat];
    if (input.number <= member.heard) return kReplayed;
    if (input.number > match_.tick() + kMaxLead) return kFromTheFuture;
    member.heard = input.number;
    member.heard_at = now;
    member.inputs.push(input);
    return std::nullopt;
}

void Room::seat_bots(std::uint32_t bots) {
    // A fight must be able to end, so none is sent in once one is under way.
    if (match_.phase() == Phase::Fight) return;
    auto seated = static_cast<std::uint32_t>(std::ranges::count(members_, Member::Kind::Bot, &Member::kind));
    for (Seat seat = 0; seat < kSeats && seated < bots; ++seat) {
        if (members_[seat].kind != Member::Kind::Nobody) continue;
        seat_member(seat, {.kind = Member::Kind::Bot, .name = "Bot " + std::to_string(seat + 1)});
        ++seated;
    }
}

std::optional<Input> Room::next_input(Seat seat) {
    const Player& player = match_.player(seat);
    if (members_[seat].move == Order::Move::Join) return std::nullopt;
    if (members_[seat].kind != Member::Kind::Bot) return members_[seat].inputs.pop(player.last.number);
    if (player.body.health == 0 || match_.phase() != Phase::Fight) return std::nullopt;

    // Bots see late, as people do.
    const Tick seen = match_.tick() - 4 - (seat % 6);
    std::vector<Vec> rivals;
    rivals.reserve(kSeats);
    for (Seat other = 0; other < kSeats; ++other) {
        const Player& rival = match_.player(other);
        if (other != seat && rival.body.health > 0) rivals.push_back(rival.place_at(seen));
    }
    return play_as_bot(mix(match_.phase_began(), seat), player.body, rivals, match_.floor(), seen);
}

void Room::tick(double now, std::uint32_t bots) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
        const Member& member = members_[seat];
        if (member.kind == Member::Kind::Person && member.link == nullptr &&
            match_.tick() - member.parted_at >= kSeatKeptFor)
            part(seat, false);
    }
    seat_bots(bots);
    for (Seat seat = 0; seat < kSeats; ++seat) {
        orders_[seat] = {.move = members_[seat].move, .input = next_input(seat)};
        members_[seat].move = Order::Move::Stay;
    }
    match_.step(orders_);
    broadcast(now);

    std::erase_if(recent_, [this](const Event& event) { return match_.tick() - event.tick > kRecentFor; });
    std::ranges::copy_if(match_.events(), std::back_inserter(recent_), [](const Event& event) {
        return event.kind == Event::Kind::Arrival || event.kind == Event::Kind::Departure;
    });
}

Roster Room::roster() const {
    Roster roster;
    for (Seat seat = 0; seat < kSeats; ++seat) {
        roster.names[seat] = members_[seat].name;
        roster.is_bot[seat] = members_[seat].kind == Member::Kind::Bot;
    }
    return roster;
}

void Room::broadcast(double now) {
    std::vector<Glimpse> everyone;
    for (Seat seat = 0; seat < kSeats; ++seat) {
        if (const Body& body = match_.player(seat).body; body.health > 0) everyone.push_back(Glimpse::of(seat, body));
    }
    ServerMessage message = Snapshot{.tick = match_.tick(),
                                     .phase = match_.phase(),
                                     .phase_began = match_.phase_began(),
                                     .winner = match_.winner(),
                                     .floor_digest = match_.floor_digest(),
                                     .own = {},
                                     .others = {},
                                     .events = {match_.events().begin(), match_.events().end()}};
    Bytes names;
    for (Seat seat = 0; seat < kSeats; ++seat) {
        const Member& member = members_[seat];
        if (member.link == nullptr) continue;
        const bool is_new = orders_[seat].move != Order::Move::Stay;
        if (is_new) member.link->send(encode(Welcome{seat, member.token, match_.tick(), match_.floor(), recent_}));
        if (is_new || roster_changed_) {
            if (names.empty()) names = encode(roster());
            member.link->send(names);
        }

        auto& snapshot = std::get<Snapshot>(message);
        snapshot.heard = member.heard;
        snapshot.held_ms = static_cast<std::uint8_t>(std::clamp((now - member.heard_at) * 1000, 0.0, 255.0));
        snapshot.applied = match_.player(seat).last.number;
        snapshot.own = match_.player(seat).body;
        snapshot.others = everyone;
        std::erase_if(snapshot.others, [seat](const Glimpse& glimpse) { return glimpse.seat == seat; });
        member.link->send(encode(message));
    }
    roster_changed_ = false;
}

}  // namespace quake
