#include "render/webgpu/scenery/cascades.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/vector_int2.hpp>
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

/// Where a point of clip space lies in view space, at a depth.
vec3 section_point(const glm::mat4& projection, vec2 point, float depth) {
    const float w = projection[3].w - (projection[2].w * depth);
    return {
        ((point * w) + (vec2(projection[2]) * depth) - vec2(projection[3])) / vec2(projection[0].x, projection[1].y),
        -depth};
}

/// In view space, round the view between two depths.
Sphere round_slice(const glm::mat4& projection, float near, float far) {
    const auto section = [&projection](float depth) {
        const vec3 center = section_point(projection, vec2(0), depth);
        return Sphere{.center = center, .radius = glm::distance(center, section_point(projection, vec2(1), depth))};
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

/// About the smallest depth at which the view meets a box that is too large to lie between a few rays.
float nearest_in_view(const glm::mat4& projection, const mat3& world_from_view, vec3 eye, const Aabb& box) {
    constexpr int kRays = 8;
    const glm::mat4 inverse = glm::inverse(projection);
    const auto depth_at = [&inverse](float z) {
        return -((inverse[2].z * z) + inverse[3].z) / ((inverse[2].w * z) + inverse[3].w);
    };
    const float first = projection[2].w != 0 ? 0 : std::min(depth_at(0), depth_at(1));
    float nearest = INFINITY;
    for (int ray = 0; ray < kRays * kRays; ++ray) {
        const vec2 point = (vec2(glm::ivec2(ray % kRays, ray / kRays)) * 2.0F / (kRays - 1.0F)) - 1.0F;
        const vec3 origin = eye + (world_from_view * section_point(projection, point, 0));
        const vec3 step =
            world_from_view * (section_point(projection, point, 1) - section_point(projection, point, 0)) + 1e-20F;
        const vec3 low = (box.min - origin) / step;
        const vec3 high = (box.max - origin) / step;
        const float entry = std::max(largest(glm::min(low, high)), first);
        if (entry <= -largest(-glm::max(low, high))) nearest = std::min(nearest, entry);
    }
    return nearest < INFINITY ? nearest - (std::abs(nearest) / 8) : first;
}

}  // namespace

Mat4 fit_cascades(const Camera& camera, vec3 eye, const EnvironmentUniform& environment, const Aabb& scenery,
                  float distance, float texels) {
    const mat3 world_from_view = glm::transpose(mat3(std::bit_cast<glm::mat4>(camera.view)));
    const auto projection = std::bit_cast<glm::mat4>(camera.projection);
    const glm::dmat3 sun_from_world =
        glm::transpose(mat3(environment.sun_right, environment.sun_up, environment.to_sun));
    const Sphere whole{.center = scenery.center() - eye, .radius = glm::length(scenery.extent())};

    const float middle = -glm::dot(whole.center, world_from_view[2]);
    const float half_depth = glm::dot(scenery.extent(), glm::abs(world_from_view[2]));
    const float near = std::max(middle - half_depth, nearest_in_view(projection, world_from_view, eye, scenery));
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
        const double texel = 2.0 * radius / texels;
        const glm::dvec3 origin = sun_from_world * glm::dvec3(eye);
        const glm::dvec3 center = origin + (sun_from_world * glm::dvec3(sphere.center));
        cascades[number] = vec4((glm::round(center / texel) * texel) - origin, radius);
    }
    cascades[kCascades].x = glm::dot(whole.center, environment.to_sun) + rounded_up(whole.radius);
    return std::bit_cast<Mat4>(cascades);
}

}  // namespace brazier
