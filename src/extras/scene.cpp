// Puts a scene's model into a world, and carries out its actions.
#include "brazier/scene.hpp"

#include <algorithm>

#include "core/hash.h"
#include "core/heap_sort.h"
#include "core/ranges.h"
#include "core/text.h"
#include "extras/world_link.h"
#include "formats/load/load.h"

namespace brazier {
namespace {

/// Of one action in one update. Earlier ones are left out, so that a jump of years takes no longer than one of minutes.
constexpr double kMaxRepeats = 256;
/// Actions with many targets repeat fewer times, lest a slow frame make the next one slower.
constexpr double kMaxTouchedInUpdate = 0x1p21;

/// The handle of an asset that the model names by its place, counted from 1.
template <class Tag>
Handle<Tag> loaded(const std::vector<Handle<Tag>>& assets, Handle<Tag> place) {
    return place ? assets[place.id - 1] : place;
}

Mesh add_mesh(World& world, const SceneMesh& mesh) {
    if (mesh.model) return world.scenery().add_model(*mesh.model, {.simplify = mesh.simplify});
    std::vector<DetailLevel> levels;
    levels.reserve(mesh.levels.size());
    for (const auto& [geometry, pixels] : mesh.levels) levels.push_back({.mesh = geometry, .below_pixels = pixels});
    return world.add_mesh(mesh.geometry, {.levels = levels, .simplify = mesh.simplify});
}

/// Takes back something that the host may have removed already.
template <class Remove>
void take_back(Remove remove) noexcept {
    try {
        remove();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is gone, which is all that was wanted.
    }
}

}  // namespace

struct Scene::Impl {
    Impl(World& owner, SceneModel read, std::uint32_t given_seed)
        : world(owner), scenery(owner.scenery()), model(std::move(read)), seed(given_seed) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    Impl(Impl&&) = delete;
    Impl& operator=(Impl&&) = delete;

    ~Impl() {
        if (link.broken()) return;
        clear();
        for (const Effect effect : effects) take_back([&] { world.unload(effect); });
        for (const Material material : materials) take_back([&] { scenery.remove_material(material); });
        for (const Mesh mesh : meshes) take_back([&] { world.remove_mesh(mesh); });
    }

    void load_assets() {
        for (const SceneMesh& mesh : model.meshes) meshes.push_back(add_mesh(world, mesh));
        for (const MaterialData& material : model.materials) materials.push_back(scenery.add_material(material));
        for (auto& [name, compiled] : model.effects)
            effects.push_back(world.add_effect({std::make_shared<const CompiledEffect>(std::move(compiled)), name}));
        model.effects = {};
        model.meshes = {};
        model.materials = {};
        for (InstanceData& instance : model.instances) {
            instance.mesh = loaded(meshes, instance.mesh);
            instance.material = loaded(materials, instance.material);
        }
        for (auto& [name, floor] : model.floors) {
            floor.mesh = loaded(meshes, floor.mesh);
            floor.material = loaded(materials, floor.material);
            floor.dust = loaded(effects, floor.dust);
        }
    }

    void populate() {
        start = to_ticks(world.time());
        repeats.assign(model.actions.size(), 0);
        instances = scenery.add(model.instances);
        for (const auto& [name, numbers] : model.named) {
            for (const std::uint32_t number : numbers) named[name].push_back(instances[number]);
        }
        for (const auto& [name, options, numbers] : model.clips) {
            std::vector<Instance> actors(numbers.size());
            for (std::size_t at = 0; at < actors.size(); ++at) actors[at] = instances[numbers[at]];
            scenery.play_clip(actors, name, options);
        }
        for (const LightData& light : model.lights) lights.push_back(scenery.add_light(light));
        for (const auto& [name, options] : model.floors) floors.emplace_back(world, options);
        for (std::uint32_t number = 0; number < model.plays.size(); ++number)
            play(model.plays[number], derive(seed, number), 0);
    }

    void clear() {
        for (const Play play : plays) world.stop(play);
        for (const Light light : lights) take_back([&] { scenery.remove_light(light); });
        floors.clear();
        scenery.remove(remaining(instances));
        plays.clear();
        lights.clear();
        instances.clear();
        named.clear();
    }

    /// Without those that the host has removed.
    [[nodiscard]] std::vector<Instance> remaining(std::vector<Instance> handles) const {
        std::erase_if(handles, [this](Instance instance) { return !scenery.contains(instance); });
        return handles;
    }

    void play(const ScenePlay& what, std::uint32_t play_seed, double age) {
        const Effect effect = effects[what.effect];
        const EffectInfo& info = world.info(effect);
        if (info.duration && age > *info.duration) return;
        std::vector<Parameter> parameters;
        parameters.reserve(what.parameters.size());
        for (const auto& [place, value] : what.parameters) {
            // The host can come by the effect through a report, and may have reloaded it.
            if (place < info.parameters.size())
                parameters.push_back({.name = info.parameters[place].name, .value = value});
        }
        plays.push_back(world.play(effect,
                                   {.position = what.position,
                                    .rotation = what.rotation,
                                    .seed = play_seed,
                                    .time = age,
                                    .order = what.order,
                                    .axis_scale = what.scale},
                                   parameters));
    }

