// Where an emitter stands, and how clips move it.
#include <glm/matrix.hpp>

#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

/// In world space a node's scale enlarges the shape, by the shape's own `scale`, and not the speed. That leaves a
/// rotation, unless there is shear: places then follow it, and velocities turn as normals do. An emitter has one set of
/// axes for both, so they are those of whichever spreads its particles more.
mat3 world_space_axes(const SystemImport& to) {
    const mat3 axes(to.matrix);
    const mat3 of_places(axes[0] / to.scale.x, axes[1] / to.scale.y, axes[2] / to.scale.z);
    const mat3 of_velocities = glm::transpose(glm::inverse(of_places));
    if (!finite(of_velocities * vec3(1))) return {1};

    const Node shape = to.system["shape"];
    const std::string_view type = shape["type"].text();
    const double reach = type == "point" ? 0 : shape["radius"].number_or(shape["width"].number_or(1));
    const double travel = mean(to.system["startSpeed"]) * mean(to.system["startLife"]);
    if (std::abs(travel) > std::abs(reach) * largest(glm::abs(to.scale))) return of_velocities;
    const bool is_flat = type == "cone" || type == "grid";
    return {of_places[0], of_places[1], is_flat ? of_velocities[2] : of_places[2]};
}

}  // namespace

void place(SystemImport& to) {
    std::optional<mat3> stretch;
    if (to.animation) {
        // The track places it. If its scale is steady, that stays the emitter's own, and needs no curves.
        stretch = to.animation->steady_stretch();
        to.grows = !stretch;
        to.matrix = glm::mat4(stretch.value_or(mat3(1)));
    }
    to.scale = scale_of(to.matrix);
    const mat3 axes = to.world_space ? world_space_axes(to) : mat3(to.matrix);
    const auto [x, y, z] = to_y_up(axes[0], axes[1], axes[2]);
    TrackKey parts = split(glm::mat4(mat3(x, y, z)), turn_about({1, 0, 0}, static_cast<float>(kTurn / 4)));
    parts.position = to.matrix[3];
    write_parts(parts, kUnmoved, to.emitter);
    if (!to.animation) return;

    to.emitter["track"] = to.animation->track(to.world_space || !to.grows);
    if (const auto cut = to.animation->cut_short_at())
        to.warn("its clips need more keys than a track can have, so their first ", *cut, " seconds repeat");
}

std::vector<Json> node_scale(const SystemImport& to, std::string_view when) {
    std::vector<Json> factors;
    factors.reserve(3);
    for (int axis = 0; axis < 3; ++axis)
        factors.push_back(to.grows ? to.animation->scale(axis, when)
                                   : times(to.growth, as_float(std::abs(to.scale[axis]))));
    const vec3 scale = glm::abs(to.scale);
    const bool uniform = to.grows ? to.animation->grows_evenly()
                                  : std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-5F * scale.x;
    if (uniform) factors.resize(1);
    return factors;
}

Json shape_scale(const SystemImport& to) {
    const auto steady = [&to](int axis) { return times(to.growth, as_float(to.scale[axis])); };
    if (!to.grows) return Json::list({steady(0), steady(2), steady(1)});
    const auto along = [&to](int axis) { return to.animation->scale(axis, "bornAt", true); };
    return Json::list({along(0), along(2), along(1)});
}

void translate_visibility(SystemImport& to, bool visible) {
    const Json shows = to.animation ? to.animation->visibility() : Json(visible ? 1 : 0);
    if (shows == 0) {
        to.emitter["sprite"] = false;
        to.emitter.erase("trail");
    } else if (to.emitter.contains("trail")) {
        to.emitter["trail"]["width"] = times(to.emitter["trail"]["width"], shows);
    } else {
        to.emitter["size"] = times(to.emitter["size"], shows);
    }
}

}  // namespace brazier::quarks
