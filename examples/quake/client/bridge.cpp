// The replica, as a WebAssembly module. Only numbers and spans cross, so replica.ts needs no layout.
// Times are the page's seconds, lengths metres and angles radians.
#include <cmath>
#include <memory>

#include "net/recording.h"
#include "net/replica.h"

#define FROM_PAGE(name) extern "C" __attribute__((import_module("page"), import_name(#name)))
#define TO_PAGE(name) extern "C" __attribute__((export_name(#name)))

FROM_PAGE(send) void page_send(const std::uint8_t* bytes, std::size_t size);
FROM_PAGE(keys) std::uint8_t page_keys();
FROM_PAGE(yaw) double page_yaw();
FROM_PAGE(pitch) double page_pitch();
FROM_PAGE(member) void page_member(int seat, const char* name, std::size_t size, bool is_bot);
FROM_PAGE(restoreTiles) void page_restore_tiles();
FROM_PAGE(takeTiles)
void page_take_tiles(const quake::Tile* tiles, std::size_t count, double warned_at, double drops_at);
FROM_PAGE(event)
void page_event(int kind, double id, double seed, bool suppress, double at, int seat, double x, double y, double z,
                double yaw, int damage);
FROM_PAGE(figure)
void page_figure(int seat, double x, double y, double z, double yaw, int health, int strike, double swing,
                 bool stunned);
FROM_PAGE(status) void page_status(int seat, int phase, double countdown, int winner, int players_left, double ping);

namespace {

using namespace quake;

int damage_of(Event::Kind kind) {
    if (kind == Event::Kind::HeavyHit) return kHeavyStrike.damage;
    return kind == Event::Kind::LightHit ? kLightStrike.damage : 0;
}

class Page final : public Replica::Host {
public:
    Replica replica{*this};

    void send(Bytes message) override { page_send(message.data(), message.size()); }

    Input controls() override {
        const auto angle = [](double turned) { return std::llround(turned / radians(1)); };
        return {.keys = page_keys(),
                .yaw = static_cast<Angle>(angle(page_yaw())),
                .pitch = static_cast<std::int16_t>(angle(page_pitch()))};
    }

    void roster_changed(const Roster& roster) override {
        for (Seat seat = 0; seat < kSeats; ++seat)
            page_member(seat, roster.names[seat].data(), roster.names[seat].size(), roster.is_bot[seat]);
    }

    void floor_replaced() override {
        page_restore_tiles();
        take_tiles(replica.floor().gone, replica.floor().drops_at - kQuakeEvery);
        take_tiles(replica.floor().doomed, replica.floor().drops_at);
    }

    void happened(const Event& event, double at) override {
        if (event.kind == Event::Kind::Quake) take_tiles(replica.floor().doomed, replica.floor().drops_at);
        const auto [x, y, z] = Metres::of(event.position);
        page_event(static_cast<int>(event.kind), event.id, event.seed, event.suppress, at, event.seat, x, y, z,
                   radians(event.yaw), damage_of(event.kind));
    }

private:
    void take_tiles(const TileSet& set, Tick drops_at) const {
        const std::vector<Tile> tiles = set.list();
        if (!tiles.empty())
            page_take_tiles(tiles.data(), tiles.size(), replica.time_of(drops_at - kQuakeWarning),
                            replica.time_of(drops_at));
    }
};

std::unique_ptr<Page> page;
Bytes inbox;

}  // namespace

/// Where the page is to put the bytes for its next call.
TO_PAGE(inbox) std::uint8_t* quake_inbox(std::size_t size) {
    inbox.resize(size);
    return inbox.data();
}

/// Whether the server would take the inbox as the name of a player or a match.
TO_PAGE(isName) bool quake_is_name() { return is_name(std::string(inbox.begin(), inbox.end())); }

/// Begins a connection. The inbox has the match's name, and then the player's.
TO_PAGE(greet) void quake_greet(std::ptrdiff_t match_size, std::uint64_t token) {
    page = std::make_unique<Page>();
    const auto split = inbox.begin() + match_size;
    page->send(encode(Hello{.token = token, .match = {inbox.begin(), split}, .name = {split, inbox.end()}}));
}

TO_PAGE(receive) bool quake_receive(double now) { return page->replica.receive(inbox, now); }

TO_PAGE(seat) int quake_seat() { return page->replica.seat(); }

/// Zero until the server's welcome.
TO_PAGE(token) std::uint64_t quake_token() { return page->replica.token(); }

/// Tells of the whole floor again, if a match has been joined.
TO_PAGE(retellFloor) void quake_retell_floor() {
    if (page && page->replica.is_playing()) page->floor_replaced();
}

TO_PAGE(advance) void quake_advance(double now) {
    if (page) page->replica.advance(now);
}

/// Calls `figure` for each player and `status` once, if a match has been joined.
TO_PAGE(show) void quake_show() {
    if (!page || !page->replica.is_playing()) return;
    const Replica& replica = page->replica;
    for (const auto& [seat, at, yaw, health, strike, swing, stunned] : replica.figures())
        page_figure(seat, at.x, at.y, at.z, yaw, health, static_cast<int>(strike), swing, stunned);
    const Snapshot& latest = replica.latest();
    const double countdown = (static_cast<double>(latest.phase_began) + kCountdown - latest.tick) / kTicksPerSecond;
    const int players_left = static_cast<int>(latest.others.size()) + (latest.own.health > 0 ? 1 : 0);
    page_status(replica.seat(), static_cast<int>(latest.phase), countdown, latest.winner, players_left, replica.ping());
}

/// The inbox has a recording.
TO_PAGE(ticksInAgreement) Tick quake_ticks_in_agreement() { return ticks_in_agreement(inbox); }
