#include "framing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cli {
namespace {

using Point = std::array<float, 3>;

constexpr int kSampleTimes = 12;
constexpr std::uint32_t kMaxSampled = 20'000;

struct Extent {
    Point min{-0.5F, -0.5F, -0.5F}, max{0.5F, 0.5F, 0.5F};
    float largest_sprite = 0;  ///< Its radius in metres.
};

/// Derived bounds hold every extreme at once and would show a speck, so this looks at where the
/// particles really go, and leaves out the farthest few.
Extent measure(brazier::World& world, brazier::Effect effect, std::span<const brazier::Parameter> parameters,
               const PlayArgs& args) {
    world.set_budget("", kMaxSampled);
    const brazier::Play play = world.play(effect, {.seed = args.seed, .keep = true}, parameters);
    const double span = world.info(effect).duration ? showing_time(world.info(effect).duration) : 6;
    Extent extent;
    std::array<std::vector<float>, 3> lows;
    std::array<std::vector<float>, 3> highs;
    for (int sample = 1; sample <= kSampleTimes; ++sample) {
        world.seek(play, span * std::pow(sample / (kSampleTimes + 0.5), 2));
        for (const brazier::Particle& particle : world.read_particles()) {
            const Point center = {particle.position.x, particle.position.y, particle.position.z};
            const float radius =
                particle.size_in_pixels ? 0 : std::max(std::abs(particle.size.x), std::abs(particle.size.y)) / 2;
            if (particle.color.a < 0.02F ||
                !(std::abs(center[0]) + std::abs(center[1]) + std::abs(center[2]) + radius < 1e9F))
                continue;
            extent.largest_sprite = std::max(extent.largest_sprite, radius);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                lows[axis].push_back(center[axis] - radius);
                highs[axis].push_back(center[axis] + radius);
            }
        }
    }
    world.stop(play);
    world.set_budget("", args.budget);

    for (std::size_t axis = 0; axis < 3 && !lows[axis].empty(); ++axis) {
        std::ranges::sort(lows[axis]);
        std::ranges::sort(highs[axis], std::greater{});
        const std::size_t stragglers = lows[axis].size() / 200;
        extent.min[axis] = lows[axis][stragglers];
        extent.max[axis] = highs[axis][stragglers];
    }
    return extent;
}

brazier::Vec3 middle_of(const brazier::Box& box) {
    return {.x = (box.min.x + box.max.x) / 2, .y = (box.min.y + box.max.y) / 2, .z = (box.min.z + box.max.z) / 2};
}

}  // namespace

double showing_time(std::optional<double> duration) { return std::clamp(duration.value_or(3), 0.05, 10.0); }

brazier::Viewpoint frame_box(const brazier::Box& box, float aspect) {
    brazier::Viewpoint viewpoint{.target = middle_of(box), .fov = 35};
    const float radius =
        std::max(std::hypot(box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z) / 2, 1e-6F);
    const float slope = std::tan(viewpoint.fov * std::numbers::pi_v<float> / 360) * std::min(aspect, 1.0F);
    const float distance = radius / std::sin(std::atan(slope));
    viewpoint.position = {.x = viewpoint.target.x + (0.48F * distance),
                          .y = viewpoint.target.y + (0.42F * distance),
                          .z = viewpoint.target.z + (0.77F * distance)};
    viewpoint.near_plane = radius / 100;
    viewpoint.far_plane = radius * 1e4F;
    return viewpoint;
}

brazier::Viewpoint map_box(const brazier::Box& box) {
    const brazier::Vec3 middle = middle_of(box);
    const float side = std::max({box.max.x - box.min.x, box.max.z - box.min.z, 1e-3F});
    const float height = box.max.y - box.min.y + side;
    return {.position = {.x = middle.x, .y = middle.y + height, .z = middle.z},
            .target = middle,
            .near_plane = 0,
            .far_plane = 2 * height,
            .ortho_height = 1.05F * side};
}

brazier::Viewpoint frame_effect(brazier::World& world, brazier::Effect effect,
                                std::span<const brazier::Parameter> parameters, const PlayArgs& args, float aspect,
                                double time) {
    brazier::Viewpoint viewpoint;
    viewpoint.far_plane = 1e7F;
    if (args.camera && args.look_at) {
        viewpoint.position = *args.camera;
        viewpoint.target = *args.look_at;
        return viewpoint;
    }

    const Extent extent = measure(world, effect, parameters, args);
    const brazier::Vec3 velocity = args.velocity.value_or(brazier::Vec3{});
    const Point speed = {velocity.x, velocity.y, velocity.z};
    Point center;
    Point half;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float halfway = speed[axis] * static_cast<float>(time) / 2;
        center[axis] = ((extent.min[axis] + extent.max[axis]) / 2) + halfway;
        half[axis] = std::max((extent.max[axis] - extent.min[axis]) / 2, 0.01F) + std::abs(halfway) +
                     (axis == 1 ? 0 : args.spread);
    }

    // What lies along the ground is seen from higher up.
    const float pitch = std::lerp(0.6F, 0.2F, std::min(half[1] / std::max(half[0], half[2]), 1.0F));
    const float slope = std::tan(viewpoint.fov * std::numbers::pi_v<float> / 360);
    const float height = std::hypot(half[1] * std::cos(pitch), half[2] * std::sin(pitch));
    float distance = (1.1F * std::max(height, half[0] / aspect) / slope) + (0.6F * half[2]) + (0.25F * args.spread);
    // From outside, a field of stars would be too fine to see.
    const bool stays_put = args.spread == 0 && !args.velocity;
    if (stays_put && extent.largest_sprite > 0 && distance > 400 * extent.largest_sprite)
        distance = std::min(distance, half[2]);
    viewpoint.target = args.look_at.value_or(brazier::Vec3{.x = center[0], .y = center[1], .z = center[2]});
    const brazier::Vec3 above{.x = viewpoint.target.x,
                              .y = viewpoint.target.y + (distance * std::sin(pitch)),
                              .z = viewpoint.target.z + (distance * std::cos(pitch))};
    viewpoint.position = args.camera.value_or(above);
    viewpoint.near_plane = std::min(viewpoint.near_plane, distance / 20);
    return viewpoint;
}

}  // namespace cli
