// The server and its clients, joined by queues in place of sockets, on a clock that the test turns.
#include "server/lobby.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "net/replica.h"
#include "rules/bot.h"

namespace quake {
namespace {

/// An honest client, unless a test sends in its place.
class Client final : public Link, public Replica::Host {
public:
    /// Both ends send through this, and `advancing` says which it is.
    void send(Bytes message) override { (advancing ? up : down).emplace_back(tick + delay(), std::move(message)); }
    [[nodiscard]] std::size_t backlog() const override { return unread; }
    void close(Reason reason) override { closed = reason.code; }

    Input controls() override { return is_bot ? play_as_bot(7, replica.predicted(), {}, replica.floor(), tick) : held; }
    void roster_changed(const Roster& given) override { roster = given; }
    void happened(const Event& event, double /*at*/) override { events.push_back(event); }
    void reconciled(double metres, bool touched) override { corrections.push_back(touched ? 0 : metres); }

    [[nodiscard]] Tick delay() const { return latency + (mix(tick, advancing ? 1 : 2) % (jitter + 1)); }

    Replica replica{*this};
    Tick tick = 0, latency = 0, jitter = 0;
    bool advancing = false, honest = true, is_bot = false;
    Input held;
    std::deque<std::pair<Tick, Bytes>> up, down;
    std::size_t unread = 0, bytes = 0;
    std::uint16_t closed = 0;
    Roster roster;
    std::vector<Event> events;
    std::vector<double> corrections;
};

class QuakeLobby : public testing::Test {
protected:
    Client& open() {
        Client& client = clients.emplace_back();
        lobby.opened(client);
        return client;
    }

    Client& join(const Hello& hello = {}) {
        Client& client = open();
        say(client, hello);
        run(1);
        return client;
    }

    void say(Client& client, const ClientMessage& message) {
        if (client.closed == 0) lobby.received(client, encode(message));
    }

    void break_off(Client& client, std::optional<Reason> farewell = std::nullopt) {
        client.closed = 1;
        lobby.closed(client, farewell);
    }

    void run(Tick ticks) {
        for (Tick count = 0; count < ticks; ++count) {
            ++tick;
            for (Client& client : clients) client.tick = tick;
            lobby.tick();
            for (Client& client : clients) pump(client);
        }
    }

    static void advance(Client& client, double time) {
        client.advancing = true;
        if (client.honest) client.replica.advance(time);
        client.advancing = false;
    }

    void pump(Client& client) {
        for (; !client.down.empty() && client.down.front().first <= tick; client.down.pop_front()) {
            client.bytes += client.down.front().second.size();
            ASSERT_TRUE(client.replica.receive(client.down.front().second, now()));
            advance(client, now());  // As the page does.
        }
        advance(client, now() + (0.5 / kTicksPerSecond));
        for (; !client.up.empty() && client.up.front().first <= tick; client.up.pop_front()) {
            if (client.closed == 0) lobby.received(client, client.up.front().second);
        }
    }

    [[nodiscard]] double now() const { return static_cast<double>(tick) / kTicksPerSecond; }
    [[nodiscard]] const Match& match() const { return lobby.rooms().front().match(); }
    [[nodiscard]] const Body& body(const Client& client) const { return match().player(client.replica.seat()).body; }
    [[nodiscard]] LobbyOptions options(std::uint32_t bots) const {
        return {.matches = 3, .bots = bots, .seed = 1, .clock = [this] { return now(); }};
    }

    Tick tick = 0;
    std::deque<Client> clients;
    Lobby lobby;

