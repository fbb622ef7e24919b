// Counter-based randomness. hash.wgsl is its twin, so the CPU and every GPU draw the same numbers.
#pragma once

#include <cstdint>
#include <string_view>

namespace brazier {

/// A bijection with low bias; the multipliers are from Chris Wellons's hash prospector.
constexpr std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x21f0aaadU;
    x = (x ^ (x >> 15U)) * 0x735a2d97U;
    return x ^ (x >> 15U);
}

/// The key of child number `counter` of `key`.
constexpr std::uint32_t derive(std::uint32_t key, std::uint32_t counter) {
    return scramble(key + ((counter + 1) * 0x9e3779b9U));
}

/// Uniform in [0, 1), and exact in a float.
constexpr float unit_random(std::uint32_t key, std::uint32_t counter) {
    return static_cast<float>(derive(key, counter) >> 8U) / 16777216.0F;
}

constexpr std::uint32_t hash_text(std::string_view text) {
    std::uint32_t key = 0;
    for (const char c : text) key = derive(key, static_cast<unsigned char>(c));
    return key;
}

}  // namespace brazier
