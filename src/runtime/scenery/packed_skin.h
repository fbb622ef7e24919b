// From a model's skins to what shaders read of them. No GPU.
#pragma once

#include "brazier/model.hpp"
#include "core/aabb.h"
#include "runtime/scenery/records.h"

namespace brazier {

/// What a baked frame must hold for a model, and how far its vertices are from their joints.
struct SkinShape {
    static constexpr std::uint32_t kStill = ~0U;

    /// The vertices of one part that one joint moves, in the skin's space.
    struct Piece {
        std::uint32_t joint = 0;  ///< Of a frame.
        Aabb box;
    };

    struct Part {
        std::vector<Piece> pieces;
        std::uint32_t node = 0;     ///< That has its weights.
        std::vector<vec3> reaches;  ///< For each morph target, the farthest that it moves a vertex along each axis.
    };

    std::vector<std::uint32_t> joints;  ///< The rig's that any vertex follows, or kStill.
    std::vector<Part> parts;
    std::uint32_t weights = 0;  ///< The morph targets of all parts, in turn.
};

/// Its vertices are those of the model's parts, in turn.
struct PackedSkin {
    /// The model has been checked.
    explicit PackedSkin(const Model& model);

    /// For each vertex, a point that differs as much as the joints that it follows and its morphs do.
    [[nodiscard]] std::vector<vec3> signatures() const;

    SkinShape shape;
    std::vector<SkinCells> vertices;
    std::vector<MorphCells> morphs;
    std::vector<std::uint32_t> first_morphs;  ///< For each vertex, and one past the last.

private:
    void add_part(const Model::Part& part, std::vector<std::uint32_t>& frame_joints);
    void add_morphs(const Skin& skin, std::size_t vertex, float normal_scale);
};

/// One of a vertex's four joints.
inline std::uint32_t joint_of(const SkinCells& vertex, unsigned which) {
    return static_cast<std::uint32_t>(vertex.joints >> (16 * which)) & 65535U;
}

inline float weight_of(const SkinCells& vertex, unsigned which) {
    return static_cast<float>((vertex.weights >> (16 * which)) & 65535U) / 65535;
}

}  // namespace brazier
