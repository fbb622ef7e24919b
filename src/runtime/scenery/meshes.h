#pragma once

#include "core/slot_map.h"
#include "runtime/scenery/loaded_mesh.h"

namespace brazier {

/// The loaded meshes, which instances show and particles are born on. A stale `Mesh` throws StaleHandle.
class Meshes {
public:
    Meshes(Heap& heap, Heap& geometry) : heap_(heap), geometry_(geometry) {}

    /// Both have been checked.
    Mesh add(const MeshData& data, const MeshOptions& options);
    /// `materials` are those that its vertices name.
    Mesh add(PackedMesh packed, bool simplify, std::vector<std::shared_ptr<const LoadedMaterial>> materials);
    /// The same for the parts of a checked model, in turn, which it then keeps the rig of.
    Mesh add(PackedMesh packed, bool simplify, std::vector<std::shared_ptr<const LoadedMaterial>> materials,
             const Model& model);
    /// Plays and instances that use it keep it.
    void remove(Mesh mesh) { meshes_.release(at(mesh)->handle.id); }
    [[nodiscard]] const std::shared_ptr<LoadedMesh>& at(Mesh mesh) const;
    /// Its triangles as a SurfaceRecord, which is made when it is first asked for. Null for a null handle.
    [[nodiscard]] std::shared_ptr<const Block> surface(Mesh mesh);

private:
    Heap& heap_;
    Heap& geometry_;
    SlotMap<std::shared_ptr<LoadedMesh>> meshes_;
};

}  // namespace brazier
