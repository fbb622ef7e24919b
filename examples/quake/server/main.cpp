#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>

#include "net/recording.h"
#include "server/lobby.h"
#include "server/network.h"
#include "server/soak.h"

namespace quake {
namespace {

/// Room for pages that are being fetched, besides the players.
constexpr std::size_t kSpareConnections = 128;

struct Options {
    std::string address = "127.0.0.1";
    std::uint16_t port = 5190;
    std::string files = "dist/quake";
    std::string recording;
    bool soaks = false;
    Site site;
    LobbyOptions lobby;
    SoakOptions soak;
};

void describe(CLI::App& app, Options& options) {
    app.option_defaults()->always_capture_default()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.add_option("--listen", options.address, "The address to serve on; 0.0.0.0 for every one");
    app.add_option("--port", options.port, "0 for any that is free");
    app.add_option("--origin", options.site.origins, "Another origin that may play, such as https://quake.example")
        ->take_all();
    app.add_option("--files", options.files, "The folder of the built page");
    app.add_option("--bots", options.lobby.bots, "In each match, while there are seats")
        ->check(CLI::Range(0, int{kSeats}));
    app.add_option("--matches", options.lobby.matches,
                   "Admit 36 people for each, and give bots to this many private ones")
        ->check(CLI::Range(1, 1000));
    app.add_option("--seed", options.lobby.seed, "Of every match; default: random");
    auto* soak = app.add_flag("--soak", options.soaks, "Play simulated clients through loopback, and print figures");
    app.add_option("--record", options.recording,
                   "Write a match of bots to this file, for checking builds of the rules")
        ->excludes(soak);
    app.add_option("--seconds", options.soak.seconds, "Of a soak or a recording")->check(CLI::Range(1.0, 3600.0));
    app.add_option("--clients", options.soak.clients, "Of a soak")->check(CLI::Range(1, 400))->needs(soak);
    app.add_option("--latency", options.soak.latency_ms, "Milliseconds there and back")
        ->check(CLI::Range(0.0, 2000.0))
        ->needs(soak);
    app.add_option("--jitter", options.soak.jitter_ms, "Milliseconds more or less")
        ->check(CLI::Range(0.0, 2000.0))
        ->needs(soak);
}

void record(const Options& options) {
    Room room("", options.soak.seed);
    Recorder recorder(options.soak.seed);
    std::size_t rounds = 0;
    while (room.match().tick() < options.soak.seconds * kTicksPerSecond) {
        room.tick(0, options.lobby.bots);
        recorder.add(room.orders(), room.match());
        rounds += std::ranges::count(room.match().events(), Event::Kind::NewFloor, &Event::kind);
    }
    std::ofstream file(options.recording, std::ios::binary);
    std::ranges::copy(recorder.bytes(), std::ostreambuf_iterator<char>(file));
    if (!file.flush()) throw std::runtime_error(options.recording + " cannot be written");
    std::cout << R"({"ticks":)" << room.match().tick() << R"(,"rounds":)" << rounds << "}\n";
}

void serve(Options options) {
    options.site.load(options.files);
    options.lobby.clock = steady_seconds;
    options.lobby.log = [](std::string_view line) { std::cerr << "quake: " << line << '\n'; };
    Lobby lobby(options.lobby);
    Network network;
    const std::size_t max_connections = (std::size_t{options.lobby.matches} * kSeats) + kSpareConnections;
    const std::uint16_t port = network.listen(options.address, options.port, options.site, lobby, max_connections);
    network.every(1.0 / kTicksPerSecond, [&lobby] { lobby.tick(); });
    const bool is_v6 = options.address.find(':') != std::string::npos;
    std::cout << "Play at http://" << (is_v6 ? "[" + options.address + "]" : options.address) << ':' << port << "/\n"
              << std::flush;
    network.run();
}

int run(int count, char** arguments) {
    CLI::App app("Serves Quake: 36 players brawl on a floor that falls away.", "quake");
    Options options;
    describe(app, options);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    options.soak.seed = options.lobby.seed.value_or(options.soak.seed);
    if (options.soaks) {
        std::cout << soak(options.soak) << '\n';
    } else if (!options.recording.empty()) {
        record(options);
    } else {
        serve(std::move(options));
    }
    return 0;
}

}  // namespace
}  // namespace quake

int main(int count, char** arguments) {
    try {
        return quake::run(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << "quake: " << error.what() << '\n';
        return 1;
    }
}
