// The C calls that do more than pass on to C++. calls.cpp has the others.
#include "c/boundary.h"
#include "effect/model.h"
#include "formats/common/load_context.h"

using namespace brazier;
using namespace brazier::c;

namespace {

/// For a result that `give` made.
template <class C>
void free_arrays(C* data) {
    if (data == nullptr) return;
    Twin<C>::each_field(*data, *data, [](const auto& field, auto& /*same*/) {
        if constexpr (List<std::remove_cvref_t<decltype(field)>>) Arena::free(field.items);
    });
    *data = {};
}

template <class T>
T& present(T& field) {
    return field;
}

template <class T>
T& present(std::optional<T>& field) {
    return field.emplace();
}

/// Writes each array that is not empty into that field of the items.
template <class Item>
void spread(const BrazierInstanceArrays& arrays, std::vector<Item>& items) {
    const auto fill = [&items](const auto& list, auto field, std::string_view name) {
        if (list.count != 0 && list.count != items.size())
            fail(ErrorCode::BadArgument, "there are ", items.size(), " instances, but ", list.count, " ", name);
        FromC convert;
        auto item = items.begin();
        for (const auto& value : items_of(list.items, list.count)) convert.copy(value, present((*item++).*field));
    };
    fill(arrays.positions, &Item::position, "positions");
    fill(arrays.rotations, &Item::rotation, "rotations");
    fill(arrays.scales, &Item::scale, "scales");
    fill(arrays.tints, &Item::tint, "tints");
    fill(arrays.user_ids, &Item::user_id, "user ids");
}

/// With a device, or with none.
template <class... Device>
BrazierResult create_world(const BrazierWorldOptions* options, BrazierWorld** world, Device... device) {
    return create(world, [&] {
        FromC convert;
        const WorldOptions converted = convert(options);
        auto made = std::make_unique<BrazierWorld>();
        made->owned = std::make_unique<World>(device..., converted);
        made->world = made->owned.get();
        made->host = converted.host;
        return made;
    });
}

}  // namespace

BrazierResult brazier_world_create(WGPUDevice device, const BrazierWorldOptions* options, BrazierWorld** world) {
    return create_world(options, world, device);
}

BrazierResult brazier_world_create_without_device(const BrazierWorldOptions* options, BrazierWorld** world) {
    return create_world(options, world);
}

void brazier_world_destroy(BrazierWorld* world) {
    if (world != nullptr && world->owned) delete world;
}

BrazierResult brazier_world_play(BrazierWorld* world, BrazierEffect effect, const BrazierPlayOptions* options,
                                 const BrazierParameter* parameters, size_t count, BrazierPlay* play) {
    return offer(play, [&] {
        std::array<Parameter, kMaxParameters> values;  // So that starting a play allocates nothing.
        if (count > values.size())
            fail(ErrorCode::BadArgument, "an effect has at most ", values.size(), " parameters, not ", count);
        FromC convert;
        std::ranges::transform(items_of(parameters, count), values.begin(), std::ref(convert));
        return world_of(world).play(convert(effect), convert(options), std::span(values).first(count));
    });
}

BrazierResult brazier_world_draw_list(BrazierWorld* world, const BrazierListView* view, BrazierDrawList* list) {
    return guard([&] {
        BrazierDrawList& target = required(list, "the place for the result");
        const DrawList made = world_of(world).draw_list(from_c(required(view, "the view")));
        ToC(world->listed.recycled(), true).copy(made, target);
    });
}

BrazierResult brazier_gl_presenter_prepare(BrazierGlPresenter* presenter, const BrazierGlView* view,
                                           BrazierDrawList* list) {
    return guard([&] {
        thread_local Arena arena;
        const DrawList made = gl_presenter_of(presenter).prepare(from_c(required(view, "the view")));
        if (list != nullptr) ToC(arena.recycled(), true).copy(made, *list);
    });
}

#if BRAZIER_WEBGPU
BrazierResult brazier_stage_create(const BrazierStageOptions* options, BrazierStage** stage) {
    return create(stage, [&] {
        FromC convert;
        const StageOptions converted = convert(options);
        auto made = std::make_unique<BrazierStage>(BrazierStage{.stage = Stage(converted), .world = {}});
        made->world.world = &made->stage.world();
        made->world.host = converted.world.host;
        return made;
    });
}

void brazier_stage_destroy(BrazierStage* stage) { delete stage; }

BrazierResult brazier_stage_world(BrazierStage* stage, BrazierWorld** world) {
    return answer(world, [&] { return &required(stage, "the stage").world; });
}
#endif

BrazierResult brazier_registry_find(BrazierRegistry* registry, const char* id, BrazierPlay* play) {
    return answer(play, [&] {
        const Play found = registry_of(registry).find(text_of(id));
        return found ? std::optional(found) : std::nullopt;
    });
}

BrazierResult brazier_scene_floor(BrazierScene* scene, const char* name, BrazierTileFloor** floor) {
    return answer(floor, [&] {
        auto* found = reinterpret_cast<BrazierTileFloor*>(scene_of(scene).floor(text_of(name)));
        return found != nullptr ? std::optional(found) : std::nullopt;
    });
}

BrazierResult brazier_make_box(BrazierVec3 size, const BrazierUvRect* faces, size_t count, BrazierMeshData* data) {
    return give(data, [&] {
        std::array<UvRect, 6> rects{};
        if (count != 0 && count != rects.size()) fail(ErrorCode::BadArgument, "a box has 6 faces, not ", count);
        FromC convert;
        std::ranges::transform(items_of(faces, count), rects.begin(), std::ref(convert));
        return make_box(from_c(size), rects);
    });
}

void brazier_image_free(BrazierImage* image) { free_arrays(image); }

void brazier_mesh_data_free(BrazierMeshData* data) { free_arrays(data); }

BrazierResult brazier_scenery_prepare(BrazierWorld* world) {
    return guard([&] { scenery_of(world); });
}

BrazierResult brazier_scenery_load_model(BrazierWorld* world, const BrazierModelLoader* loader, const char* path,
                                         const BrazierModelOptions* options, BrazierMesh* mesh) {
    return answer(mesh, [&] {
        Scenery& scenery = scenery_of(world);
        const ModelLoader& reader = required(reinterpret_cast<const ModelLoader*>(loader), "the loader");
        return scenery.add_model(load_model(reader, text_of(path), world->host), from_c(options));
    });
}

BrazierResult brazier_scenery_add_each(BrazierWorld* world, const BrazierInstanceData* common,
                                       const BrazierInstanceArrays* arrays, BrazierInstances* instances) {
    return offer(instances, [&] {
        const auto& [positions, rotations, scales, tints, ids] = required(arrays, "the arrays");
        std::vector<InstanceData> data(
            std::max({positions.count, rotations.count, scales.count, tints.count, ids.count}), from_c(common));
        spread(*arrays, data);
        return scenery_of(world).add(data);
    });
}

BrazierResult brazier_scenery_set_each(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                       const BrazierInstanceArrays* arrays) {
    return guard([&] {
        Scenery& scenery = scenery_of(world);
        world->changes.assign(count, {});
        spread(required(arrays, "the arrays"), world->changes);
        scenery.set_each(span_of(instances, count), world->changes);
    });
}
