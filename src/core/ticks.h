// Time is whole microseconds, so that it loses no precision with uptime and decimal times are exact.
#pragma once

#include <cmath>
#include <cstdint>

namespace brazier {

using Ticks = std::int64_t;

inline constexpr std::uint32_t kTicksPerSecond = 1000000;

/// Later than any real time, with room to add to.
inline constexpr Ticks kNever = Ticks{1} << 61;

inline Ticks to_ticks(double seconds) { return std::llround(seconds * kTicksPerSecond); }

inline double to_seconds(Ticks ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

/// The low 64 bits of (a * b) >> shift, for a shift from 1 to 32. Twin of `int64_scale` in int64.wgsl.
constexpr std::uint64_t int64_scale(std::uint64_t a, std::uint64_t b, unsigned shift) {
    const std::uint64_t a_low = a & 0xffffffffU;
    const std::uint64_t a_high = a >> 32U;
    const std::uint64_t b_low = b & 0xffffffffU;
    const std::uint64_t b_high = b >> 32U;
    return ((a_low * b_low) >> shift) + (((a_low * b_high) + (a_high * b_low)) << (32 - shift)) +
           ((a_high * b_high) << (64 - shift));
}

/// Sums time steps without letting their rounding add up.
class Clock {
public:
    void advance(double seconds) {
        const double exact = (seconds * kTicksPerSecond) + carry_;
        const double whole = std::fmax(std::round(exact), 0);
        carry_ = exact - whole;
        now_ += static_cast<Ticks>(whole);
    }

    [[nodiscard]] Ticks now() const { return now_; }

private:
    Ticks now_ = 0;
    double carry_ = 0;
};

}  // namespace brazier
