// The work that each benchmark does, through the public API.
#include "bench_cases.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numbers>
#include <set>
#include <sstream>

namespace cli {
namespace {

/// The scene of `particles` in bench/peers/three_gpu.mjs.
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

Work fires(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    const brazier::Effect fire = world.load("fire");
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const auto metres = [side](std::uint32_t place) {
        return static_cast<float>(place) - (static_cast<float>(side - 1) / 2);
    };
    for (std::uint32_t number = 0; number < count; ++number)
        world.play(fire, {.position = {.x = metres(number % side), .y = 0, .z = metres(number / side)}});
    const float width = static_cast<float>(side) + 1;
    return {.viewpoint = {.position = {.x = 0, .y = 0.65F * width, .z = 0.9F * width},
                          .target = {.x = 0, .y = 0, .z = 0.12F * width}}};
}

Work sprites(brazier::World& world, std::uint32_t count, const BenchArgs& args) {
    world.play(world.load_text(filled(filled(std::string(kSprites), "COUNT", count), "WIDTH", args.pixels)));
    return {.viewpoint = {.position = {.x = 0, .y = 0, .z = 1}, .ortho_height = 0.9F}};
}

/// The peers' own generator, so that both draw the same scene.
class Random {
public:
    double operator()() {
        state_ = (state_ * 1664525U) + 1013904223U;
        return state_ / 4294967296.0;
    }

private:
    std::uint32_t state_ = 1;
};

/// three.js's numbers are linear, and its intensities pi times ours.
constexpr float kPi = std::numbers::pi_v<float>;

brazier::Color from_linear(double r, double g, double b) {
    const auto encoded = [](double light) {
        return static_cast<float>(light <= 0.0031308 ? 12.92 * light : (1.055 * std::pow(light, 1 / 2.4)) - 0.055);
    };
    return {.r = encoded(r), .g = encoded(g), .b = encoded(b)};
}

brazier::Color from_hsl(double hue, double saturation, double lightness) {
    const auto channel = [&](double twelfths) {
        const double place = std::fmod(twelfths + (12 * hue), 12);
        return lightness - (saturation * std::min(lightness, 1 - lightness) *
                            std::clamp(std::min(place - 3, 9 - place), -1.0, 1.0));
    };
    return from_linear(channel(0), channel(8), channel(4));
}

brazier::Sky ambient(float intensity) { return {.color = {}, .ground = {}, .intensity = intensity / kPi}; }

/// The scene of `floor` in three_gpu.mjs: the host moves 400 scattered tiles in every frame.
Work floor(brazier::World& world, std::uint32_t side, const BenchArgs& /*args*/) {
    if (side > 4096) throw UsageError("a floor can have at most 4096 tiles a side");
    brazier::Scenery& scenery = world.scenery();
    scenery.set_environment(
        {.sun = {.direction = {.x = 1, .y = 3, .z = 2}, .intensity = 2.5F / kPi}, .sky = ambient(0.3F)});
    const auto width = static_cast<float>(side);
    const auto place = [side, width](std::uint32_t tile, double y) {
        const std::uint32_t row = tile / side;
        return brazier::Vec3{.x = static_cast<float>(tile % side) - (width / 2),
                             .y = static_cast<float>(y),
                             .z = static_cast<float>(row) - (width / 2)};
    };
    Random random;
    std::set<std::uint32_t> chosen;
    while (chosen.size() < std::min(400U, side * side))
        chosen.insert(static_cast<std::uint32_t>(random() * side * side));

    const brazier::InstanceData tile{.mesh = world.add_mesh(brazier::make_box({.x = 0.92F, .y = 0.3F, .z = 0.92F})),
                                     .material = scenery.add_material({.roughness = 1})};
    std::vector<brazier::InstanceData> tiles(std::size_t{side} * side, tile);
    for (std::uint32_t number = 0; number < tiles.size(); ++number) {
        tiles[number].position = place(number, 0);
        tiles[number].tint =
            chosen.contains(number) ? from_linear(1, 0.3, 0.05) : from_hsl(0.55, 0.3, 0.15 + (0.15 * random()));
    }
    const std::vector<brazier::Instance> all = scenery.add(tiles);
    std::vector<brazier::Instance> moving;
    moving.reserve(chosen.size());
    for (const std::uint32_t number : chosen) moving.push_back(all[number]);

    const auto update = [&scenery, place, moving, numbers = std::vector(chosen.begin(), chosen.end()),
                         changes = std::vector<brazier::InstanceChange>(chosen.size())](double time) mutable {
        for (std::size_t at = 0; at < numbers.size(); ++at)
            changes[at].position = place(numbers[at], 1 + std::sin((4 * time) + numbers[at]));
        scenery.set_each(moving, changes);
    };
    return {.viewpoint = {.position = {.x = 0, .y = 0.85F * width, .z = 0.9F * width},
                          .target = {.x = 0, .y = 0, .z = 0.12F * width},
                          .near_plane = width / 10,
                          .far_plane = 3 * width},
            .update = update};
}

/// The scene of `lights` in three_gpu.mjs: the host moves and dims every light in every frame.
Work lights(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    brazier::Scenery& scenery = world.scenery();
    scenery.set_environment({.sun = {.intensity = 0}, .sky = ambient(0.25F)});
    scenery.add({.mesh = world.add_mesh(brazier::make_plane(40, 40)),
                 .material = scenery.add_material({.color = brazier::Color::hex(0x999999)})});
    const brazier::Mesh box = world.add_mesh(brazier::make_box({.x = 0.4F, .y = 0.6F, .z = 0.4F}));
    Random random;
    const auto spread = [&random] { return static_cast<float>((36 * random()) - 18); };
    for (int kind = 0; kind < 5; ++kind) {
        const brazier::Material material =
            scenery.add_material({.color = from_hsl(kind / 5.0, 0.4, 0.6), .roughness = 0.6F});
        for (int copy = 0; copy < 170; ++copy) {
            const auto half_turn = static_cast<float>(3 * random());
            scenery.add({.mesh = box,
                         .material = material,
                         .position = {.x = spread(), .y = 0.3F, .z = spread()},
                         .rotation = {.y = std::sin(half_turn), .w = std::cos(half_turn)}});
        }
    }

    std::vector<std::pair<brazier::Light, brazier::LightData>> lamps(count);
    for (auto& [light, data] : lamps) {
        data = {.color = from_hsl(random(), 0.9, 0.6), .range = 4, .size = 0};
        data.position = {.x = spread(), .y = 1.2F, .z = spread()};
        light = scenery.add_light(data);
    }
    return {.viewpoint = {.position = {.x = 0, .y = 22, .z = 22},
                          .target = {.x = 0, .y = 0, .z = 3},
                          .near_plane = 1,
                          .far_plane = 100},
            .update = [&scenery, lamps](double time) {
                float phase = 0;
                for (auto [light, data] : lamps) {
                    data.position.x += std::cos(static_cast<float>(time) + phase);
                    data.position.z += std::sin(static_cast<float>(time) + phase);
                    data.intensity = (6 + std::sin(static_cast<float>(9 * time) + phase++)) / kPi;
                    scenery.set_light(light, data);
                }
            }};
}

constexpr auto kCases = std::to_array<Case>({
    {.name = "fountain", .count = 10'000'000, .small_count = 100'000, .depth = false, .build = fountain},
    {.name = "swarm", .count = 4'000'000, .small_count = 20'000, .depth = false, .build = swarm},
    {.name = "smoke", .count = 1'000'000, .small_count = 20'000, .depth = false, .build = smoke},
    {.name = "fires", .count = 10'000, .small_count = 1'000, .depth = true, .build = fires},
    {.name = "sprites", .count = 200'000, .small_count = 10'000, .depth = true, .build = sprites},
    {.name = "floor", .count = 1'000, .small_count = 100, .depth = true, .build = floor},
    {.name = "lights", .count = 256, .small_count = 28, .depth = true, .build = lights},
});

}  // namespace

std::span<const Case> all_cases() { return kCases; }

}  // namespace cli
