#include "formats/scene/model_scene.h"

#include "core/ranges.h"
#include "formats/scene/clip_reader.h"
#include "formats/scene/objects.h"
#include "io/files/paths.h"
#include "mesh/clip_sampler.h"
#include "mesh/model_bounds.h"

namespace brazier::scene {
namespace {

/// What a model's lights are multiplied by. Those of a real room or sun, in glTF's units, would leave only white.
float dimming_of(const Model& model) {
    constexpr float kBrightest = 1.5F;
    const Aabb bounds = bounds_of(model);
    if (bounds.empty()) return 1;
    float light = model.sun ? model.sun->intensity : 0;
    for (const LightData& lamp : model.lights) {
        const float distance = std::max(
            {glm::distance(to_glm(lamp.position), bounds.center()), glm::length(bounds.extent()) / 2, lamp.size});
        light += lamp.intensity / (distance * distance);
    }
    return kBrightest / std::max(light, kBrightest);
}

void light_up(const Model& model, Vec3 origin, SceneModel& scene) {
    Environment& environment =
        scene.environment.emplace(Environment{.sun = {.intensity = 0.7F}, .sky = {.intensity = 0.6F}});
    if (model.sun || !model.lights.empty()) {
        const float dimming = dimming_of(model);
        environment = {.sun = model.sun.value_or(Sun{.intensity = 0}), .sky = {.intensity = 0.2F}};
        environment.sun.intensity *= dimming;
        for (LightData lamp : model.lights) {
            lamp.position = moved(lamp.position, origin);
            lamp.intensity *= dimming;
            scene.lights.push_back(lamp);
        }
    }
    environment.sun.shadows = environment.sun.intensity > 0;
    environment.sun.shadow_distance = kLongestLength;
}

}  // namespace

SceneModel scene_of_model(std::string_view path, const SceneOptions& options, LoadContext& context) {
    SceneModel scene;
    Model model = load_model(path, options, context);
    const Vec3 origin = options.position;
    scene.info.name = stem_of(path);
    scene.info.bloom = 0.04F;
    scene.info.files = model.files;
    scene.info.warnings = model.warnings;
    scene.info.clips = describe_clips(model.rig);
    light_up(model, origin, scene);
    for (auto [name, viewpoint] : model.cameras) {
        viewpoint.position = moved(viewpoint.position, origin);
        viewpoint.target = moved(viewpoint.target, origin);
        scene.info.cameras.push_back({.name = std::move(name), .viewpoint = viewpoint});
    }
    if (!model.parts.empty()) {
        scene.meshes.push_back({.model = std::move(model)});
        scene.instances.push_back({.mesh = {1}, .position = origin});
    }
    if (!options.clip.empty() && !scene.meshes.empty()) {
        check_has_clip(scene.meshes[0], options.clip);
        scene.clips.push_back({.name = std::string(options.clip), .instances = {0}});
    }
    scene.count();
    return scene;
}

}  // namespace brazier::scene
