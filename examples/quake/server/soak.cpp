#include "server/soak.h"

#include <future>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "net/replica.h"
#include "rules/bot.h"
#include "server/lobby.h"
#include "server/network.h"

namespace quake {
namespace {

/// Every so many clients, one loses its connection part-way, and returns after a quake.
constexpr std::uint32_t kReturnerEvery = 9;
constexpr double kAwaySeconds = 4.5;

struct Tally {
    std::vector<double> corrections, pings;
    std::set<std::uint32_t> quakes, hits;
    std::size_t bytes = 0, floor_mismatches = 0, dropped = 0, returns = 0;
    double connected_seconds = 0;
};

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[static_cast<std::size_t>(static_cast<double>(values.size() - 1) * share)];
}

/// Half of a round trip. It keeps messages in order, as TCP does.
class Delay {
public:
    Delay(const SoakOptions& options, std::uint32_t seed)
        : random_(seed),
          seconds_(std::max(options.latency_ms - options.jitter_ms, 0.0) / 2000,
                   (options.latency_ms + options.jitter_ms) / 2000) {}

    void push(Bytes message) { held_.emplace_back(steady_seconds() + seconds_(random_), std::move(message)); }
    void clear() { held_.clear(); }

    std::optional<Bytes> pop(double now) {
        if (held_.empty() || held_.front().first > now) return std::nullopt;
        Bytes message = std::move(held_.front().second);
        held_.pop_front();
        return message;
    }

private:
    std::minstd_rand random_;
    std::uniform_real_distribution<double> seconds_;
    std::deque<std::pair<double, Bytes>> held_;
};

/// A bot behind the same replica as the browser has.
class Client final : public Peers, public Replica::Host {  // NOLINT(misc-multiple-inheritance): both are interfaces.
public:
    Client(const SoakOptions& options, std::uint32_t number, Tally& tally)
        : character_(mix(options.seed, number)), up_(options, character_), down_(options, ~character_), tally_(tally) {}

    void opened(Link& link) override {
        link_ = &link;
        polled_at_ = steady_seconds();
        up_.clear();
        down_.clear();
        send(encode(Hello{.token = replica_ ? replica_->token() : 0}));
        tally_.returns += replica_ ? 1 : 0;
        replica_ = std::make_unique<Replica>(*this);
    }

    void received(Link& /*link*/, ByteView message) override {
        constexpr std::size_t kFrameHeader = 4;
        tally_.bytes += message.size() + kFrameHeader;
        down_.push({message.begin(), message.end()});
    }

    void closed(Link& /*link*/, std::optional<Reason> /*farewell*/) override {
        link_ = nullptr;
        ++tally_.dropped;
    }

    void break_off() {
        if (link_ != nullptr) std::exchange(link_, nullptr)->close({kMayReturn, "back soon"});
    }

    void poll(double now) {
        if (link_ == nullptr) return;
        tally_.connected_seconds += now - std::exchange(polled_at_, now);
        while (const auto message = down_.pop(now)) tally_.floor_mismatches += replica_->receive(*message, now) ? 0 : 1;
        replica_->advance(now);
        while (auto message = up_.pop(now)) link_->send(std::move(*message));
    }

    void send(Bytes message) override { up_.push(std::move(message)); }

    Input controls() override {
        std::vector<Vec> rivals;
        for (const Glimpse& other : replica_->latest().others) rivals.push_back(other.body().position);
        return play_as_bot(character_, replica_->predicted(), rivals, replica_->floor(), replica_->latest().tick);
    }

    void happened(const Event& event, double /*at*/) override {
        if (event.kind == Event::Kind::Quake) tally_.quakes.insert(event.id);
        if (event.kind == Event::Kind::LightHit || event.kind == Event::Kind::HeavyHit) tally_.hits.insert(event.id);
    }

    void reconciled(double metres, bool touched) override {
        if (!touched) tally_.corrections.push_back(metres);
        tally_.pings.push_back(replica_->ping() * 1000);
    }

private:
    std::uint32_t character_;
    Delay up_, down_;
    Tally& tally_;
    Link* link_ = nullptr;
    double polled_at_ = 0;
    std::unique_ptr<Replica> replica_;
};

/// Until `network` is stopped.
Tally run_clients(Network& network, std::uint16_t port, const SoakOptions& options) {
    Tally tally;
    std::deque<Client> clients;
    std::multimap<double, std::function<void()>> plan;
    const double start = steady_seconds();
    for (std::uint32_t number = 0; number < options.clients; ++number) {
        Client& client = clients.emplace_back(options, number, tally);
        network.connect(port, client);
        if (number % kReturnerEvery != 1) continue;
        const double leaves_at = start + (options.seconds / 4);
        plan.emplace(leaves_at, [&client] { client.break_off(); });
        plan.emplace(leaves_at + std::min(kAwaySeconds, options.seconds / 2), [&] { network.connect(port, client); });
    }
    network.every(0.002, [&] {
        const double now = steady_seconds();
        while (!plan.empty() && plan.begin()->first <= now) plan.extract(plan.begin()).mapped()();
        for (Client& client : clients) client.poll(now);
    });
    network.run();
    return tally;
}

}  // namespace

std::string soak(const SoakOptions& options) {
    Lobby lobby(
        {.matches = (options.clients + kSeats - 1) / kSeats, .bots = 0, .seed = options.seed, .clock = steady_seconds});
    const Site site;
    Network server;
    Network players;
    const std::uint16_t port = server.listen("127.0.0.1", 0, site, lobby, 2 * std::size_t{options.clients});

    std::vector<double> tick_ms;
    server.every(1.0 / kTicksPerSecond, [&] {
        const double began = steady_seconds();
        lobby.tick();
        tick_ms.push_back((steady_seconds() - began) * 1000);
        if (static_cast<double>(tick_ms.size()) >= options.seconds * kTicksPerSecond) server.stop();
    });
    std::future<Tally> playing = std::async(std::launch::async, [&] { return run_clients(players, port, options); });
    server.run();
    players.stop();
    const Tally tally = playing.get();

    std::ostringstream line;
    line.precision(4);
    const auto add = [&line](std::string_view name, auto value) {
        line << (line.tellp() == 0 ? "{\"" : ",\"") << name << "\":" << value;
    };
    add("clients", options.clients);
    add("ticks", tick_ms.size());
    add("quakes", tally.quakes.size());
    add("tick_ms_p99", percentile(tick_ms, 0.99));
    add("bytes_per_client_second",
        std::llround(static_cast<double>(tally.bytes) / std::max(tally.connected_seconds, 1e-3)));
    add("floor_mismatches", tally.floor_mismatches);
    add("correction_p99", percentile(tally.corrections, 0.99));
    add("correction_max", percentile(tally.corrections, 1));
    add("reconciliations", tally.corrections.size());
    add("tick_ms_median", percentile(tick_ms, 0.5));
    add("ping_ms_median", percentile(tally.pings, 0.5));
    add("hits", tally.hits.size());
    add("returns", tally.returns);
    add("dropped", tally.dropped);
    return line.str() + "}";
}

}  // namespace quake
