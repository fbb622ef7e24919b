#include "scenery/cascades.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/matrix.hpp>
#include <utility>

namespace brazier {
namespace {

/// With the camera amid the scenery, the first cascade ends about a twelfth of the way out.
constexpr float kSplitSoftening = 24;

struct Sphere {
    vec3 center;
    float radius;
};

float rounded_up(float length) { return std::exp2(std::ceil(4 * std::log2(std::max(length, 1e-6F))) / 4); }

/// In view space, round the view between two depths.
Sphere round_slice(const glm::mat4& projection, float near, float far) {
    const auto section = [&projection](float depth) {
        const float w = projection[3].w - (projection[2].w * depth);
        const vec2 gain(projection[0].x, projection[1].y);
        return Sphere{.center = vec3(((vec2(projection[2]) * depth) - vec2(projection[3])) / gain, -depth),
                      .radius = glm::length(w / gain)};
    };
    const Sphere front = section(near);
    const Sphere back = section(far);
    const float spread = (back.radius * back.radius) - (front.radius * front.radius);
    const vec3 center =
        glm::mix(front.center, back.center, std::min(0.5F + (spread / (2 * (far - near) * (far - near))), 1.0F));
    const auto reach = [center](const Sphere& end) {
        return std::hypot(end.center.z - center.z, end.radius + glm::length(vec2(end.center - center)));
    };
    return {.center = center, .radius = std::max(reach(front), reach(back))};
}

}  // namespace

Mat4 fit_cascades(const Camera& camera, vec3 eye, const Surroundings& surroundings, const Bounds& scenery,
                  float distance) {
    const mat3 world_from_view = glm::transpose(mat3(std::bit_cast<glm::mat4>(camera.view)));
    const auto projection = std::bit_cast<glm::mat4>(camera.projection);
    const glm::dmat3 sun_from_world =
        glm::transpose(mat3(surroundings.sun_right, surroundings.sun_up, surroundings.to_sun));
    const Sphere whole{.center = scenery.center() - eye, .radius = glm::length(scenery.extent())};

    const float middle = -glm::dot(whole.center, world_from_view[2]);
    const float half_depth = glm::dot(scenery.extent(), glm::abs(world_from_view[2]));
    const float near = projection[2].w != 0 ? std::max(middle - half_depth, 0.0F) : middle - half_depth;
    const float depth = rounded_up(std::clamp(middle + half_depth - near, distance * 1e-4F, distance));
    const float softening = std::max(near, 0.0F) + (depth / kSplitSoftening);
    const auto split = [&](int number) {
        return near + (softening * (std::pow(1 + (depth / softening), static_cast<float>(number) / kCascades) - 1));
    };

    glm::mat4 cascades(0);
    for (int number = 0; std::cmp_less(number, kCascades); ++number) {
        Sphere sphere = round_slice(projection, split(number),
                                    std::max(split(number + 1), std::nextafter(split(number), INFINITY)));
        sphere.center = world_from_view * sphere.center;
        if (!(sphere.radius < whole.radius)) sphere = whole;
        // A little more, for the filter's taps and the fade at the edge.
        const float radius = rounded_up(1.1F * sphere.radius);
        const double texel = 2.0 * radius / surroundings.shadow_texels;
        const glm::dvec3 origin = sun_from_world * glm::dvec3(eye);
        const glm::dvec3 center = origin + (sun_from_world * glm::dvec3(sphere.center));
        cascades[number] = vec4((glm::round(center / texel) * texel) - origin, radius);
    }
    cascades[kCascades].x = glm::dot(whole.center, surroundings.to_sun) + rounded_up(whole.radius);
    return std::bit_cast<Mat4>(cascades);
}

}  // namespace brazier
