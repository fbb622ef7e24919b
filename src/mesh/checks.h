#pragma once

#include <string_view>

#include "brazier/model.hpp"

namespace brazier {

/// Throws BadArgument, naming the array, the place in it and the cause.
void check_mesh(const MeshData& data);
/// The same for a part's tangents and second UVs.
void check_part_details(const Model::Part& part);
/// The same for the joints and weights in its options.
void check_skin(const MeshData& data, const MeshOptions& options);
/// The same for four joints and weights for each of so many positions, whatever joints they name.
void check_weights(std::span<const std::uint32_t> joints, std::span<const float> weights, std::size_t positions);
/// The same for an array that is empty, or has one item for each position. `name` is that of an item.
void check_vectors(std::span<const Vec3> items, std::string_view name, std::size_t positions);
/// The same for any numbers.
void check_numbers(std::span<const float> numbers, std::string_view name);
/// The same for what `World::set_joints` takes.
void check_joint_matrices(std::span<const float> matrices);

inline std::size_t triangles_in(const MeshData& data) {
    return (data.indices.empty() ? data.positions.size() : data.indices.size()) / 3;
}

}  // namespace brazier
