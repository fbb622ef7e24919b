#include "runtime/scenery/meshes.h"

#include "core/text.h"
#include "effect/assemble.h"
#include "effect/surface.h"

namespace brazier {

Mesh Meshes::add(const MeshData& data, const MeshOptions& options) {
    PackedMesh packed;
    packed.append(data, 0);
    for (const DetailLevel& level : options.levels) {
        packed.levels.push_back({.indices = {}, .below_pixels = level.below_pixels});
        packed.append(level.mesh, 0);
    }
    // Packing reorders the vertices, so a surface with joints cannot wait until it is asked for.
    std::shared_ptr<const Block> surface;
    if (!options.joints.empty())
        surface = std::make_shared<const Block>(heap_.store(assemble(make_skinned_surface(data, options))));
    const Mesh mesh = add(std::move(packed), options.simplify && options.levels.empty(), {});
    at(mesh)->surface = std::move(surface);
    return mesh;
}

Mesh Meshes::add(PackedMesh packed, bool simplify, std::vector<std::shared_ptr<const LoadedMaterial>> materials) {
    packed.optimize();
    if (simplify) packed.simplify();
    auto loaded = std::make_shared<LoadedMesh>(packed, std::move(materials), heap_, geometry_);
    loaded->handle = {meshes_.acquire()};
    *meshes_.find(loaded->handle.id) = loaded;
    return loaded->handle;
}

Mesh Meshes::add(PackedMesh packed, bool simplify, std::vector<std::shared_ptr<const LoadedMaterial>> materials,
                 const Model& model) {
    std::unique_ptr<LoadedRig> rig;
    if (!model.rig.clips.empty()) {
        const PackedSkin skin(model);
        packed.skin_signatures = skin.signatures();
        rig = std::make_unique<LoadedRig>(model.rig, &skin, geometry_);
    } else if (!model.rig.nodes.empty()) {
        rig = std::make_unique<LoadedRig>(model.rig, nullptr, geometry_);
    }
    const Mesh mesh = add(std::move(packed), simplify, std::move(materials));
    at(mesh)->rig = std::move(rig);
    return mesh;
}

const std::shared_ptr<LoadedMesh>& Meshes::at(Mesh mesh) const {
    const auto* loaded = meshes_.find(mesh.id);
    if (loaded == nullptr) fail(ErrorCode::StaleHandle, "the mesh is null, or has been removed");
    return *loaded;
}

std::shared_ptr<const Block> Meshes::surface(Mesh mesh) {
    if (!mesh) return nullptr;
    LoadedMesh& loaded = *at(mesh);
    if (!loaded.surface)
        loaded.surface =
            std::make_shared<const Block>(heap_.store(assemble({.triangles = make_surface(loaded.corners(), {})})));
    return loaded.surface;
}

}  // namespace brazier
