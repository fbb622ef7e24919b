// The game's messages. An input is a series of them, each after a byte for who hears it and two for its length.
#include <utility>

#include "fuzz/targets.h"
#include "net/recording.h"
#include "net/replica.h"
#include "server/lobby.h"

namespace brazier::fuzz {
namespace {

using namespace quake;

enum Hearer : std::uint8_t { kServerFromFirst, kServerFromSecond, kClient, kReplay, kHearers };

void append(std::string& input, Hearer hearer, const Bytes& message) {
    input += {static_cast<char>(hearer), static_cast<char>(message.size()), static_cast<char>(message.size() >> 8U)};
    input.append(message.begin(), message.end());
}

struct End final : Link, Replica::Host {
    void send(Bytes message) override { sent.push_back(std::move(message)); }
    [[nodiscard]] std::size_t backlog() const override { return 0; }
    void close(Reason /*reason*/) override { is_open = false; }
    Input controls() override { return {}; }

    std::vector<Bytes> sent;
    bool is_open = true;
};

struct Game {
    Game() {
        for (End& guest : guests) lobby.opened(guest);
    }

    void tick() {
        now += 1.0 / kTicksPerSecond;
        lobby.tick();
        replica.advance(now);
        if (replica.is_playing()) static_cast<void>(replica.figures());
    }

    bool hear(std::uint8_t hearer, ByteView message) {
        if (hearer == kReplay) return ticks_in_agreement(message) > 0;
        if (hearer == kClient) return page.is_open = page.is_open && replica.receive(message, now);
        End& guest = guests[hearer];
        if (guest.is_open) lobby.received(guest, message.first(std::min(message.size(), kLongestClientMessage + 1)));
        return guest.is_open;
    }

    double now = 0;
    std::array<End, 2> guests;
    End page;
    Replica replica{page};
    Lobby lobby{{.matches = 2, .bots = 2, .seed = 1, .clock = [this] { return now; }}};
};

/// What is accepted has one spelling.
template <class Message>
void check_round_trip(const std::optional<Message>& decoded, ByteView bytes) {
    if (decoded && !std::ranges::equal(encode(*decoded), bytes)) std::abort();
}

}  // namespace

bool run_packets(std::string_view bytes) {
    Game game;
    bool accepted = !bytes.empty();
    for (ByteView rest(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()); rest.size() >= 3;) {
        const ByteView message = rest.subspan(3, std::min<std::size_t>(rest[1] | (rest[2] << 8U), rest.size() - 3));
        check_round_trip(decode_from_client(message), message);
        check_round_trip(decode_from_server(message), message);
        accepted = game.hear(rest[0] % kHearers, message) && accepted;
        game.tick();
        rest = rest.subspan(3 + message.size());
    }
    return accepted;
}

std::vector<std::string> packet_seeds() {
    Game game;
    std::string to_server;
    std::string to_client;
    game.page.sent.push_back(encode(Hello{.name = "Ada"}));
    for (int tick = 0; tick < 12; ++tick) {
        for (const Bytes& message : std::exchange(game.page.sent, {})) {
            game.hear(kServerFromFirst, message);
            append(to_server, kServerFromFirst, message);
        }
        for (const Bytes& message : std::exchange(game.guests[0].sent, {})) {
            game.hear(kClient, message);
            append(to_client, kClient, message);
        }
        game.tick();
    }
    Match match(1);
    Recorder recorder(1);
    for (int tick = 0; tick < 3; ++tick) {
        match.step({});
        recorder.add({}, match);
    }
    std::string replay;
    append(replay, kReplay, recorder.bytes());
    return {to_server, to_client, replay};
}

}  // namespace brazier::fuzz
