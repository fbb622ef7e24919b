#include "runtime/scenery/packed_skin.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <map>

#include "core/hash.h"

namespace brazier {
namespace {

constexpr std::uint32_t kUnlisted = ~0U;

/// Zero for an empty array.
vec3 item_of(const std::vector<Vec3>& items, std::size_t number) {
    return items.empty() ? vec3(0) : to_glm(items[number]);
}

/// In 65,535ths. Rounding their running sum makes them add up to exactly one.
std::uint64_t pack_weights(std::span<const float> weights) {
    const double total = double{weights[0]} + weights[1] + weights[2] + weights[3];
    std::uint64_t packed = 0;
    std::uint64_t given = 0;
    double sum = 0;
    for (unsigned which = 0; which < 4; ++which) {
        sum += weights[which];
        const auto due = static_cast<std::uint64_t>(std::lround(65535 * sum / total));
        packed |= (due - given) << (16 * which);
        given = due;
    }
    return packed;
}

}  // namespace

PackedSkin::PackedSkin(const Model& model) : first_morphs(1) {
    std::vector<std::uint32_t> frame_joints(model.rig.joints.size() + 1, kUnlisted);
    for (const Model::Part& part : model.parts) add_part(part, frame_joints);
}

/// `frame_joints` has a frame's number for each of the rig's joints, and last for the one that stays still.
void PackedSkin::add_part(const Model::Part& part, std::vector<std::uint32_t>& frame_joints) {
    const Skin& skin = part.skin;
    const bool is_still = skin.joints.empty();
    const auto& positions = is_still || skin.positions.empty() ? part.geometry.positions : skin.positions;
    const auto& normals = is_still || skin.normals.empty() ? part.geometry.normals : skin.normals;
    SkinShape::Part& extent = shape.parts.emplace_back();
    extent.node = skin.node;
    extent.reaches.resize(skin.targets.size(), vec3(0));
    std::map<std::uint32_t, Aabb> boxes;

    for (std::size_t number = 0; number < positions.size(); ++number) {
        const vec3 normal = item_of(normals, number);
        const float to_unit = 1 / std::max(glm::length(normal), 1e-18F);
        SkinCells vertex{.position = to_glm(positions[number]),
                         .normal = glm::packSnorm3x10_1x2(vec4(normal * to_unit, 0)),
                         .weights = is_still ? 65535 : pack_weights(std::span(skin.weights).subspan(4 * number))};
        for (unsigned which = 0; which < 4; ++which) {
            if (weight_of(vertex, which) == 0) continue;
            const std::uint32_t own = is_still ? SkinShape::kStill : skin.joints[(4 * number) + which];
            std::uint32_t& joint = is_still ? frame_joints.back() : frame_joints[own];
            if (joint == kUnlisted) {
                joint = static_cast<std::uint32_t>(shape.joints.size());
                shape.joints.push_back(own);
            }
            vertex.joints |= std::uint64_t{joint} << (16 * which);
            Aabb& box = boxes[joint];
            box = box.with(vertex.position);
        }
        vertices.push_back(vertex);
        add_morphs(skin, number, vertex.normal != 0 ? to_unit : 0);
    }
    for (const auto& [joint, box] : boxes) extent.pieces.push_back({.joint = joint, .box = box});
    shape.weights += static_cast<std::uint32_t>(skin.targets.size());
}

void PackedSkin::add_morphs(const Skin& skin, std::size_t vertex, float normal_scale) {
    for (std::uint32_t target = 0; target < skin.targets.size(); ++target) {
        const MorphCells morph{.position = item_of(skin.targets[target].positions, vertex),
                               .weight = shape.weights + target,
                               .normal = item_of(skin.targets[target].normals, vertex) * normal_scale};
        if (morph.position == vec3(0) && morph.normal == vec3(0)) continue;
        morphs.push_back(morph);
        vec3& reach = shape.parts.back().reaches[target];
        reach = glm::max(reach, glm::abs(morph.position));
    }
    first_morphs.push_back(static_cast<std::uint32_t>(morphs.size()));
}

std::vector<vec3> PackedSkin::signatures() const {
    const auto point_of = [](std::uint32_t key) {
        return vec3(unit_random(key, 0), unit_random(key, 1), unit_random(key, 2));
    };
    Aabb bounds;
    for (const SkinCells& vertex : vertices) bounds = bounds.with(vertex.position);
    const float radius = std::max(glm::length(bounds.extent()), 1e-18F);
    std::vector<vec3> points(vertices.size(), vec3(0));
    for (std::size_t number = 0; number < vertices.size(); ++number) {
        const SkinCells& vertex = vertices[number];
        for (unsigned which = 0; which < 4; ++which)
            points[number] += point_of(joint_of(vertex, which)) * weight_of(vertex, which);
        for (std::uint32_t at = first_morphs[number]; at < first_morphs[number + 1]; ++at) {
            const vec3 shift = morphs[at].position / radius;
            points[number] +=
                (shift * unit_random(morphs[at].weight, 0)) + glm::length(shift);  // Lengths cannot cancel.
        }
    }
    return points;
}

}  // namespace brazier
