// The C API of a world's life and frames.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

BrazierViewpoint brazier_default_viewpoint() { return defaults<BrazierViewpoint>(); }

BrazierDrawOptions brazier_default_draw_options() { return defaults<BrazierDrawOptions>(); }

BrazierView brazier_default_view() { return defaults<BrazierView>(); }

BrazierWorldOptions brazier_default_world_options() {
    const WorldOptions options;
    return {.target = defaults<BrazierTargetFormat>(),
            .adapter = nullptr,
            .particle_budget = options.particle_budget,
            .gpu_byte_budget = options.gpu_byte_budget,
            .measure = options.measure,
            .scenery = defaults<BrazierSceneryOptions>(),
            .functions = defaults<BrazierShaderText>(),
            .host = nullptr};
}

BrazierResult brazier_viewpoint_camera(const BrazierViewpoint* viewpoint, float aspect, bool reversed_depth,
                                       BrazierCamera* camera) {
    return answer(camera, [&] { return from_c(viewpoint).camera(aspect, reversed_depth); });
}

BrazierResult brazier_world_create(WGPUDevice device, const BrazierWorldOptions* options, BrazierWorld** world) {
    return create(world, [&] {
        const WorldOptions converted = options_of(options);
        auto made = std::make_unique<BrazierWorld>();
        made->owned = std::make_unique<World>(device, converted);
        made->world = made->owned.get();
        made->host = converted.host;
        return made;
    });
}

void brazier_world_destroy(BrazierWorld* world) {
    if (world != nullptr && world->owned) delete world;
}

BrazierResult brazier_world_update(BrazierWorld* world, double seconds) {
    return guard([&] { world_of(world).update(seconds); });
}

BrazierResult brazier_world_draw(BrazierWorld* world, WGPUCommandEncoder encoder, const BrazierView* view) {
    return guard([&] { world_of(world).draw(encoder, from_c(required(view, "the view"))); });
}

BrazierResult brazier_world_time(BrazierWorld* world, double* seconds) {
    return answer(seconds, [&] { return world_of(world).time(); });
}

BrazierResult brazier_world_set_time_scale(BrazierWorld* world, float scale) {
    return guard([&] { world_of(world).set_time_scale(scale); });
}

BrazierResult brazier_world_statistics(BrazierWorld* world, BrazierStatistics* statistics) {
    return answer(statistics, [&] { return world_of(world).statistics(); });
}

BrazierResult brazier_world_device_lost(BrazierWorld* world, bool* lost) {
    return answer(lost, [&] { return world_of(world).device_lost(); });
}

BrazierResult brazier_world_replace_device(BrazierWorld* world, WGPUDevice device, const char* adapter) {
    return guard([&] { world_of(world).replace_device(device, text_of(adapter)); });
}
