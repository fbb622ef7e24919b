// What is fuzzed. Each target takes any bytes, and may only refuse them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brazier::fuzz {

struct Target {
    std::string_view name;
    /// Returns whether it accepted them.
    bool (*run)(std::string_view bytes);
    /// Inputs that it accepts. They are read from the project's root.
    std::vector<std::string> (*seeds)();
    bool is_json;
};

std::span<const Target> targets();

// packets.cpp
bool run_packets(std::string_view bytes);
std::vector<std::string> packet_seeds();

}  // namespace brazier::fuzz
