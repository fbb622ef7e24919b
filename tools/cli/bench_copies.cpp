// The CPU back end's time for many copies of one file, all begun at once: the mean of their first two seconds.
#include <algorithm>
#include <cmath>
#include <iostream>

#include "bench_cases.h"
#include "framing.h"
#include "report.h"
#include "venue.h"

namespace cli {
namespace {

constexpr std::uint32_t kCopiesFrames = 120;

/// The scene of bench/peers/quarks_files.ts: rows of ten, a metre apart.
class Copies {
public:
    Copies(const BenchArgs& args, std::uint32_t count, bool measure)
        : venue_({.width = args.size[0], .height = args.size[1], .world = {.measure = measure, .host = args.host}},
                 {.backend = brazier::Backend::Cpu, .threads = args.engine.threads}, false) {
        const brazier::Effect effect = world().load(args.input);
        for (std::uint32_t copy = 0; copy < count; ++copy) {
            const std::uint32_t row = copy / 10;
            world().play(effect,
                         {.position = {.x = static_cast<float>(copy % 10), .y = 0, .z = static_cast<float>(row)}});
        }
    }

    [[nodiscard]] brazier::World& world() { return venue_.world(); }

    const brazier::DrawList& frame(const brazier::Viewpoint& viewpoint) {
        world().update(kFrameSeconds);
        venue_.draw(viewpoint, {});
        return venue_.list();
    }

private:
    Venue venue_;
};

/// Round the middles of the particles, in every third frame.
brazier::Box box_of_particles(const BenchArgs& args, std::uint32_t count) {
    Copies copies(args, count, false);
    brazier::Box box{.min = {.x = -1, .y = -1, .z = -1}, .max = {.x = 1, .y = 1, .z = 1}};
    for (std::uint32_t frame = 0; frame < kCopiesFrames; frame += 3) {
        copies.world().update(3 * kFrameSeconds);
        for (const brazier::Particle& particle : copies.world().read_particles()) {
            const auto [x, y, z] = particle.position;
            if (!std::isfinite(x + y + z)) continue;
            box.min = {.x = std::min(box.min.x, x), .y = std::min(box.min.y, y), .z = std::min(box.min.z, z)};
            box.max = {.x = std::max(box.max.x, x), .y = std::max(box.max.y, y), .z = std::max(box.max.z, z)};
        }
    }
    return box;
}

brazier::Viewpoint seeing_all(const BenchArgs& args, std::uint32_t count) {
    brazier::Viewpoint viewpoint{.fov = 35, .near_plane = 0.1F, .far_plane = 1e7F};
    if (args.camera && args.look_at) {
        viewpoint.position = *args.camera;
        viewpoint.target = *args.look_at;
    } else {
        const float aspect = static_cast<float>(args.size[0]) / static_cast<float>(args.size[1]);
        const brazier::Viewpoint framed = frame_box(box_of_particles(args, count), aspect);
        viewpoint.position = framed.position;
        viewpoint.target = framed.target;
        viewpoint.fov = framed.fov;
    }
    return viewpoint;
}

}  // namespace

void bench_copies(const BenchArgs& args) {
    if (args.input.empty()) throw UsageError("`copies` needs an --input");
    if (args.engine.backend == brazier::Backend::WebGpu) throw UsageError("`copies` times only the CPU back end");
    if (args.camera.has_value() != args.look_at.has_value()) throw UsageError("give both --camera and --look-at");
    const std::uint32_t count = args.count.value_or(args.small ? 10 : 100);
    const brazier::Viewpoint viewpoint = seeing_all(args, count);

    double mean_ms = 0;
    double worst_ms = 0;
    double records = 0;
    Copies timed(args, count, false);
    for (std::uint32_t frame = 0; frame < kCopiesFrames; ++frame) {
        const Stopwatch watch;
        const std::size_t listed = timed.frame(viewpoint).records.size();
        const double ms = watch.milliseconds();
        mean_ms += ms / kCopiesFrames;
        worst_ms = std::max(worst_ms, ms);
        records += static_cast<double>(listed) / kCopiesFrames;
    }

    // Counting costs a little, so it has a run of its own.
    double particles = 0;
    std::uint64_t dropped = 0;
    Copies counted(args, count, true);
    for (std::uint32_t frame = 0; frame < kCopiesFrames; ++frame) {
        counted.frame(viewpoint);
        const brazier::Statistics stats = counted.world().statistics();
        particles += static_cast<double>(stats.particles.value_or(0)) / kCopiesFrames;
        dropped = std::max(dropped, stats.dropped);
    }

    if (!args.json) {
        std::cout << count << " copies of " << printable(args.input) << " on the CPU: " << mean_ms << " ms a frame, "
                  << worst_ms << " ms at worst, " << particles << " particles, " << records << " records, " << dropped
                  << " dropped\n";
        return;
    }
    JsonLine line;
    line.add("case", "copies").add("backend", "cpu").add("count", count).add("frames", kCopiesFrames);
    line.add("cpu_ms", mean_ms).add("worst_ms", worst_ms);
    line.add("particles", particles).add("records", records).add("dropped", dropped);
    line.add("camera", {viewpoint.position.x, viewpoint.position.y, viewpoint.position.z});
    line.add("look_at", {viewpoint.target.x, viewpoint.target.y, viewpoint.target.z});
    std::cout << line.text() << std::flush;
}

}  // namespace cli
