// How a model moves: its nodes, joints and clips, as glTF has them. See docs/crowds.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brazier/math.hpp"

namespace brazier {

struct Rig {
    /// At rest, in its parent's space.
    struct Node {
        std::string name{};
        int parent = -1;  ///< An earlier node, or -1 for the model itself.
        Vec3 position{};
        Quat rotation{};
        Vec3 scale{.x = 1, .y = 1, .z = 1};
        std::vector<float> weights{};  ///< Of its morph targets.
    };

    /// A node that vertices follow.
    struct Joint {
        std::uint32_t node = 0;                                             ///< An index into the rig's `nodes`.
        Mat4 inverse_bind{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};  ///< From a skin's space to the node's.
    };

    enum class Property : std::uint8_t { Position, Rotation, Scale, Weights };
    enum class Interpolation : std::uint8_t { Step, Linear, CubicSpline };

    /// The keys of one property of one node.
    struct Channel {
        std::uint32_t node = 0;  ///< An index into the rig's `nodes`.
        Property property = Property::Position;
        Interpolation interpolation = Interpolation::Linear;  ///< How the value goes from one key to the next.
        std::vector<float> times{};                           ///< Seconds, in order.
        /// For each key, as many numbers as the property has. A cubic spline has three times as many: the tangent
        /// in, the value and the tangent out.
        std::vector<float> values{};
    };

    /// It lasts from zero until its latest key. What it has no channel for stays at rest.
    struct Clip {
        std::string name{};
        std::vector<Channel> channels{};
    };

    std::vector<Node> nodes{};    ///< Parents come before their children.
    std::vector<Joint> joints{};  ///< At most 65,535.
    std::vector<Clip> clips{};    ///< No two have the same name.
};

/// How a part's vertices follow a rig. With no joints, the part stays still.
struct Skin {
    /// What a morph target adds, for each unit by which its weight is above that at rest. Each is empty, or has one
    /// item for each vertex.
    struct Target {
        std::vector<Vec3> positions{}, normals{};
    };

    std::vector<std::uint32_t> joints{};  ///< Four of the rig's for each vertex.
    std::vector<float> weights{};         ///< One for each of those. Only their ratios matter.
    /// The vertices before any joint has moved them. If these are empty, the part's own stand for them.
    std::vector<Vec3> positions{}, normals{};
    std::vector<Target> targets{};  ///< Its morph targets.
    std::uint32_t node = 0;         ///< The one that has the weights of the targets.
    std::vector<Vec3> tangents{};   ///< As `normals`, for the directions of the part's tangents.
};

}  // namespace brazier