    explicit QuakeLobby(std::uint32_t bots = 0) : lobby(options(bots)) {}
};

class QuakeCrowd : public QuakeLobby {
protected:
    QuakeCrowd() : QuakeLobby(kSeats) {}
};

TEST_F(QuakeLobby, ToSendFasterOrToHoardInputsGainsNoGround) {
    Client& cheat = join();
    cheat.honest = false;
    run(100);
    // It has a hundred unused numbers, and sends them all, and then as many as it may.
    Tick number = 0;
    const Vec start = body(cheat).position;
    for (Tick ticks = 1; ticks <= 60; ++ticks) {
        while (number < match().tick() + kMaxLead) say(cheat, Input{.number = ++number, .keys = Forward});
        run(1);
        ASSERT_LE(start.z - body(cheat).position.z, static_cast<std::int32_t>(ticks) * kRunSpeed);
    }
    EXPECT_EQ(cheat.closed, 0);
    EXPECT_GT(start.z - body(cheat).position.z, 55 * kRunSpeed);
    say(cheat, Input{.number = match().tick() + kMaxLead + 1});
    EXPECT_EQ(cheat.closed, kFromTheFuture.code);
}

TEST_F(QuakeLobby, NeitherSilenceNorJumpingKeepsAPlayerOnADroppedTile) {
    Client& cheat = join();
    join();
    while (match().floor().drops_at == 0) run(1);
    // It waits for a quake that dooms a tile within reach, and stands on it.
    std::optional<Vec> tile;
    const auto offset = [&] { return tile.value() - body(cheat).position; };
    while (!tile || dot(offset(), offset()) > 7000L * 7000) {
        run(kQuakeEvery - ((match().tick() + kQuakeWarning - match().floor().drops_at) % kQuakeEvery));
        ASSERT_EQ(match().phase(), Phase::Fight);
        const auto square = [&](Tile each) {
            return dot(middle_of(each) - body(cheat).position, middle_of(each) - body(cheat).position);
        };
        tile = middle_of(std::ranges::min(match().floor().doomed.list(), {}, square));
    }
    cheat.held = {.keys = Forward,
                  .yaw = static_cast<Angle>(std::lround(std::atan2(-offset().x, -offset().z) / radians(1)))};
    while (dot(offset(), offset()) > 700L * 700) run(1);
    cheat.honest = false;
    run(match().floor().drops_at - match().tick() - 1);
    ASSERT_EQ(body(cheat).position.y, 0);

    run(1);
    EXPECT_LT(body(cheat).position.y, 0);
    for (int count = 0; count < 45; ++count) {
        say(cheat, Input{.number = match().tick() + kMaxLead, .keys = Jump});
        run(1);
    }
    EXPECT_EQ(body(cheat).health, 0);
    EXPECT_TRUE(cheat.events.back().suppress) << "a fall shows no teleport";
}

TEST_F(QuakeLobby, EachFaultDropsItsClientWithItsReasonAndTheMatchGoesOn) {
    const Client& bystander = join();
    const Bytes input = encode(Input{.number = 1});
    const auto with = [](Bytes bytes, std::size_t place, std::uint8_t value) {
        bytes.resize(std::max(bytes.size(), place + 1));
        bytes[place] = value;
        return bytes;
    };
    const std::vector<std::pair<std::vector<Bytes>, Reason>> faults{
        {{{}}, kMalformed},
        {{{input.begin(), input.end() - 1}}, kMalformed},
        {{with(input, input.size(), 0)}, kMalformed},
        {{with(input, 1, 9)}, kMalformed},
        {{with(input, 6, 128)}, kMalformed},
        {{encode(Hello{})}, kMalformed},
        {{with(input, kLongestClientMessage, 0)}, kOversized},
        {{input, input}, kReplayed},
    };
    for (const auto& [messages, reason] : faults) {
        Client& client = open();
        say(client, Hello{});
        for (const Bytes& message : messages) lobby.received(client, message);
        EXPECT_EQ(client.closed, reason.code) << reason.text;
    }
    Client& ancient = open();
    lobby.received(ancient, with(encode(Hello{}), 0, kProtocolVersion + 1));
    EXPECT_EQ(ancient.closed, kWrongVersion.code);

    Client& silent = join();
    silent.honest = false;
    const Client& mute = open();
    Client& slow = join();
    slow.unread = kLongestBacklog + 1;
    run(kLongestBurst);
    Client& flood = open();
    say(flood, Hello{});
    for (Tick number = 1; number <= kLongestBurst; ++number) say(flood, Input{.number = number});
    EXPECT_EQ(std::tuple(silent.closed, mute.closed, slow.closed, flood.closed),
              std::tuple(kSilent.code, kSilent.code, kSlow.code, kFlooding.code));

    run(kSeatKeptFor);
    EXPECT_EQ(bystander.closed, 0);
    EXPECT_EQ(bystander.replica.latest().tick, tick);
    EXPECT_EQ(lobby.rooms().front().people(), 1U);
}

TEST_F(QuakeLobby, NamesArePassedOnAsTheyAreOrRefused) {
    std::string longest;
    for (std::size_t count = 0; count < kLongestName; ++count) longest += "🔥";
    for (const std::string& name : {std::string("<b>Zoë</b> & %s"), longest}) {
        const Client& client = join({.match = longest, .name = name});
        EXPECT_EQ(client.roster.names[client.replica.seat()], name);
    }
    for (const std::string& name : std::vector<std::string>{longest + "x",
                                                            "a\nb",
                                                            {'a', '\0'},
                                                            "\xc0\xaf",
                                                            "\xe2\x82",
                                                            "\x80",
                                                            "\xed\xa0\x80",
                                                            {'\xe2', '\x80', '\xae'}}) {
        EXPECT_EQ(join({.name = name}).closed, kBadName.code);
        EXPECT_EQ(join({.match = name, .name = "Ada"}).closed, kBadMatchName.code);
    }
}

TEST_F(QuakeLobby, OneProcessHoldsSeveralMatchesAndSaysWhatIsFull) {
    for (Seat count = 0; count <= kSeats; ++count) join();
    const Client& apart = join({.match = "ours"});
    EXPECT_EQ(lobby.rooms().size(), 3U);
    EXPECT_TRUE(apart.replica.latest().others.empty());
    EXPECT_EQ(clients.front().replica.latest().others.size(), kSeats - 1U);

    for (Seat count = 1; count < kSeats; ++count) say(open(), Hello{.match = "ours"});
    EXPECT_EQ(join({.match = "ours"}).closed, kMatchFull.code);
    for (Seat count = 1; count < kSeats; ++count) say(open(), Hello{});
    EXPECT_EQ(clients.back().closed, 0);
    EXPECT_EQ(join().closed, kServerFull.code);
    EXPECT_EQ(join({.match = "theirs"}).closed, kServerFull.code);

    break_off(clients[0]);
    EXPECT_EQ(join({.token = clients[0].replica.token()}).closed, 0) << "a kept seat needs no room";
    break_off(clients[1], Reason{1000, "left"});
    EXPECT_EQ(join({.match = "theirs"}).closed, 0);
}

TEST_F(QuakeCrowd, LonePlayersInPrivateMatchesLockNobodyOut) {
    const auto bots_of = [](const Client& client) { return std::ranges::count(client.roster.is_bot, true); };
    for (int count = 0; count < 20; ++count) {
        const Client& loner = join({.match = std::to_string(count)});
        ASSERT_EQ(loner.closed, 0);
        EXPECT_EQ(bots_of(loner), count < 3 ? kSeats - 1 : 0);
    }
    EXPECT_EQ(bots_of(join()), kSeats - 1);
    join({.match = "friends"});
    EXPECT_EQ(join({.match = "friends"}).replica.latest().others.size(), 1U);

    break_off(clients[0], Reason{1000, "left"});
    run(1);
    EXPECT_EQ(bots_of(clients[3]), kSeats - 1) << "the next in line gets the bots";
    EXPECT_EQ(bots_of(clients[4]), 0);
}

TEST_F(QuakeLobby, AMatchsNameIgnoresCase) {
    for (const char* name : {"Den AZ", "den az", "DEN aZ"}) join({.match = name});
    EXPECT_EQ(clients.back().replica.latest().others.size(), 2U);
    EXPECT_TRUE(join({.match = "den ay"}).replica.latest().others.empty());
}

TEST_F(QuakeCrowd, APersonIsNoBotWhateverTheirName) {
    const Client& first = join({.name = "Bot 2"});
    const Client& second = join({.name = "Bot 3"});
    for (Seat seat = 0; seat < kSeats; ++seat)
        EXPECT_EQ(first.roster.is_bot[seat], seat != first.replica.seat() && seat != second.replica.seat());
}

TEST_F(QuakeLobby, AReloadKeepsTheBodyForItsTokenAloneAndLeavingKeepsNothing) {
    Client& before = join({.match = "den", .name = "Ada"});
    const Client& rival = join({.match = "den"});
    before.held = {.keys = Left};
    run(kCountdown + 1);
    ASSERT_EQ(match().phase(), Phase::Fight);
    const std::uint64_t token = before.replica.token();
    EXPECT_NE(token, rival.replica.token());
    break_off(before, Reason{kGoingAway, ""});
    run(kTicksPerSecond);
    const Body left = body(before);
    ASSERT_EQ(left.health, kFullHealth);

    EXPECT_NE(join({.token = token ^ 2U, .match = "den", .name = "Ada"}).replica.seat(), before.replica.seat());
    EXPECT_TRUE(join({.token = token, .match = "other"}).replica.latest().others.empty());
    Client& after = join({.token = token, .match = "Den"});
    EXPECT_EQ(after.replica.predicted(), left);
    EXPECT_EQ(after.roster.names[after.replica.seat()], "Ada");

    break_off(after, Reason{1000, "left"});
    run(1);
    EXPECT_EQ(body(after).health, 0);
    EXPECT_NE(join({.token = token, .match = "den"}).replica.token(), token);
}

TEST(QuakeTokens, OweNothingToTheSeed) {
    const auto first_token = [] {
        Lobby lobby({.seed = 1, .clock = [] { return 0.0; }});
        Client client;
        lobby.opened(client);
        lobby.received(client, encode(Hello{}));
        lobby.tick();
        client.replica.receive(client.down.front().second, 0);
        return client.replica.token();
    };
    const std::uint64_t token = first_token();
    EXPECT_NE(first_token(), token);
}

TEST_F(QuakeLobby, PredictionIsExactThroughLatencyAndJitter) {
    Client& client = join();
    client.latency = 2;
    client.jitter = 1;
    run(60);
    client.corrections.clear();
    for (std::uint32_t turn = 0; turn < 100; ++turn) {
        client.held = {.keys = static_cast<std::uint8_t>(mix(turn, 0) & kAllKeys),
                       .yaw = static_cast<Angle>(mix(turn, 1))};
        run(5);
    }
    EXPECT_GT(client.corrections.size(), 490U);
    EXPECT_EQ(std::ranges::max(client.corrections), 0);
    EXPECT_NE(client.replica.predicted(), body(client)) << "it is ahead";
    EXPECT_NEAR(client.replica.ping(), 4.5 / kTicksPerSecond, 0.025);
}

TEST_F(QuakeLobby, ACorrectionComesToAnEnd) {
    Client& client = join();
    run(10);
    client.held = {.keys = Jump};
    run(3);
    // Its inputs stop in mid-air, and the server lets it fall without them.
    client.held = {};
    client.honest = false;
    while (body(client).position.y > 0) run(1);
    client.honest = true;
    run(kTicksPerSecond);
    EXPECT_GT(std::ranges::max(client.corrections), 0.1);
    EXPECT_EQ(client.replica.figures().front().position.y, 0);
}

TEST_F(QuakeLobby, AClientOutlivesAStallAndFollowsALongerWayWithinSeconds) {
    Client& runner = join();
    Client& client = join();
    client.down.emplace_back(tick + (8 * kTicksPerSecond), encode(Roster{}));
    run(10 * kTicksPerSecond);
    EXPECT_EQ(client.closed, 0);

    client.latency = 20;
    run(3 * kTicksPerSecond);
    runner.held = {.keys = Forward};
    run(kTicksPerSecond);
    const double newest = client.replica.latest().others.at(0).body().position.z / 1000.0;
    EXPECT_NEAR(client.replica.figures().back().position.z - newest, 2.5 * kRunSpeed / 1000, 0.15);
}

TEST_F(QuakeLobby, OthersAreShownBetweenTheirSnapshots) {
    Client& runner = join();
    Client& watcher = join();
    runner.held = {.keys = Forward};
    run(40);
    const double z = watcher.replica.figures().back().position.z;
    EXPECT_NEAR(z - (body(runner).position.z / 1000.0), 2.5 * kRunSpeed / 1000, 0.01);
    watcher.replica.advance(now() + (0.75 / kTicksPerSecond));
    EXPECT_NEAR(z - watcher.replica.figures().back().position.z, 0.25 * kRunSpeed / 1000, 0.01);
}

TEST_F(QuakeCrowd, ALateJoinerAndAReturningPlayerGetTheWholeFloor) {
    Client& first = join();
    first.is_bot = true;
    run(kCountdown + kQuakeEvery + kTicksPerSecond + 2);
    Client& late = join();
    EXPECT_EQ(late.replica.floor(), match().floor());
    EXPECT_EQ(late.replica.floor().gone.list().size(), 596U);
    EXPECT_GT(body(late).health, 0) << "it takes a bot's seat";

    break_off(late);
    run(2);
    const Body left = body(late);
    const Client& back = join({.token = late.replica.token()});
    EXPECT_EQ(back.replica.seat(), late.replica.seat());
    EXPECT_EQ(back.replica.predicted(), left);
    EXPECT_EQ(back.replica.floor(), match().floor());
    // Its own arrival comes again with the same id, and its return is suppressed for everyone.
    const auto arrival = std::ranges::find(late.events, Event::Kind::Arrival, &Event::kind);
    EXPECT_EQ(std::ranges::count(back.events, arrival->id, &Event::id), 1);
    for (const Client* client : {static_cast<const Client*>(&first), &back})
        EXPECT_EQ(std::tuple(client->events.back().seat, client->events.back().suppress),
                  std::tuple(back.replica.seat(), true));

    join({.token = late.replica.token()});
    EXPECT_EQ(back.closed, kSuperseded.code);
}

TEST_F(QuakeCrowd, ClientsHearEveryEventOnceAndAlikeThroughWholeRoundsInUnderTwentyKilobytesASecond) {
    Client& near = join();
    Client& far = join();
    far.latency = far.jitter = 3;
    run(kCountdown);
    near.events.clear();
    for (int second = 0; second < 150; ++second) {
        near.bytes = 0;
        run(kTicksPerSecond);
        ASSERT_LT(near.bytes, 20000U);
    }
    far.latency = far.jitter = 0;
    run(7);

    const auto told = [from = near.events.front().id](const Client& client) {
        std::vector<std::tuple<std::uint32_t, Tick, std::uint32_t, bool>> events;
        for (const Event& event : client.events) {
            if (event.id >= from) events.emplace_back(event.id, event.tick, event.seed, event.suppress);
        }
        return events;
    };
    EXPECT_EQ(told(near), told(far));
    EXPECT_EQ(near.events.back().id - near.events.front().id + 1, near.events.size());
    std::set<Event::Kind> kinds;
    for (const Event& event : near.events) kinds.insert(event.kind);
    EXPECT_EQ(kinds.size(), 6U);
}

TEST_F(QuakeCrowd, AReplicaRefusesEveryCutMessageAndNoticesAWrongFloor) {
    Client& client = open();
    say(client, Hello{});
    lobby.tick();
    for (const auto& [due, message] : client.down) {
        for (std::size_t size = 0; size < message.size(); ++size)
            ASSERT_FALSE(client.replica.receive({message.data(), size}, 0));
    }
    client.down.front().second[100] ^= 1U;
    EXPECT_TRUE(client.replica.receive(client.down.front().second, 0));
    EXPECT_FALSE(client.replica.receive(client.down.back().second, 0));
}

}  // namespace
}  // namespace quake
