// The time for many copies of one file, all begun at once: the mean of their first two seconds.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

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
    Copies(const BenchArgs& args, EngineArgs engine, bool measure)
        : venue_({.width = args.size[0],
                  .height = args.size[1],
                  .samples = args.samples,
                  .world = {.measure = measure, .host = args.host}},
                 engine, false),
          effect_(world().load(args.input)),
          raster_(args.raster) {}

    [[nodiscard]] Venue& venue() { return venue_; }
    [[nodiscard]] brazier::World& world() { return venue_.world(); }

    /// In the place of any that are playing.
    void begin(std::uint32_t count) {
        world().stop_all();
        for (std::uint32_t copy = 0; copy < count; ++copy) {
            const std::uint32_t row = copy / 10;
            world().play(
                effect_,
                {.position = {.x = static_cast<float>(copy % 10), .y = 0, .z = static_cast<float>(row)}, .seed = copy});
        }
    }

    void draw(const brazier::Viewpoint& viewpoint) {
        world().update(kFrameSeconds);
        venue_.draw(viewpoint, {.raster = raster_});
    }

private:
    Venue venue_;
    brazier::Effect effect_;
    brazier::Raster raster_;
};

/// Means over the frames, but for the worst.
struct Times {
    double frame_ms = 0, cpu_ms = 0, worst_ms = 0, records = 0;
};

Times time_copies(Copies& copies, std::uint32_t count, const brazier::Viewpoint& viewpoint) {
    Times times;
    copies.begin(count);
    for (std::uint32_t frame = 0; frame < kCopiesFrames; ++frame) {
        const Stopwatch watch;
        copies.draw(viewpoint);
        times.cpu_ms += watch.milliseconds() / kCopiesFrames;
        copies.world().wait();
        const double ms = watch.milliseconds();
        times.frame_ms += ms / kCopiesFrames;
        times.worst_ms = std::max(times.worst_ms, ms);
        times.records += static_cast<double>(copies.venue().list().records.size()) / kCopiesFrames;
    }
    return times;
}

struct Counts {
    double particles = 0;
    std::uint64_t dropped = 0;
    std::map<std::string, double> pass_ms;
};

/// Counting costs a little, so it has a run of its own.
Counts count_copies(const BenchArgs& args, std::uint32_t count, const brazier::Viewpoint& viewpoint) {
    Counts counts;
    Copies copies(args, args.engine, true);
    copies.begin(count);
    for (std::uint32_t frame = 0; frame < kCopiesFrames; ++frame) {
        copies.draw(viewpoint);
        copies.world().wait();
        const brazier::Statistics stats = copies.world().statistics();
        counts.particles += static_cast<double>(stats.particles.value_or(0)) / kCopiesFrames;
        counts.dropped = std::max(counts.dropped, stats.dropped);
        for (const auto& [name, ms] : copies.world().inspect().passes) counts.pass_ms[name] += ms / kCopiesFrames;
    }
    return counts;
}

/// Round the middles of the particles, in every third frame.
brazier::Box box_of_particles(const BenchArgs& args, std::uint32_t count) {
    Copies copies(args, {.backend = brazier::Backend::Cpu, .threads = args.engine.threads}, false);
    copies.begin(count);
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
    if (args.camera.has_value() != args.look_at.has_value()) throw UsageError("give both --camera and --look-at");
    const std::uint32_t count = args.count.value_or(args.small ? 10 : 100);
    const brazier::Viewpoint viewpoint = seeing_all(args, count);

    Copies timed(args, args.engine, false);
    std::optional<double> empty_ms;
    if (timed.venue().has_stage()) {
        announce(timed.venue().stage().adapter());
        time_copies(timed, count, viewpoint);  // So that its buffers have grown.
        empty_ms = time_copies(timed, 0, viewpoint).frame_ms;
    }
    const Times times = time_copies(timed, count, viewpoint);
    const Counts counts = count_copies(args, count, viewpoint);

    const std::string_view backend = name_of(timed.world().backend());
    if (!args.json) {
        std::cout << count << " copies of " << printable(args.input) << " on the back end " << backend << ": "
                  << times.frame_ms << " ms a frame, " << times.worst_ms << " ms at worst, " << counts.particles
                  << " particles, " << counts.dropped << " dropped\n";
        return;
    }
    JsonLine line;
    line.add("case", "copies").add("backend", backend).add("count", count).add("frames", kCopiesFrames);
    line.add("samples", args.samples).add("frame_ms", times.frame_ms).add("empty_ms", empty_ms);
    line.add("cpu_ms", times.cpu_ms).add("worst_ms", times.worst_ms);
    line.add("particles", counts.particles).add("records", times.records).add("dropped", counts.dropped);
    JsonLine passes;
    for (const auto& [name, ms] : counts.pass_ms) passes.add(name, static_cast<float>(ms));
    line.add("pass_ms", passes);
    line.add("camera", {viewpoint.position.x, viewpoint.position.y, viewpoint.position.z});
    line.add("look_at", {viewpoint.target.x, viewpoint.target.y, viewpoint.target.z});
    std::cout << line.text() << std::flush;
}

}  // namespace cli
