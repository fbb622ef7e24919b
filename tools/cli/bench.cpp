// Times the benchmarks, and reports on them.
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <numbers>
#include <thread>

#include "bench_cases.h"
#include "host_memory.h"
#include "report.h"
#include "venue.h"

namespace cli {
namespace {

/// Ten million would make a list of 640 MB.
constexpr std::uint32_t kMostOnTheCpu = 1'000'000;

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

double median(const std::vector<double>& values) { return quantile(values, 0.5); }

struct Frames {
    std::vector<double> frame_ms, cpu_ms, update_ms, gpu_ms;
    std::map<std::string, std::vector<double>> pass_ms;
    std::uint64_t allocations = 0;  ///< In the frame that made most.
};

struct Timing {
    brazier::AdapterInfo adapter;
    brazier::Backend backend = brazier::Backend::Auto;
    std::optional<std::size_t> records;  ///< In the last list.
    std::uint32_t count = 0;
    Frames frames;
    brazier::Statistics last;
    std::vector<float> light;
    std::vector<double> pick_us;
    Starts starts;
    std::optional<brazier::Tuning> tuning;
    std::optional<std::uint64_t> host_bytes;
};

/// Through pixels all over the view, each after a frame's changes.
std::vector<double> time_picks(brazier::World& world, const Work& work, Size size) {
    const brazier::Camera camera =
        work.viewpoint.camera(static_cast<float>(size[0]) / static_cast<float>(size[1]), true);
    std::vector<double> times;
    for (std::uint32_t number = 0; number < 1000; ++number) {
        if (work.update) work.update(number * kFrameSeconds);
        const brazier::Vec2 pixel{.x = static_cast<float>(number * 7919 % size[0]),
                                  .y = static_cast<float>(number * 5003 % size[1])};
        const Stopwatch watch;
        static_cast<void>(world.scenery().pick_pixel(camera, {.width = size[0], .height = size[1]}, pixel));
        times.push_back(1000 * watch.milliseconds());
    }
    return times;
}

/// At least three, however long they take.
Frames time_frames(Venue& venue, const Work& work, const BenchArgs& args, std::uint32_t most, double seconds) {
    brazier::World& world = venue.world();
    if (work.starts) work.starts->microseconds.clear();
    Frames frames;
    const Stopwatch whole;
    do {
        const std::uint64_t allocated = allocations_on_all_threads();
        const Stopwatch watch;
        world.update(kFrameSeconds);
        if (work.update) work.update(world.time());
        const double update_ms = watch.milliseconds();
        venue.draw(work.viewpoint, {.raster = args.raster, .occlusion = args.occlusion});
        const double cpu_ms = watch.milliseconds();
        frames.allocations = std::max(frames.allocations, allocations_on_all_threads() - allocated);
        world.wait();
        frames.frame_ms.push_back(watch.milliseconds());
        frames.update_ms.push_back(update_ms);
        frames.cpu_ms.push_back(cpu_ms);
        if (const auto gpu_ms = world.statistics().gpu_ms) {
            frames.gpu_ms.push_back(*gpu_ms);
            for (const auto& [name, ms] : world.inspect().passes) frames.pass_ms[name].push_back(ms);
        }
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(args.pace_ms - watch.milliseconds()));
    } while (frames.frame_ms.size() < most && (frames.frame_ms.size() < 3 || whole.milliseconds() < seconds * 1000));
    return frames;
}

brazier::StageOptions stage_for(const Case& test, const BenchArgs& args, bool measure) {
    return {.width = args.size[0],
            .height = args.size[1],
            .depth = test.depth,
            .samples = args.samples,
            .world = {.particle_budget = 1U << 30U, .measure = measure, .scenery = {.lights_per_cluster = 1024}}};
}

/// Each of its metres is a tenth of the view's height.
void add_guest(brazier::World& world, const std::string& input, const brazier::Viewpoint& viewpoint) {
    const brazier::Vec3 eye = viewpoint.position;
    const brazier::Vec3 middle = viewpoint.target;
    const float distance = std::hypot(eye.x - middle.x, eye.y - middle.y, eye.z - middle.z);
    const float height = viewpoint.ortho_height > 0
                             ? viewpoint.ortho_height
                             : 2 * distance * std::tan(viewpoint.fov * std::numbers::pi_v<float> / 360);
    world.pause(world.play(world.load(input), {.position = middle, .scale = height / 10, .time = 1, .keep = true}));
}

Work build(const Case& test, brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    Work work = test.build(world, count, args);
    if (!args.guest.empty()) add_guest(world, args.guest, work.viewpoint);
    if (!args.away) return work;
    const brazier::Vec3 eye = work.viewpoint.position;
    brazier::Vec3& target = work.viewpoint.target;
    target = {.x = (2 * eye.x) - target.x, .y = (2 * eye.y) - target.y, .z = (2 * eye.z) - target.z};
    return work;
}

/// What the host moves is pictured at one second, as a peer's is.
std::vector<float> last_light(Venue& venue, const Work& work, const BenchArgs& args) {
    if (work.update) work.update(1);
    if (work.seek) work.seek(1);
    venue.draw(work.viewpoint, {.raster = args.raster, .occlusion = args.occlusion});
    return venue.stage().capture_light();
}

/// For the CPU back end, which is timed with no stage.
std::vector<float> light_on_a_stage(const Case& test, std::uint32_t count, const BenchArgs& args) {
    Venue venue(stage_for(test, args, false), args.engine, true);
    const Work work = build(test, venue.world(), count, args);
    venue.world().update(1);
    return last_light(venue, work, args);
}

/// Counting particles and GPU time costs a little, so the frames that are reported are run without.
Timing run(const Case& test, const BenchArgs& args, bool measure) {
    Venue venue(stage_for(test, args, measure), args.engine, false);
    brazier::World& world = venue.world();
    Timing timing;
    timing.adapter = venue.has_stage() ? venue.stage().adapter() : brazier::AdapterInfo{.name = "the CPU"};
    timing.backend = world.backend();
    const std::uint32_t usual = venue.has_stage() ? test.count : std::min(test.count, kMostOnTheCpu);
    timing.count = args.count.value_or(args.small || timing.adapter.software ? test.small_count : usual);
    const std::optional<std::uint64_t> heap_before = heap_bytes();
    const Work work = build(test, world, timing.count, args);

    const std::uint32_t frames = measure ? std::min(args.frames, 30U) : args.frames;
    time_frames(venue, work, args, frames, args.seconds / 2);  // To warm up.
    timing.frames = time_frames(venue, work, args, frames, measure ? args.seconds / 4 : args.seconds);
    if (const auto after = heap_bytes(); after && heap_before)
        timing.host_bytes = std::max(*after, *heap_before) - *heap_before;
    if (work.starts) timing.starts = *work.starts;
    timing.last = world.statistics();
    timing.tuning = world.tuning();
    if (measure) return timing;

    if (venue.has_stage()) {
        timing.light = last_light(venue, work, args);
    } else {
        timing.records = venue.list().records.size();
        if (!args.pictures.empty()) timing.light = light_on_a_stage(test, timing.count, args);
    }
    if (timing.last.instances > 0) timing.pick_us = time_picks(world, work, args.size);
    return timing;
}

/// With the tone curve of the peers' pictures, so that they can be compared.
brazier::Image picture(const std::vector<float>& light, Size size) {
    brazier::Image image{.width = size[0], .height = size[1], .rgba = std::vector<std::uint8_t>(light.size(), 255)};
    for (std::size_t at = 0; at < light.size(); ++at) {
        if (at % 4 != 3)
            image.rgba[at] = static_cast<std::uint8_t>(255 * std::pow(1 - std::exp(-1.5 * light[at]), 1 / 2.2));
    }
    return image;
}

void report(const Case& test, const BenchArgs& args) {
    const Timing timed = run(test, args, false);
    if (timed.last.dropped > 0) {
        throw brazier::Error(brazier::ErrorCode::OverLimit, std::string(test.name) + ": this device has no room for " +
                                                                std::to_string(timed.last.dropped) +
                                                                " of the particles");
    }
    const Timing counted = run(test, args, true);
    announce(timed.adapter);
    const brazier::Image image = picture(timed.light, args.size);
    if (!args.pictures.empty()) brazier::save_png(image, args.pictures + "/" + std::string(test.name) + ".png");

    const brazier::Statistics& stats = timed.last;
    if (!args.json) {
        std::cout << std::fixed << std::setprecision(3) << test.name << " on " << timed.adapter.name << ": "
                  << median(timed.frames.frame_ms) << " ms a frame, " << median(timed.frames.cpu_ms) << " ms of CPU, "
                  << counted.last.particles.value_or(0) << " particles, " << stats.instances << " instances, "
                  << stats.draw_calls << " draws, " << stats.upload_bytes << " bytes uploaded\n";
        return;
    }
    double lit = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4)
        lit += image.rgba[at] + image.rgba[at + 1] + image.rgba[at + 2] > 0 ? 1 : 0;
    JsonLine line;
    line.add("case", test.name).add("adapter", timed.adapter.name).add("backend", name_of(timed.backend));
    line.add("count", timed.count).add("samples", args.samples);
    line.add("size", std::to_string(args.size[0]) + "x" + std::to_string(args.size[1]))
        .add("frames", timed.frames.frame_ms.size());
    line.add("frame_ms", median(timed.frames.frame_ms))
        .add("cpu_ms", median(timed.frames.cpu_ms))
        .add("update_ms", median(timed.frames.update_ms));
    line.add("gpu_ms", counted.frames.gpu_ms.empty() ? std::nullopt : std::optional(median(counted.frames.gpu_ms)));
    line.add("upload_bytes", stats.upload_bytes)
        .add("gpu_bytes", stats.gpu_bytes)
        .add("host_bytes", timed.host_bytes)
        .add("plays", stats.plays)
        .add("particles", counted.last.particles);
    if (stats.instances > 0) {
        line.add("instances", stats.instances).add("instances_drawn", counted.last.instances_drawn);
        line.add("lights", stats.lights).add("full_clusters", counted.last.full_clusters);
    }
    if (!timed.pick_us.empty())
        line.add("pick_us", quantile(timed.pick_us, 0.5)).add("pick_us_p99", quantile(timed.pick_us, 0.99));
    if (!timed.starts.microseconds.empty())
        line.add("start_us", median(timed.starts.microseconds)).add("start_allocations", timed.starts.allocations);
    if (timed.records) line.add("records", timed.records).add("allocations", timed.frames.allocations);
    if (const auto& costs = timed.tuning) {
        line.add("tuning", {costs->quad, costs->quad_pixel, costs->tile, costs->tile_pixel, costs->splat,
                            costs->splat_pixel, costs->composite_pixel});
    }
    JsonLine passes;
    for (const auto& [name, times] : counted.frames.pass_ms) passes.add(name, static_cast<float>(median(times)));
    line.add("pass_ms", passes);
    line.add("draw_calls", stats.draw_calls).add("dispatches", stats.dispatches);
    if (!timed.light.empty()) line.add("lit_fraction", lit / args.size[0] / args.size[1]);
    std::cout << line.text() << std::flush;
}

}  // namespace

std::vector<std::string> bench_cases() {
    std::vector<std::string> names;
    names.reserve(all_cases().size() + 2);
    names.emplace_back("start");  // First, before the others have warmed any cache.
    for (const Case& test : all_cases()) names.emplace_back(test.name);
    names.emplace_back("copies");
    return names;
}

void bench(const BenchArgs& args) {
    // The library shares Highway's choice of target with this program.
    if (args.scalar) hwy::DisableTargets(~(HWY_SCALAR | HWY_EMU128));
    for (const std::string& name : args.cases.empty() ? bench_cases() : args.cases) {
        if (name == "start") {
            bench_start(args);
        } else if (name == "copies") {
            if (!args.cases.empty() || !args.input.empty()) bench_copies(args);
        } else {
            report(*std::ranges::find(all_cases(), name, &Case::name), args);
        }
    }
}

}  // namespace cli
