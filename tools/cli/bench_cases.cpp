// The list of benchmarks, and the work of the effects' ones, through the public API.
#include "bench_cases.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "host_memory.h"
#include "report.h"
#include "scratch_folder.h"

namespace cli {
namespace {

/// The scene of `particles` in bench/peers/scenes.ts.
constexpr std::string_view kFountain = R"json({
  "format": "brazier-effect", "version": 1, "colorSpace": "linear",
  "emitters": [{
    "emit": { "count": COUNT }, "life": 2,
    "shape": { "type": "circle", "radius": 0 },
    "motion": { "speed": "5 * sqrt(random)", "velocity": [0, [9, 13], 0], "gravity": 9.8 },
    "size": 4, "color": { "gradient": [[0, [1, 0.7, 0.25]], [1, [0.2, 0.3, 1]]] }, FIELDS,
    "sprite": { "units": "pixels", "depthTest": false, "plateau": 2, "falloff": 1, "blend": "BLEND" }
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

constexpr std::string_view kClouds = R"json({
  "format": "brazier-effect", "version": 1,
  "emitters": [{
    "emit": { "count": COUNT }, "life": [4, 8],
    "shape": { "type": "box", "size": [1.2, 0.5, 1] }, "motion": { "velocity": [[-0.02, 0.02], 0, 0] },
    "size": WIDTH, "angle": [0, 360], "color": { "gradient": [[0, "#d8d0c4"], [1, "#485068"]] },
    "opacity": "0.1 * sin(pi * t)", "sprite": { "look": "puff", "units": "pixels", "blend": "normal" }
  }]
})json";

constexpr std::string_view kAnimal = R"json({
  "format": "brazier-effect", "version": 1,
  "emitters": [{
    "emit": { "count": COUNT }, "life": [0.8, 1.4],
    "shape": { "type": "SHAPE", "radius": 0.1 }, "motion": { "speed": SPEED, "gravity": GRAVITY },
    "size": SIZE, "angle": [0, 360], "opacity": "1 - t * t", "sprite": { "texture": "IMAGE.png", "blend": "BLEND" }
  }]
})json";

constexpr std::string_view kOneShot = R"json({
  "format": "brazier-effect", "version": 1,
  "emitters": [{
    "emit": { "bursts": [{ "count": 28 }] }, "life": [0.2, 0.4],
    "shape": { "type": "cone", "radius": 0.15, "angle": 14 }, "motion": { "speed": [0.8, 1.4] },
    "size": "0.08 * (1 - t)", "color": { "gradient": [[0, "#ffe666"], [1, "#ff3300"]] }, "opacity": "0.2 * (1 - t)"
  }]
})json";

std::string filled(std::string text, std::string_view blank, std::string_view filling) {
    return text.replace(text.find(blank), blank.size(), filling);
}

std::string filled(std::string text, std::string_view blank, double value) {
    std::ostringstream number;
    number << std::setprecision(10) << value;
    return filled(std::move(text), blank, number.str());
}

/// `fields` are the emitter's others. One of them has the blank GAIN.
Work play_fountain(brazier::World& world, std::uint32_t count, const BenchArgs& args, std::string_view fields,
                   std::string_view blend) {
    const double gain = std::min(1.0, 0.25 * args.size[0] * args.size[1] / count / 4);
    const std::string text = filled(filled(std::string(kFountain), "FIELDS", fields), "BLEND", blend);
    world.play(world.load_text(filled(filled(text, "COUNT", count), "GAIN", gain)));
    return {.viewpoint = {.position = {.x = 0, .y = 5, .z = 18},
                          .target = {.x = 0, .y = 3, .z = 0},
                          .near_plane = 1,
                          .far_plane = 100}};
}

Work fountain(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    return play_fountain(world, count, args, R"("brightness": GAIN)", "additive");
}

/// The fountain, simulated, over a floor and round a ball.
Work swarm(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    constexpr std::string_view kFields = R"("brightness": GAIN, "collision": { "with": [
        { "type": "plane", "position": [0, -0.1, 0] }, { "type": "sphere", "position": [2, 6, 0], "radius": 1.5 }] })";
    return play_fountain(world, count, args, kFields, "additive");
}

/// The fountain, blended, and so sorted.
Work smoke(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    return play_fountain(world, count, args, R"("opacity": GAIN)", "normal");
}

/// Places a metre apart in a square, and a view of them all.
class Grid {
public:
    explicit Grid(std::uint32_t count) : side_(static_cast<std::uint32_t>(std::ceil(std::sqrt(count)))) {}

    [[nodiscard]] brazier::Vec3 place(std::uint32_t number) const {
        const auto metres = [this](std::uint32_t step) {
            return static_cast<float>(step) - (static_cast<float>(side_ - 1) / 2);
        };
        return {.x = metres(number % side_), .y = 0, .z = metres(number / side_)};
    }

    [[nodiscard]] brazier::Viewpoint viewpoint() const {
        const float width = static_cast<float>(side_) + 1;
        return {.position = {.x = 0, .y = 0.65F * width, .z = 0.9F * width},
                .target = {.x = 0, .y = 0, .z = 0.12F * width}};
    }

private:
    std::uint32_t side_;
};

Work fires(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    const brazier::Effect fire = world.load("fire");
    const Grid grid(count);
    for (std::uint32_t number = 0; number < count; ++number) world.play(fire, {.position = grid.place(number)});
    return {.viewpoint = grid.viewpoint()};
}

Work sprites(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    world.play(world.load_text(filled(filled(std::string(kSprites), "COUNT", count), "WIDTH", args.pixels)));
    return {.viewpoint = {.position = {.x = 0, .y = 0, .z = 1}, .ortho_height = 0.9F}};
}

