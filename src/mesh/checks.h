#pragma once

#include "brazier/mesh.hpp"

namespace brazier {

/// Throws BadArgument, naming the array, the place in it and the cause.
void check_mesh(const MeshData& data);
/// The same for the joints and weights in its options.
void check_skin(const MeshData& data, const MeshOptions& options);
/// The same for what `World::set_joints` takes.
void check_joint_matrices(std::span<const float> matrices);

inline std::size_t triangles_in(const MeshData& data) {
    return (data.indices.empty() ? data.positions.size() : data.indices.size()) / 3;
}

}  // namespace brazier
