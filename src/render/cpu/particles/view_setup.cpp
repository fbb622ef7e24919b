#include "render/cpu/particles/view_setup.h"

#include "core/color.h"

namespace brazier::cpu {
namespace {

vec4 row_of(const Mat4& matrix, std::size_t row) {
    return {matrix[row], matrix[4 + row], matrix[8 + row], matrix[12 + row]};
}

std::array<float, 4> as_array(vec4 v) { return {v.x, v.y, v.z, v.w}; }

}  // namespace

ViewSetup::ViewSetup(const ListView& view, const EnvironmentUniform& environment) {
    const Mat4& camera = view.camera.view;
    const vec4 x = row_of(view.camera.projection, 0);
    const vec4 y = row_of(view.camera.projection, 1);
    const vec4 z = row_of(view.camera.projection, 2);
    const vec4 w = row_of(view.camera.projection, 3);
    const vec2 size(view.viewport.width, view.viewport.height);
    const vec2 pixel = 2.0F * vec2(w.z, w.w) / (std::abs(y.y) * size.y);
    values = {.axes = mat3(camera[0], camera[1], camera[2], camera[4], camera[5], camera[6], camera[8], camera[9],
                           camera[10]),
              .origin = {camera[12], camera[13], camera[14]},
              .clip_x = vec3(x.x, x.z, x.w) * size.x,
              .clip_y = vec3(y.y, y.z, y.w) * size.y,
              .clip_w = {w.z, w.w},
              .pixel = pixel,
              .pixels = size.x * size.y,
              .perspective = w.z == 0 ? 0.0F : 1.0F,
              .fog_color = vec3(environment.fog_color),
              .sun_glow = environment.sun_color * environment.fog_color.w,
              .to_sun = environment.to_sun,
              .fog_density = environment.fog_density,
              .fog_height = environment.fog_height,
              .fog_thinning = environment.fog_thinning};
    const DepthFog& fog = view.options.fog;
    const float steepness = fog.end > fog.start ? 1 / std::max(fog.end - fog.start, 1e-9F) : 0;
    values.depth_fog = {steepness, -fog.start * steepness, steepness > 0 ? 0 : fog.density * fog.density};
    values.depth_fog_color = vec3(brazier::to_linear(fog.color));
    for (std::size_t row = 0; row < 3; ++row) matrices.to_view[row] = as_array(row_of(camera, row));

    const auto in_world = [this](vec4 plane) {
        return vec4(vec3(plane) * values.axes, glm::dot(vec3(plane), values.origin) + plane.w);
    };
    constexpr vec4 kNoPlane(0, 0, 0, 1e25F);
    for (std::size_t side = 0; const vec4 plane : {w + x, w - x, w + y, w - y, z, w - z}) {
        // The far plane may be at infinity.
        const float length = glm::length(vec3(plane));
        const vec4 unit = length > 1e-20F ? plane / length : kNoPlane;
        // One that is askew, as a mirror's near plane is, culls only whole emitters.
        const bool is_askew = (side / 2 != 0 && unit.x != 0) || (side / 2 != 1 && unit.y != 0);
        matrices.planes[side] = as_array(is_askew ? kNoPlane : unit);
        world_planes[side++] = as_array(view.options.cull ? in_world(unit) : kNoPlane);
    }
    // A sprite that lies in the world covers more pixels toward the edge of a wide view.
    const float slant = 1 + (std::abs(w.z) / std::min(std::abs(x.x), std::abs(y.y)));
    world_pixel = as_array(in_world(vec4(0, 0, pixel) * slant));
}

}  // namespace brazier::cpu
