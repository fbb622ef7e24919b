// Benchmarks that play ordinary effects through the public API.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "commands.h"
#include "report.h"

namespace cli {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

/// The scene of `particles` in bench/peers/three_gpu.mjs.
constexpr std::string_view kFountain = R"json({
  "format": "brazier-effect", "version": 1, "colorSpace": "linear",
  "emitters": [{
    "emit": { "count": COUNT }, "life": 2,
    "shape": { "type": "circle", "radius": 0 },
    "motion": { "speed": "5 * sqrt(random)", "velocity": [0, [9, 13], 0], "gravity": 9.8 },
    "size": 4, "color": { "gradient": [[0, [1, 0.7, 0.25]], [1, [0.2, 0.3, 1]]] }, "brightness": GAIN,
    "sprite": { "units": "pixels", "depthTest": false, "plateau": 2, "falloff": 1 }
  }]
})json";

/// Glows of one width all over the view, for finding where one rasteriser overtakes the other.
constexpr std::string_view kSprites = R"json({
  "format": "brazier-effect", "version": 1, "colorSpace": "linear",
  "emitters": [{
    "emit": { "count": COUNT }, "life": 2,
    "shape": { "type": "box", "size": [1.6, 0.9, 0.01] },
    "size": WIDTH, "color": "#ff9940", "brightness": 0.02, "sprite": { "units": "pixels" }
  }]
})json";

std::string filled(std::string text, std::string_view blank, double value) {
    std::ostringstream number;
    number << std::setprecision(10) << value;
    return text.replace(text.find(blank), blank.size(), number.str());
}

brazier::Viewpoint fountain(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    const double gain = std::min(1.0, 0.25 * args.size[0] * args.size[1] / count / 4);
    world.play(world.load_text(filled(filled(std::string(kFountain), "COUNT", count), "GAIN", gain)));
    return {
        .position = {.x = 0, .y = 5, .z = 18}, .target = {.x = 0, .y = 3, .z = 0}, .near_plane = 1, .far_plane = 100};
}

brazier::Viewpoint fires(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    const brazier::Effect fire = world.load("fire");
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const auto metres = [side](std::uint32_t place) {
        return static_cast<float>(place) - (static_cast<float>(side - 1) / 2);
    };
    for (std::uint32_t number = 0; number < count; ++number)
        world.play(fire, {.position = {.x = metres(number % side), .y = 0, .z = metres(number / side)}});
    const float width = static_cast<float>(side) + 1;
    return {.position = {.x = 0, .y = 0.65F * width, .z = 0.9F * width},
            .target = {.x = 0, .y = 0, .z = 0.12F * width}};
}

brazier::Viewpoint sprites(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    world.play(world.load_text(filled(filled(std::string(kSprites), "COUNT", count), "WIDTH", args.pixels)));
    return {.position = {.x = 0, .y = 0, .z = 1}, .ortho_height = 0.9F};
}

struct Case {
    std::string_view name;
    std::uint32_t count, small_count;
    bool depth;
    brazier::Viewpoint (*build)(brazier::World&, std::uint32_t count, const BenchArgs&);
};

constexpr auto kCases = std::to_array<Case>({
    {.name = "fountain", .count = 10'000'000, .small_count = 100'000, .depth = false, .build = fountain},
    {.name = "fires", .count = 10'000, .small_count = 1'000, .depth = true, .build = fires},
    {.name = "sprites", .count = 200'000, .small_count = 10'000, .depth = true, .build = sprites},
});

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

struct Timing {
    brazier::AdapterInfo adapter;
    std::uint32_t count = 0;
    std::vector<double> frame_ms, cpu_ms, gpu_ms;
    brazier::Statistics last;
    std::vector<float> light;
};

/// Counting particles and GPU time costs a little, so the frames that are reported are run without.
Timing run(const Case& test, const BenchArgs& args, bool measure) {
    brazier::Stage stage({.width = args.size[0],
                          .height = args.size[1],
                          .depth = test.depth,
                          .world = {.particle_budget = 1U << 30U, .measure = measure}});
    brazier::World& world = stage.world();
    Timing timing;
    timing.adapter = stage.adapter();
    timing.count = args.count.value_or(args.small || stage.adapter().software ? test.small_count : test.count);
    const brazier::Viewpoint viewpoint = test.build(world, timing.count, args);

    const auto phase = [&](std::uint32_t most_frames, double seconds) {
        timing.frame_ms = timing.cpu_ms = timing.gpu_ms = {};
        const Stopwatch whole;
        do {
            const Stopwatch watch;
            world.update(kFrameSeconds);
            stage.draw(viewpoint, {.raster = args.raster});
            timing.cpu_ms.push_back(watch.milliseconds());
            world.wait();
            timing.frame_ms.push_back(watch.milliseconds());
            if (const auto gpu_ms = world.statistics().gpu_ms) timing.gpu_ms.push_back(*gpu_ms);
        } while (timing.frame_ms.size() < most_frames &&
                 (timing.frame_ms.size() < 3 || whole.milliseconds() < seconds * 1000));
    };
    if (!measure) phase(args.frames, args.seconds / 2);  // To warm up.
    phase(measure ? std::min(args.frames, 20U) : args.frames, measure ? 0 : args.seconds);
    timing.last = world.statistics();
    if (!measure) timing.light = stage.capture_light();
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
    const Timing counted = run(test, args, true);
    announce(timed.adapter);
    const brazier::Image image = picture(timed.light, args.size);
    if (!args.pictures.empty()) brazier::save_png(image, args.pictures + "/" + std::string(test.name) + ".png");

    const brazier::Statistics& stats = timed.last;
    if (!args.json) {
        std::cout << std::fixed << std::setprecision(3) << test.name << " on " << timed.adapter.name << ": "
                  << median(timed.frame_ms) << " ms a frame, " << median(timed.cpu_ms) << " ms of CPU, "
                  << counted.last.particles.value_or(0) << " particles, " << stats.draw_calls << " draws, "
                  << stats.upload_bytes << " bytes uploaded\n";
        return;
    }
    double lit = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4)
        lit += image.rgba[at] + image.rgba[at + 1] + image.rgba[at + 2] > 0 ? 1 : 0;
    JsonLine line;
    line.add("case", test.name).add("adapter", timed.adapter.name).add("count", timed.count);
    line.add("size", std::to_string(args.size[0]) + "x" + std::to_string(args.size[1]))
        .add("frames", timed.frame_ms.size());
    line.add("frame_ms", median(timed.frame_ms)).add("cpu_ms", median(timed.cpu_ms));
    line.add("gpu_ms", counted.gpu_ms.empty() ? std::nullopt : std::optional(median(counted.gpu_ms)));
    line.add("upload_bytes", stats.upload_bytes)
        .add("gpu_bytes", stats.gpu_bytes)
        .add("plays", stats.plays)
        .add("particles", counted.last.particles);
    line.add("draw_calls", stats.draw_calls)
        .add("dispatches", stats.dispatches)
        .add("lit_fraction", lit / args.size[0] / args.size[1]);
    std::cout << line.text() << std::flush;
}

}  // namespace

std::vector<std::string> bench_cases() {
    std::vector<std::string> names;
    names.reserve(kCases.size());
    for (const Case& test : kCases) names.emplace_back(test.name);
    return names;
}

void bench(const BenchArgs& args) {
    for (const std::string& name : args.cases.empty() ? bench_cases() : args.cases)
        report(*std::ranges::find(kCases, name, &Case::name), args);
}

}  // namespace cli
