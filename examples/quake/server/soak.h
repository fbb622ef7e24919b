#pragma once

#include <cstdint>
#include <string>

namespace quake {

struct SoakOptions {
    std::uint32_t clients = 36;
    double seconds = 30;
    double latency_ms = 100;  ///< There and back.
    double jitter_ms = 30;    ///< A round trip takes up to this much more or less.
    std::uint32_t seed = 1;
};

/// Has bots play a server of its own through loopback sockets, in real time. Returns a line of JSON.
std::string soak(const SoakOptions& options);

}  // namespace quake