/// Soft puffs that each cover a quarter of the view, at many depths.
Work clouds(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    const double width = std::sqrt(args.size[0] * args.size[1] / 4.0);
    world.play(world.load_text(filled(filled(std::string(kClouds), "COUNT", count), "WIDTH", width)));
    return {.viewpoint = {.position = {.x = 0, .y = 0, .z = 1}, .ortho_height = 0.9F}};
}

/// Each has a shape, a motion, a size and an image of its own. One in three is blended.
std::string zoo_effect(std::uint32_t number) {
    constexpr auto kShapes = std::to_array<std::string_view>({"sphere", "cone", "circle", "hemisphere", "torus"});
    std::string text = filled(std::string(kAnimal), "SHAPE", kShapes[number % kShapes.size()]);
    text = filled(filled(text, "BLEND", number % 3 == 0 ? "normal" : "additive"), "IMAGE", number);
    text = filled(filled(text, "COUNT", 20 + (number % 17)), "SPEED", 0.2 + (number % 7 / 20.0));
    return filled(filled(text, "GRAVITY", (number % 11 / 10.0) - 0.5), "SIZE", 0.15 + (number % 13 / 100.0));
}

/// A flower, with its own colour and number of petals.
brazier::Image zoo_image(std::uint32_t number) {
    constexpr std::uint32_t kSide = 64;
    brazier::Image image{.width = kSide, .height = kSide, .rgba = {}};
    for (std::uint32_t texel = 0; texel < kSide * kSide; ++texel) {
        const std::uint32_t row = texel / kSide;
        const double x = (((texel % kSide) + 0.5) / kSide * 2) - 1;
        const double y = ((row + 0.5) / kSide * 2) - 1;
        const double edge = 0.75 + (0.25 * std::cos((3 + (number % 6)) * std::atan2(y, x)));
        for (const double turn : {0.0, 2.1, 4.2})
            image.rgba.push_back(static_cast<std::uint8_t>(150 + (100 * std::sin(number + turn))));
        image.rgba.push_back(static_cast<std::uint8_t>(255 * std::clamp(3 * (edge - std::hypot(x, y)), 0.0, 1.0)));
    }
    return image;
}

Work zoo(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    constexpr std::uint32_t kPlaysOfEach = 10;
    const ScratchFolder folder;
    const Grid grid(count * kPlaysOfEach);
    for (std::uint32_t number = 0; number < count; ++number) {
        brazier::save_png(zoo_image(number), folder.file(std::to_string(number) + ".png"));
        const brazier::Effect effect = world.load_text(zoo_effect(number), folder.file("effect.json"));
        for (std::uint32_t copy = 0; copy < kPlaysOfEach; ++copy)
            world.play(effect, {.position = grid.place((copy * count) + number)});
    }
    return {.viewpoint = grid.viewpoint()};
}

/// In every frame, so many one-shots are started and so many fires moved.
Work churn(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    const brazier::Effect fire = world.load("fire");
    const brazier::Effect spark = world.load_text(kOneShot);
    const Grid grid(count);
    std::vector<brazier::Play> fires(count);
    for (std::uint32_t number = 0; number < count; ++number)
        fires[number] = world.play(fire, {.position = grid.place(number)});
    const auto starts = std::make_shared<Starts>();
    starts->microseconds.reserve(args.frames + 3);  // Or growing it would count among a frame's allocations.
    const auto update = [&world, spark, grid, fires, starts](double time) {
        const auto sway = static_cast<float>(0.4 * std::sin(3 * time));
        for (std::uint32_t number = 0; number < fires.size(); ++number) {
            const brazier::Vec3 place = grid.place(number);
            world.move(fires[number], {.x = place.x + sway, .y = 0, .z = place.z});
        }
        const std::uint64_t before = allocations();
        const Stopwatch watch;
        for (std::uint32_t number = 0; number < fires.size(); ++number)
            world.play(spark, {.position = grid.place(number)});
        const double each = 1000 * watch.milliseconds() / static_cast<double>(fires.size());
        starts->allocations = allocations() - before;
        starts->microseconds.push_back(each);
    };
    return {.viewpoint = grid.viewpoint(), .update = update, .starts = starts};
}

constexpr auto kCases = std::to_array<Case>({
    {.name = "fountain", .count = 10'000'000, .small_count = 100'000, .depth = false, .build = fountain},
    {.name = "swarm", .count = 4'000'000, .small_count = 20'000, .depth = false, .build = swarm},
    {.name = "smoke", .count = 1'000'000, .small_count = 20'000, .depth = false, .build = smoke},
    {.name = "clouds", .count = 2'000, .small_count = 20, .depth = true, .build = clouds},
    {.name = "fires", .count = 10'000, .small_count = 1'000, .depth = true, .build = fires},
    {.name = "zoo", .count = 200, .small_count = 20, .depth = true, .build = zoo},
    {.name = "churn", .count = 1'000, .small_count = 100, .depth = true, .build = churn},
    {.name = "sprites", .count = 200'000, .small_count = 10'000, .depth = true, .build = sprites},
    {.name = "floor", .count = 1'000, .small_count = 100, .depth = true, .build = moving_tiles},
    {.name = "lights", .count = 256, .small_count = 28, .depth = true, .build = moving_lights},
    {.name = "crowd", .count = 10'000, .small_count = 100, .depth = true, .build = walking_crowd},
    {.name = "town", .count = 40'000, .small_count = 1'600, .depth = true, .build = town},
});

}  // namespace

std::span<const Case> all_cases() { return kCases; }

}  // namespace cli
