#include "world/arguments.h"

#include <algorithm>

#include "core/text.h"

namespace brazier {
namespace {

constexpr double kMaxPlaces = 1U << 20U;
/// Seconds. A timer that starts during a frame can be later than that frame's own time stamp, by as long as it took.
constexpr double kLongestStepBack = 1;

void require(bool holds, std::string_view cause) {
    if (!holds) fail(ErrorCode::BadArgument, cause);
}

void check_options(const DrawOptions& options) {
    checked_number(options.coarseness, "the coarseness", 0, 1e6);
    const DepthFog& fog = options.fog;
    for (const float number : {fog.color.r, fog.color.g, fog.color.b, fog.density})
        checked_number(number, "a fog's colour or density", 0, 1e6);
    for (const float metres : {fog.start, fog.end}) checked_number(metres, "a fog's start or end", -1e30, 1e30);
    require(options.plays_from <= options.plays_to, "plays_from must be a number that is at most plays_to");
}

}  // namespace

vec4 checked_rotation(Quat rotation) {
    return to_glm(rotation) /
           static_cast<float>(checked_number(glm::length(to_glm(rotation)), "a rotation's length", 1e-9, 1e9));
}

float checked_scale(float scale) { return static_cast<float>(checked_number(scale, "scale", 1e-9, 1e9)); }

vec3 checked_scale(Vec3 axis_scale) {
    for (const float scale : {axis_scale.x, axis_scale.y, axis_scale.z})
        checked_number(std::abs(scale), "the size of each axis's scale", 1e-9, 1e9);
    return to_glm(axis_scale);
}

double checked_step(double seconds) {
    return seconds < 0 && seconds > -kLongestStepBack ? 0 : checked_number(seconds, "a time step", 0, kLatestSeconds);
}

void check_speed(float speed) { checked_number(speed, "a play's speed", 0, kFastest); }

void check_order(int order) { checked_number(order, "a play's order", -kHighestPlayOrder, kHighestPlayOrder); }

PlayOptions checked_options(PlayOptions options) {
    checked_number(static_cast<double>(options.places.size()), "the number of a play's places", 0, kMaxPlaces);
    for (const Vec3 place : options.places) checked_position(place);
    checked_position(options.position);
    options.rotation = to_quat(checked_rotation(options.rotation));
    if (options.axis_scale) {
        checked_scale(*options.axis_scale);
    } else {
        checked_scale(options.scale);
    }
    check_order(options.order);
    check_speed(options.speed);
    checked_number(options.time, "a play's time", -kLatestSeconds, kLatestSeconds);
    return options;
}

CpuOptions checked_options(CpuOptions options) {
    checked_number(options.threads, "the number of threads", 0, 64);
    for (MotionFunction& motion : options.motions) {
        require(!motion.name.empty() && motion.acceleration, "a motion needs a name and a function");
        motion.name = {};
    }
    return options;
}

std::optional<Tuning> checked_tuning(std::optional<Tuning> tuning) {
    const Tuning costs = tuning.value_or(Tuning{});
    for (const float cost : {costs.quad, costs.quad_pixel, costs.tile, costs.tile_pixel, costs.splat, costs.splat_pixel,
                             costs.composite_pixel})
        checked_number(cost, "a cost in the tuning", 0, 1e9);
    return tuning;
}

TargetFormat checked_target(TargetFormat target) {
    if (target.samples != 1 && target.samples != 4)
        fail(ErrorCode::BadArgument, "a target must have 1 or 4 samples, not ", target.samples);
    if (target.color > ColorFormat::Rgb10A2Unorm || target.depth > DepthFormat::Depth32Float)
        fail(ErrorCode::BadArgument, "the target's format is not known");
    return target;
}

void check_camera(const Camera& camera) {
    const auto is_finite = [](const Mat4& matrix) {
        return std::ranges::all_of(matrix, [](float number) { return std::isfinite(number); });
    };
    require(is_finite(camera.view) && is_finite(camera.projection), "the camera's matrices must be finite");
    require(camera.view[15] != 0 && camera.projection[0] != 0 && camera.projection[5] != 0,
            "the camera's matrices are not set");
}

void check_view(const ListView& view) {
    check_camera(view.camera);
    check_options(view.options);
    for (const float split : view.splits) require(!std::isnan(split), "a split is not a number");
}

void check_view(const View& view, const TargetFormat& target, std::uint32_t longest_side) {
    check_camera(view.camera);
    check_options(view.options);
    require(view.color != nullptr, "the view has no colour target");
    require((view.depth != nullptr) == (target.depth != DepthFormat::NoDepth),
            "the view must have a depth target if, and only if, the world's target format has one");
    require(!view.options.cover_glow || target.color_bindable, "covering glow needs a target whose colour is bindable");
    require(view.resolve == nullptr || target.samples > 1, "only a target with 4 samples can be resolved");
    require(view.depth_sampled != nullptr || !target.depth_bindable || target.depth != DepthFormat::Depth24PlusStencil8,
            "a depth target with stencil needs depth_sampled, or a target format whose depth is not bindable");
    const auto& [x, y, width, height] = view.viewport;
    require(std::max(std::uint64_t{x} + width, std::uint64_t{y} + height) <= longest_side,
            "the viewport reaches past the largest target that the device allows");
}

}  // namespace brazier
