// Poses a model straight from glTF's formulas, with none of the library's code, for tests to compare with.
#pragma once

#include <algorithm>
#include <brazier/gltf.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "support/support.h"

namespace brazier::test {

/// Its clips are "wave", of lines and 2 s; "hop", of splines; "jerk", of steps; and "animation_3", of one key.
inline Model load_puppet() { return load_gltf("tests/data/scenes/models/puppet.gltf"); }

inline std::vector<float> value_of_channel(const Rig::Channel& channel, float time) {
    const std::vector<float>& times = channel.times;
    const std::size_t rows = channel.interpolation == Rig::Interpolation::CubicSpline ? 3 : 1;
    const std::size_t width = channel.values.size() / times.size() / rows;
    std::size_t key = 0;
    while (key + 1 < times.size() && times[key + 1] <= time) ++key;
    const std::size_t next = std::min(key + 1, times.size() - 1);
    const float span = times[next] - times[key];
    const float t = span > 0 && channel.interpolation != Rig::Interpolation::Step ? (time - times[key]) / span : 0;
    const float* from = &channel.values[((key * rows) + (rows / 2)) * width];
    const float* to = &channel.values[((next * rows) + (rows / 2)) * width];
    if (rows == 1 && channel.property == Rig::Property::Rotation) {
        const quat turn = glm::slerp(quat(from[3], from[0], from[1], from[2]), quat(to[3], to[0], to[1], to[2]), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<float> value(width);
    for (std::size_t at = 0; at < width; ++at) {
        value[at] = rows == 1 ? std::lerp(from[at], to[at], t)
                              : (((2 * t * t * t) - (3 * t * t) + 1) * from[at]) +
                                    (span * ((t * t * t) - (2 * t * t) + t) * from[width + at]) +
                                    (((3 * t * t) - (2 * t * t * t)) * to[at]) +
                                    (span * ((t * t * t) - (t * t)) * (to - width)[at]);
    }
    return value;
}

/// With no such clip, they are at rest.
inline std::vector<Rig::Node> nodes_in_clip(const Rig& rig, std::string_view name, float time) {
    std::vector<Rig::Node> nodes = rig.nodes;
    const auto clip = std::ranges::find(rig.clips, name, &Rig::Clip::name);
    if (clip == rig.clips.end()) return nodes;
    for (const Rig::Channel& channel : clip->channels) {
        const std::vector<float> v = value_of_channel(channel, time);
        Rig::Node& node = nodes[channel.node];
        switch (channel.property) {
            case Rig::Property::Position: node.position = {v[0], v[1], v[2]}; break;
            case Rig::Property::Rotation: node.rotation = {v[0], v[1], v[2], v[3]}; break;
            case Rig::Property::Scale: node.scale = {v[0], v[1], v[2]}; break;
            case Rig::Property::Weights: node.weights = v; break;
        }
    }
    return nodes;
}

inline glm::mat4 matrix_of_node(const std::vector<Rig::Node>& nodes, std::size_t number) {
    const auto& [name, parent, position, rotation, scale, weights] = nodes[number];
    const glm::mat4 above = parent < 0 ? glm::mat4(1) : matrix_of_node(nodes, static_cast<std::size_t>(parent));
    const glm::mat4 turn = glm::mat4_cast(glm::normalize(quat(rotation.w, rotation.x, rotation.y, rotation.z)));
    return glm::scale(glm::translate(above, to_glm(position)) * turn, to_glm(scale));
}

inline glm::mat4 matrix_of_vertex(const Rig& rig, const std::vector<Rig::Node>& nodes, const Skin& skin,
                                  std::size_t vertex) {
    glm::mat4 matrix(0);
    for (std::size_t at = 4 * vertex; at < 4 * (vertex + 1); ++at) {
        const Rig::Joint& joint = rig.joints[skin.joints[at]];
        matrix += matrix_of_node(nodes, joint.node) * glm::make_mat4(joint.inverse_bind.data()) * skin.weights[at];
    }
    return matrix;
}

struct ClipAt {
    std::string_view name;
    float time = 0, share = 1;
};

/// A still copy in a mix of poses, whose shares add up to one. Its parts must have normals.
inline Model posed_model(const Model& model, std::initializer_list<ClipAt> mix) {
    Model still{.parts = {}, .materials = model.materials, .files = {}, .warnings = {}};
    for (const Model::Part& part : model.parts) {
        const Skin& skin = part.skin;
        still.parts.emplace_back(part).skin = {};
        for (std::size_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
            vec3 position(0);
            vec3 normal(0);
            vec3 tangent(0);
            for (const auto& [clip, time, share] : mix) {
                const std::vector<Rig::Node> nodes = nodes_in_clip(model.rig, clip, time);
                vec3 own = to_glm(skin.positions[vertex]);
                vec3 facing = to_glm(skin.normals[vertex]);
                for (std::size_t target = 0; target < skin.targets.size(); ++target) {
                    const float weight = nodes[skin.node].weights[target] - model.rig.nodes[skin.node].weights[target];
                    const auto& [moves, turns] = skin.targets[target];
                    own += weight * to_glm(moves[vertex]);
                    if (!turns.empty()) facing += weight * to_glm(turns[vertex]);
                }
                const glm::mat4 matrix = matrix_of_vertex(model.rig, nodes, skin, vertex);
                position += share * vec3(matrix * vec4(own, 1));
                normal += share * glm::normalize(glm::transpose(glm::inverse(mat3(matrix))) * facing);
                if (!skin.tangents.empty()) tangent += share * (mat3(matrix) * to_glm(skin.tangents[vertex]));
            }
            still.parts.back().geometry.positions[vertex] = to_public(position);
            still.parts.back().geometry.normals[vertex] = to_public(normal);
            if (!skin.tangents.empty()) still.parts.back().tangents[vertex].direction = to_public(tangent);
        }
    }
    return still;
}

}  // namespace brazier::test
