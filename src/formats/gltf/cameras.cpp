#include "formats/gltf/cameras.h"

#include "mesh/model_bounds.h"

namespace brazier::gltf {
namespace {

/// For a camera that sees without end, in near planes.
constexpr float kFarPlanes = 1e7F;

Viewpoint read_lens(const Node& camera) {
    constexpr auto kTypes = std::to_array<std::string_view>({"perspective", "orthographic"});
    const std::string_view type = kTypes[camera["type"].choice(kTypes)];
    const Node lens = camera[type].present();
    Viewpoint view;
    if (type == "perspective") {
        view.fov = static_cast<float>(lens["yfov"].number(0) / kRadiansPerDegree);
    } else {
        view.ortho_height = static_cast<float>(2 * std::abs(lens["ymag"].number()));
    }
    view.near_plane = static_cast<float>(lens["znear"].number(0));
    view.far_plane = static_cast<float>(lens["zfar"].number_or(std::max(view.far_plane, kFarPlanes * view.near_plane)));
    return view;
}

/// Whether a viewpoint, whose top is always up, would show its picture turned.
bool is_rolled(const mat4& matrix) {
    const vec3 right = glm::normalize(vec3(matrix[0]));
    const vec3 up = glm::normalize(vec3(matrix[1]));
    return std::abs(right.y) > 0.01F || up.y < -0.01F;
}

}  // namespace

void read_cameras(File& file, const NodeTree& tree, Model& model) {
    std::optional<Aabb> bounds;
    std::set<std::string> names;
    for (const Node* node : tree.nodes()) {
        const Node index = (*node)["camera"];
        if (!index) continue;
        if (!bounds) bounds = bounds_of(model);
        const Node& camera = file.item("cameras", index);
        const mat4& matrix = *tree.matrix(*node);
        const vec3 eye(matrix[3]);
        const vec3 ahead = -glm::normalize(vec3(matrix[2]));
        // Too near a target would lose the direction to rounding.
        const float nearest = std::max(1e-3F, 0.1F * glm::length(eye));
        const float distance = bounds->empty() ? 1 : glm::dot(bounds->center() - eye, ahead);

        Viewpoint view = read_lens(camera);
        view.position = to_public(eye);
        view.target = to_public(eye + (ahead * std::max(nearest, distance)));
        with_errors_at(index, [&view] { return view.camera(1, true); });
        if (is_rolled(matrix)) file.warn("its cameras that are rolled are shown level");

        std::string name = read_name((*node)["name"] ? *node : camera);
        if (name.empty()) name = "camera";
        while (!names.insert(name).second) name += concat(" ", model.cameras.size() + 1);
        model.cameras.push_back({.name = std::move(name), .viewpoint = view});
    }
}

}  // namespace brazier::gltf
