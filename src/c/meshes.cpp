// The C API of meshes.
#include "c/boundary.h"
#include "formats/loading.h"

using namespace brazier;
using namespace brazier::c;

BrazierMeshOptions brazier_default_mesh_options() { return defaults<BrazierMeshOptions>(); }

BrazierModelOptions brazier_default_model_options() { return defaults<BrazierModelOptions>(); }

BrazierResult brazier_world_add_mesh(BrazierWorld* world, const BrazierMeshData* data,
                                     const BrazierMeshOptions* options, BrazierMesh* mesh) {
    return answer(mesh, [&] {
        FromC convert;
        return world_of(world).add_mesh(convert(required(data, "the mesh's data")), convert(options));
    });
}

BrazierResult brazier_scenery_load_model(BrazierWorld* world, const BrazierModelLoader* loader, const char* path,
                                         const BrazierModelOptions* options, BrazierMesh* mesh) {
    return answer(mesh, [&] {
        Scenery& scenery = world_of(world).scenery();
        const ModelLoader& reader = required(reinterpret_cast<const ModelLoader*>(loader), "the loader");
        return scenery.add_model(load_model(reader, text_of(path), world->host), from_c(options));
    });
}

BrazierResult brazier_world_remove_mesh(BrazierWorld* world, BrazierMesh mesh) {
    return guard([&] { world_of(world).remove_mesh(from_c(mesh)); });
}

void brazier_mesh_data_free(BrazierMeshData* data) {
    if (data == nullptr) return;
    const auto [positions, indices, normals, uvs, colors] = std::exchange(*data, {});
    for (const void* items :
         std::array<const void*, 5>{positions.items, indices.items, normals.items, uvs.items, colors.items})
        Arena::free(items);
}

BrazierResult brazier_make_box(BrazierVec3 size, const BrazierUvRect* faces, size_t count, BrazierMeshData* data) {
    return give(data, [&] {
        std::array<UvRect, 6> rects{};
        if (count != 0 && count != rects.size()) fail(ErrorCode::BadArgument, "a box has 6 faces, not ", count);
        std::ranges::transform(items_of(faces, count), rects.begin(), from_c<BrazierUvRect>);
        return make_box(from_c(size), rects);
    });
}

BrazierResult brazier_make_plane(float width, float depth, BrazierMeshData* data) {
    return give(data, [&] { return make_plane(width, depth); });
}

BrazierResult brazier_make_disc(float radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_disc(radius, sides); });
}

BrazierResult brazier_make_ring(float inner_radius, float outer_radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_ring(inner_radius, outer_radius, sides); });
}

BrazierResult brazier_make_cylinder(float top_radius, float bottom_radius, float height, uint32_t sides,
                                    BrazierMeshData* data) {
    return give(data, [&] { return make_cylinder(top_radius, bottom_radius, height, sides); });
}

BrazierResult brazier_make_cone(float radius, float height, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_cone(radius, height, sides); });
}

BrazierResult brazier_make_sphere(float radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_sphere(radius, sides); });
}

BrazierResult brazier_make_lathe(const BrazierVec2* outline, size_t count, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_lathe(span_of(outline, count), sides); });
}
