// The work of the scenery's benchmarks, through the public API.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "bench_cases.h"

namespace cli {
namespace {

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

}  // namespace

/// The scene of `floor` in bench/peers/scenes.ts: the host moves 400 scattered tiles in every frame.
Work moving_tiles(brazier::World& world, std::uint32_t side, const BenchArgs& /*args*/) {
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

/// The scene of `lights` in bench/peers/scenes.ts: the host moves and dims every light in every frame.
Work moving_lights(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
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

/// Houses with trees between them and no levels of detail, seen from the height at which nine tenths are hidden.
Work town(brazier::World& world, std::uint32_t count, const BenchArgs& /*args*/) {
    constexpr float kPlot = 14;
    constexpr float kHouse = 9;
    if (count > world.limits().instances / 4) throw UsageError("this device cannot hold so many houses");
    brazier::Scenery& scenery = world.scenery();
    const brazier::Mesh walls = world.add_mesh(brazier::make_box());
    const brazier::Mesh roof = world.add_mesh(brazier::make_cone(0.6F * kHouse, 3, 64));
    const brazier::Mesh tree = world.add_mesh(brazier::make_sphere(1.5F, 48));
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const float width = kPlot * static_cast<float>(side);
    std::vector<brazier::InstanceData> things{
        {.mesh = world.add_mesh(brazier::make_plane(width, width)), .tint = from_linear(0.2, 0.2, 0.2)}};
    Random random;
    for (std::uint32_t number = 0; number < count; ++number) {
        const std::uint32_t row = number / side;
        const float x = (kPlot * (static_cast<float>(number % side) + 0.5F)) - (width / 2);
        const float z = (kPlot * (static_cast<float>(row) + 0.5F)) - (width / 2);
        const auto height = static_cast<float>(6 + (8 * random()));
        things.push_back({.mesh = walls,
                          .position = {.x = x, .y = height / 2, .z = z},
                          .scale = {.x = kHouse, .y = height, .z = kHouse},
                          .tint = from_hsl(0.1, 0.3, 0.3 + (0.4 * random()))});
        things.push_back(
            {.mesh = roof, .position = {.x = x, .y = height + 1.5F, .z = z}, .tint = from_linear(0.5, 0.1, 0.05)});
        for (const float step : {0.0F, kPlot / 2}) {
            things.push_back({.mesh = tree,
                              .position = {.x = x + step, .y = 1.5F, .z = z + (kPlot / 2) - step},
                              .tint = from_linear(0.05, 0.3, 0.05)});
        }
    }
    scenery.add(things);
    return {.viewpoint = {.position = {.x = -width / 2, .y = 12.72F + (width / 1150), .z = width / 2},
                          .target = {.x = 0, .y = 0, .z = 0.1F * width},
                          .near_plane = 0.5F,
                          .far_plane = 2 * width}};
}

}  // namespace cli
