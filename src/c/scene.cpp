// The C API of scenes.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

namespace {

Scene& scene_of(BrazierScene* scene) { return required(reinterpret_cast<Scene*>(scene), "the scene"); }

SceneOptions scene_options(const BrazierSceneOptions* options) {
    if (options == nullptr) return {};
    return {.model_loader = reinterpret_cast<const ModelLoader*>(options->model_loader),
            .position = from_c(options->position),
            .seed = options->seed,
            .skip_actions = options->skip_actions};
}

}  // namespace

BrazierSceneOptions brazier_default_scene_options() {
    const SceneOptions options;
    return {.model_loader = nullptr,
            .position = defaults<BrazierVec3>(),
            .seed = options.seed,
            .skip_actions = options.skip_actions};
}

BrazierResult brazier_builtin_scenes(BrazierTexts* names) {
    return answer(names, [&] { return builtin_scenes(); });
}

BrazierResult brazier_kind_of(const char* input, const BrazierHost* host, BrazierInputKind* kind) {
    return answer(kind, [&] { return kind_of(text_of(input), host_of(host)); });
}

BrazierResult brazier_check_scene(const char* input, const BrazierSceneOptions* options, const BrazierHost* host,
                                  BrazierSceneInfo* info) {
    return answer(info, [&] { return check_scene(text_of(input), scene_options(options), host_of(host)); });
}

BrazierResult brazier_scene_create(BrazierWorld* world, const char* input, const BrazierSceneOptions* options,
                                   BrazierScene** scene) {
    return create(scene,
                  [&] { return std::make_unique<Scene>(world_of(world), text_of(input), scene_options(options)); });
}

void brazier_scene_destroy(BrazierScene* scene) { delete reinterpret_cast<Scene*>(scene); }

BrazierResult brazier_scene_update(BrazierScene* scene) {
    return guard([&] { scene_of(scene).update(); });
}

BrazierResult brazier_scene_restart(BrazierScene* scene) {
    return guard([&] { scene_of(scene).restart(); });
}

BrazierResult brazier_scene_info(BrazierScene* scene, BrazierSceneInfo* info) {
    return answer(info, [&] { return scene_of(scene).info(); });
}

BrazierResult brazier_scene_instances(BrazierScene* scene, const char* name, BrazierInstances* instances) {
    return answer(instances, [&] { return scene_of(scene).instances(text_of(name)); });
}

BrazierResult brazier_scene_floor(BrazierScene* scene, const char* name, BrazierTileFloor** floor) {
    return answer(floor, [&] {
        auto* found = reinterpret_cast<BrazierTileFloor*>(scene_of(scene).floor(text_of(name)));
        return found != nullptr ? std::optional(found) : std::nullopt;
    });
}
