#pragma once

#include <functional>
#include <memory>

#include "commands.h"

namespace cli {

constexpr double kFrameSeconds = 1.0 / 60;

/// What it costs to start plays.
struct Starts {
    std::vector<double> microseconds;  ///< For one, in each frame.
    std::uint64_t allocations = 0;     ///< By all of the latest frame's.
};

struct Work {
    brazier::Viewpoint viewpoint;
    std::function<void(double time)> update{};  ///< What the host does in each frame, if anything.
    std::shared_ptr<Starts> starts{};
    std::function<void(double time)> seek{};  ///< For a picture, of what moves with no help from the host.
};

struct Case {
    std::string_view name;
    std::uint32_t count, small_count;
    bool depth;
    Work (*build)(brazier::World&, std::uint32_t count, const BenchArgs&);
};

std::span<const Case> all_cases();

Work moving_tiles(brazier::World& world, std::uint32_t side, const BenchArgs& args);
Work moving_lights(brazier::World& world, std::uint32_t count, const BenchArgs& args);
Work town(brazier::World& world, std::uint32_t count, const BenchArgs& args);
Work walking_crowd(brazier::World& world, std::uint32_t count, const BenchArgs& args);

/// The case `start`, which times no steady frame. It prints its own report.
void bench_start(const BenchArgs& args);
/// The case `copies`, likewise.
void bench_copies(const BenchArgs& args);

}  // namespace cli
