// The C API of the stage.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

namespace {

Stage& stage_of(BrazierStage* stage) { return required(stage, "the stage").stage; }

StageOptions stage_options(const BrazierStageOptions* options) {
    if (options == nullptr) return {};
    return {.width = options->width,
            .height = options->height,
            .window = from_c(options->window),
            .depth = options->depth,
            .samples = options->samples,
            .portable = options->portable,
            .world = options_of(&options->world)};
}

}  // namespace

BrazierStageOptions brazier_default_stage_options() {
    const StageOptions options;
    return {.width = options.width,
            .height = options.height,
            .window = defaults<BrazierNativeWindow>(),
            .depth = options.depth,
            .samples = options.samples,
            .portable = options.portable,
            .world = brazier_default_world_options()};
}

BrazierFinish brazier_default_finish() { return defaults<BrazierFinish>(); }

BrazierResult brazier_stage_create(const BrazierStageOptions* options, BrazierStage** stage) {
    return create(stage, [&] {
        const StageOptions converted = stage_options(options);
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

BrazierResult brazier_stage_adapter(BrazierStage* stage, BrazierAdapterInfo* adapter) {
    return answer(adapter, [&] { return stage_of(stage).adapter(); });
}

BrazierResult brazier_stage_resize(BrazierStage* stage, uint32_t width, uint32_t height) {
    return guard([&] { stage_of(stage).resize(width, height); });
}

BrazierResult brazier_stage_draw(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                 const BrazierDrawOptions* options) {
    return guard([&] { stage_of(stage).draw(from_c(viewpoint), from_c(options)); });
}

BrazierResult brazier_stage_draw_inset(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                       const BrazierViewport* viewport, const BrazierDrawOptions* options) {
    return guard([&] {
        stage_of(stage).draw_inset(from_c(viewpoint), from_c(required(viewport, "the viewport")), from_c(options));
    });
}

BrazierResult brazier_stage_present(BrazierStage* stage, const BrazierFinish* finish) {
    return guard([&] { stage_of(stage).present(from_c(finish)); });
}