    /// `age` is how long ago it was due.
    void perform(const SceneAction& action, std::uint32_t action_seed, double age) {
        switch (action.kind) {
            case SceneAction::Kind::Animate: {
                TweenData tween = action.tween;
                tween.easing = action.easing;
                tween.delay = -age;
                scenery.tween(remaining(named[action.target]), tween);
                break;
            }
            case SceneAction::Kind::Show:
                scenery.set(remaining(named[action.target]), {.visible = action.visible});
                break;
            case SceneAction::Kind::Act: {
                ClipOptions options = action.clip.options;
                options.age = age;
                scenery.play_clip(remaining(named[action.target]), action.clip.name, options);
                break;
            }
            case SceneAction::Kind::Spawn:
                if (plays.size() >= sweep_at) {
                    std::erase_if(plays, [this](Play old) { return world.finished(old); });
                    sweep_at = 2 * (plays.size() + 1);
                }
                play(action.play, action_seed, age);
                break;
            case SceneAction::Kind::Shake:
            case SceneAction::Kind::Restore:
                for (std::uint32_t number = 0; number < floors.size(); ++number) {
                    if (model.floors[number].name != action.target) continue;
                    if (action.kind == SceneAction::Kind::Restore) {
                        floors[number].restore_all();
                    } else {
                        floors[number].quake({.inner = action.quake.inner,
                                              .seed = action_seed + number,
                                              .warning_seconds = action.quake.warning_seconds,
                                              .delay = -age});
                    }
                }
                break;
        }
    }

    [[nodiscard]] Ticks due(std::size_t number) const {
        const SceneAction& action = model.actions[number];
        return repeats[number] > 0 && action.every == 0 ? kNever : action.time + (repeats[number] * action.every);
    }

    World& world;
    WorldLink link{world, "scene"};
    Scenery& scenery;
    SceneModel model;
    std::uint32_t seed;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Effect> effects;

    Ticks start = 0;
    std::vector<Ticks> repeats;  ///< How many times each action has come due.
    std::vector<Instance> instances;
    std::map<std::string, std::vector<Instance>, std::less<>> named;
    std::vector<Light> lights;
    std::vector<TileFloor> floors;
    std::vector<Play> plays;
    std::size_t sweep_at = 0;
};

Scene::Scene(World& world, std::string_view input, const SceneOptions& options) {
    checked_position(options.position);
    impl_ = std::make_unique<Impl>(world, load_scene(input, options, Destination(world)), options.seed);
    if (options.skip_actions) impl_->model.actions.clear();
    try {
        impl_->load_assets();
        impl_->populate();
        update();
        if (const auto& environment = impl_->model.environment) world.scenery().set_environment(*environment);
    } catch (const Error& error) {
        fail(error.code(), input, ": ", error.what());
    }
}

Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

void Scene::update() {
    impl_->link.check();
    Impl& scene = *impl_;
    const Ticks now = to_ticks(scene.world.time()) - scene.start;
    const std::vector<SceneAction>& actions = scene.model.actions;
    double touched = 0;
    for (const SceneAction& action : actions) touched += action.every > 0 ? action.touched : 0;
    const auto max_repeats =
        static_cast<Ticks>(std::clamp(kMaxTouchedInUpdate / std::max(touched, 1.0), 1.0, kMaxRepeats));
    std::vector<std::pair<Ticks, std::size_t>> agenda;
    for (std::size_t number = 0; number < actions.size(); ++number) {
        if (const SceneAction& action = actions[number]; action.every > 0)
            scene.repeats[number] =
                std::max(scene.repeats[number], ((now - action.time) / action.every) + 1 - max_repeats);
        for (; scene.due(number) <= now; ++scene.repeats[number]) agenda.emplace_back(scene.due(number), number);
    }
    heap_sort(agenda);
    for (const auto& [time, number] : agenda) {
        const std::uint32_t seed =
            derive(derive(~scene.seed, static_cast<std::uint32_t>(number)), static_cast<std::uint32_t>(time));
        scene.perform(actions[number], seed, std::min(to_seconds(now - time), kLatestSeconds));
    }
}

void Scene::restart() {
    impl_->link.check();
    impl_->clear();
    impl_->populate();
    update();
}

const SceneInfo& Scene::info() const {
    impl_->link.check();
    return impl_->model.info;
}

std::span<const Instance> Scene::instances(std::string_view name) const {
    impl_->link.check();
    const auto found = impl_->named.find(name);
    return found != impl_->named.end() ? std::span(found->second) : std::span<const Instance>();
}

TileFloor* Scene::floor(std::string_view name) {
    impl_->link.check();
    const auto& floors = impl_->model.floors;
    const auto number = static_cast<std::size_t>(std::ranges::find(floors, name, &SceneFloor::name) - floors.begin());
    return number < impl_->floors.size() ? &impl_->floors[number] : nullptr;
}

}  // namespace brazier
