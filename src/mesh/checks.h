#pragma once

#include "brazier/mesh.hpp"

namespace brazier {

/// Throws BadArgument, naming the array, the place in it and the cause.
void check_mesh(const MeshData& data);

inline std::size_t triangles_in(const MeshData& data) {
    return (data.indices.empty() ? data.positions.size() : data.indices.size()) / 3;
}

}  // namespace brazier
