#pragma once

#include <optional>

#include "core/integers.h"
#include "runtime/scenery/bvh.h"
#include "runtime/scenery/loaded_material.h"
#include "runtime/scenery/loaded_rig.h"
#include "runtime/scenery/packed_mesh.h"

namespace brazier {

/// A mesh whose record is in the heap, and whose vertices and indices are in the geometry buffer.
class LoadedMesh {
public:
    struct Hit {
        float distance = 0;  ///< In lengths of the ray's direction.
        vec3 normal{};       ///< Of any length, on the ray's side.
    };

    /// `materials` are those that its vertices name.
    LoadedMesh(const PackedMesh& mesh, std::vector<std::shared_ptr<const LoadedMaterial>> materials, Heap& heap,
               Heap& geometry);

    [[nodiscard]] Address address() const { return record_block_.address(); }
    [[nodiscard]] const MeshRecord& record() const { return record_; }
    /// The index that names it.
    [[nodiscard]] std::uint32_t first_vertex() const {
        return ceil_div(geometry_block_.address(), kCells<VertexCells>);
    }
    [[nodiscard]] bool has_details() const { return has_details_; }
    [[nodiscard]] bool has_materials() const { return !materials_.empty(); }
    [[nodiscard]] std::span<const std::shared_ptr<const LoadedMaterial>> materials() const { return materials_; }
    /// Of its own materials.
    [[nodiscard]] const MaterialTraits& traits() const { return traits_; }
    /// Three for each triangle at full detail.
    [[nodiscard]] std::vector<Vec3> corners() const;
    /// Those of a level that name this material, or all of them for zero.
    [[nodiscard]] Geometry triangles(std::uint32_t level, Address material) const;

    /// In the mesh's own space. The back of a face is hit only if its material, or else `material`, is two-sided.
    /// `pose` is null for one at rest.
    [[nodiscard]] std::optional<Hit> cast(vec3 origin, vec3 direction, float reach, Address material,
                                          const ClipBlend* pose) const;

    Mesh handle;
    /// What particles are born on, once a play has asked.
    std::shared_ptr<const Block> surface;
    /// Null unless it is a model with nodes. Baking a clip changes nothing that a user of the mesh can see.
    std::unique_ptr<LoadedRig> rig;

private:
    /// `posed` is empty, or has a position for each vertex.
    [[nodiscard]] std::array<VertexCells, 3> triangle(std::uint32_t number, std::span<const vec3> posed = {}) const;

    const Heap& heap_;
    const Heap& geometry_;
    std::vector<std::shared_ptr<const LoadedMaterial>> materials_;
    MaterialTraits traits_;
    MeshRecord record_;
    Block record_block_, geometry_block_;
    Bvh tree_;
    bool has_details_;
};

}  // namespace brazier
