// Triangles that particles are born on, uniformly by area.
#pragma once

#include <span>
#include <vector>

#include "brazier/mesh.hpp"
#include "effect/records.h"

namespace brazier {

/// With no indices, positions are taken in threes. Throws BadArgument, naming the cause.
std::vector<TriangleRecord> make_surface(std::span<const Vec3> positions, std::span<const std::uint32_t> indices);

/// From the origin to the farthest corner.
float surface_radius(std::span<const TriangleRecord> triangles);

/// What follows a SurfaceRecord.
struct SurfaceTables {
    std::vector<TriangleRecord> triangles;
    std::vector<SkinRecord> skin{};
    std::vector<JointRecord> joints{};
};

/// The mesh and the joints in its options have been checked. Throws as `make_surface` does.
SurfaceTables make_skinned_surface(const MeshData& mesh, const MeshOptions& options);

}  // namespace brazier
