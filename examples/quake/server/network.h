#pragma once

#include <functional>
#include <memory>

#include "server/link.h"
#include "server/site.h"

namespace quake {

/// Seconds on a clock that never goes back.
double steady_seconds();

/// Sockets and timers, on the thread that calls `run`. It keeps Boost out of every other file.
class Network {
public:
    Network();
    ~Network();

    /// Serves the site, and WebSockets at /play. Both arguments must outlive `run`. Returns the port.
    std::uint16_t listen(const std::string& address, std::uint16_t port, const Site& site, Peers& peers,
                         std::size_t max_connections);
    /// To /play on loopback. If that fails, `run` throws.
    void connect(std::uint16_t port, Peers& peers);
    /// Calls that come late are made up for, as far back as a second.
    void every(double seconds, std::function<void()> action);

    /// Until `stop`.
    void run();
    /// From any thread.
    void stop();

private:
    struct Loop;
    std::unique_ptr<Loop> loop_;
};

}  // namespace quake
