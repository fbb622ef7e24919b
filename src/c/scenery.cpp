// The C API of instances.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

namespace {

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

}  // namespace

BrazierInstanceData brazier_default_instance_data() { return defaults<BrazierInstanceData>(); }

BrazierTweenData brazier_default_tween_data() { return defaults<BrazierTweenData>(); }

BrazierPickOptions brazier_default_pick_options() { return defaults<BrazierPickOptions>(); }

BrazierResult brazier_scenery_prepare(BrazierWorld* world) {
    return guard([&] { static_cast<void>(world_of(world).scenery()); });
}

BrazierResult brazier_scenery_add(BrazierWorld* world, const BrazierInstanceData* data, BrazierInstance* instance) {
    return offer(instance, [&] { return world_of(world).scenery().add(from_c(data)); });
}

BrazierResult brazier_scenery_add_each(BrazierWorld* world, const BrazierInstanceData* common,
                                       const BrazierInstanceArrays* arrays, BrazierInstances* instances) {
    return offer(instances, [&] {
        const auto& [positions, rotations, scales, tints, ids] = required(arrays, "the arrays");
        std::vector<InstanceData> data(
            std::max({positions.count, rotations.count, scales.count, tints.count, ids.count}), from_c(common));
        spread(*arrays, data);
        return world_of(world).scenery().add(data);
    });
}

BrazierResult brazier_scenery_remove(BrazierWorld* world, const BrazierInstance* instances, size_t count) {
    return guard([&] { world_of(world).scenery().remove(span_of(instances, count)); });
}

BrazierResult brazier_scenery_set(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                  const BrazierInstanceChange* change) {
    return guard([&] { world_of(world).scenery().set(span_of(instances, count), from_c(change)); });
}

BrazierResult brazier_scenery_set_each(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                       const BrazierInstanceArrays* arrays) {
    return guard([&] {
        Scenery& scenery = world_of(world).scenery();
        world->changes.assign(count, {});
        spread(required(arrays, "the arrays"), world->changes);
        scenery.set_each(span_of(instances, count), world->changes);
    });
}

BrazierResult brazier_scenery_get(BrazierWorld* world, BrazierInstance instance, BrazierInstanceData* data) {
    return answer(data, [&] { return world_of(world).scenery().get(from_c(instance)); });
}

BrazierResult brazier_scenery_tween(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                    const BrazierTweenData* data, BrazierTween* tween) {
    return offer(tween, [&] { return world_of(world).scenery().tween(span_of(instances, count), from_c(data)); });
}

BrazierResult brazier_scenery_stop_tweens(BrazierWorld* world, const BrazierInstance* instances, size_t count) {
    return guard([&] { world_of(world).scenery().stop_tweens(span_of(instances, count)); });
}

BrazierResult brazier_scenery_ended_tweens(BrazierWorld* world, BrazierTweenEnds* ends) {
    return answer(ends, [&] { return world_of(world).scenery().ended_tweens(); });
}

BrazierResult brazier_scenery_pick(BrazierWorld* world, const BrazierRay* ray, const BrazierPickOptions* options,
                                   BrazierHit* hit) {
    return answer(hit,
                  [&] { return world_of(world).scenery().pick(from_c(required(ray, "the ray")), from_c(options)); });
}

BrazierResult brazier_scenery_pick_pixel(BrazierWorld* world, const BrazierCamera* camera,
                                         const BrazierViewport* viewport, BrazierVec2 pixel,
                                         const BrazierPickOptions* options, BrazierHit* hit) {
    return answer(hit, [&] {
        return world_of(world).scenery().pick_pixel(from_c(required(camera, "the camera")),
                                                    from_c(required(viewport, "the viewport")), from_c(pixel),
                                                    from_c(options));
    });
}

BrazierResult brazier_scenery_bounds(BrazierWorld* world, BrazierBox* bounds) {
    return answer(bounds, [&] { return world_of(world).scenery().bounds(); });
}
