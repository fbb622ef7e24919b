#include "formats/scene/scene_reader.h"

#include <algorithm>

#include "formats/common/curve_reader.h"
#include "formats/common/header.h"
#include "formats/common/values.h"
#include "formats/scene/clip_reader.h"
#include "formats/scene/limits.h"
#include "formats/scene/material_reader.h"
#include "formats/scene/objects.h"
#include "io/files/paths.h"

namespace brazier::scene {
namespace {

constexpr double kMaxSeconds = 1e6;
constexpr double kMinRepeatSeconds = 0.01;
constexpr std::size_t kMaxActions = 1024;

SceneCamera read_camera(std::string_view name, const Node& node, Vec3 origin) {
    Fields fields(node);
    SceneCamera camera{.name = std::string(name), .viewpoint = {}};
    Viewpoint& view = camera.viewpoint;
    read_into(fields["position"].present(), view.position);
    read_into(fields["target"], view.target);
    read_into(fields["fov"], view.fov, 1, 179);
    read_into(fields["orthoHeight"], view.ortho_height, 0, kLongestLength);
    read_into(fields["near"], view.near_plane, 1e-6, kLongestLength);
    read_into(fields["far"], view.far_plane, 1e-6, 1e9);
    read_layers(fields["layers"], camera.layers);
    fields.refuse_unknown();
    view.position = moved(view.position, origin);
    view.target = moved(view.target, origin);
    with_errors_at(node, [&view] { return view.camera(1, true); });
    return camera;
}

void read_finish(const Node& node, SceneInfo& info) {
    Fields fields(node);
    read_into(fields["exposure"], info.exposure, 0, kStrongest);
    read_into(fields["bloom"], info.bloom, 0, 1);
    if (const Node background = fields["background"]) {
        read_into(background, info.background.emplace());
        if (largest(to_glm(*info.background)) > 1) background.refuse("a background cannot be brighter than white");
    }
    fields.refuse_unknown();
}

void read_tween(const Node& node, Vec3 origin, SceneAction& action) {
    Fields fields(node);
    TweenData& tween = action.tween;
    read_into(fields["relative"], tween.relative);
    read_into(fields["pulse"], tween.pulse);
    if (const Node position = fields["position"]) {
        read_into(position, tween.position.emplace());
        if (!tween.relative) tween.position = moved(*tween.position, origin);
    }
    if (const Node rotation = fields["rotation"]) {
        read_into(rotation, tween.rotation.emplace());
        if (tween.relative && tween.rotation->w < -1e-6F)
            rotation.refuse("a tween turns by the shorter way, so at most 180 degrees; repeat it to turn farther");
    }
    if (const Node scale = fields["scale"]) read_scale(scale, tween.scale.emplace());
    if (const Node tint = fields["tint"]) read_into(tint, tween.tint.emplace());
    if (const Node duration = fields["duration"])
        tween.duration = duration.number(tween.pulse ? kQuickestPulse : 0, kMaxSeconds);
    const Node easing = fields["easing"];
    if (easing) static_cast<void>(read_easing(easing));
    action.easing = easing.text_or("linear");
    fields.refuse_unknown();
    if (!tween.position && !tween.rotation && !tween.scale && !tween.tint)
        node.refuse("a tween needs a position, rotation, scale or tint");
}

void read_play(const Node& node, Vec3 origin, Assets& assets, SceneAction& action) {
    Fields fields(node);
    const Node effect = fields["effect"];
    if (action.every > 0) assets.one_shot_effect(effect);
    action.play = assets.play(fields);
    read_into(fields["position"], action.play.position);
    read_into(fields["rotation"], action.play.rotation);
    fields.refuse_unknown();
    action.play.position = moved(action.play.position, origin);
}

void read_quake(const Node& node, Quake& quake) {
    Fields fields(node);
    read_into(fields["inner"], quake.inner, 0, 1 << 24);
    if (const Node warning = fields["warningSeconds"]) quake.warning_seconds = warning.number(0, kMaxSeconds);
    fields.refuse_unknown();
}

/// The tiles of the floors that it names, or else the instances of its meshes and groups.
double count_target(const Node& target, const SceneModel& model, bool floor) {
    const std::string_view wanted = target.name();
    double count = 0;
    std::vector<std::string_view> names;
    if (floor) {
        for (const auto& [name, options] : model.floors) {
            if (name.empty()) continue;
            names.emplace_back(name);
            if (name == wanted) count += 1.0 * options.columns * options.rows;
        }
    } else {
        if (const auto found = model.named.find(wanted); found != model.named.end())
            return static_cast<double>(found->second.size());
        for (const auto& [name, instances] : model.named) names.emplace_back(name);
    }
    if (count > 0) return count;
    target.refuse(
        in_quotes(target.text()), " is not known; ",
        names.empty() ? concat("the file names no ", floor ? "floor" : "mesh or group") : suggest(wanted, names));
}

void check_actors(const Node& node, const SceneAction& action, const SceneModel& model) {
    node.spend(LoadBudget::Of::Steps, action.touched / 4);
    std::vector<std::uint8_t> is_checked(model.meshes.size());
    for (const std::uint32_t number : model.named.find(action.target)->second) {
        const std::size_t place = model.instances[number].mesh.id - 1;
        if (std::exchange(is_checked[place], 1) == 0)
            with_errors_at(node, [&] { check_has_clip(model.meshes[place], action.clip.name); });
    }
}

SceneAction read_action(const Node& node, Vec3 origin, const SceneModel& model, Assets& assets) {
    using Kind = SceneAction::Kind;
    constexpr auto kKinds = std::to_array<std::string_view>({"tween", "visible", "play", "clip", "quake", "restore"});
    Fields fields(node);
    SceneAction action;
    if (const Node time = fields["time"]) action.time = to_ticks(time.number(0, kMaxSeconds));
    if (const Node every = fields["every"]) action.every = to_ticks(every.number(kMinRepeatSeconds, kMaxSeconds));
    const auto kind = std::ranges::find(kKinds, node.form(kKinds));
    action.kind = static_cast<Kind>(kind - kKinds.begin());
    const Node details = fields[*kind];
    switch (action.kind) {
        case Kind::Animate: read_tween(details, origin, action); break;
        case Kind::Show: action.visible = details.boolean(); break;
        case Kind::Spawn: read_play(details, origin, assets, action); break;
        case Kind::Act: action.clip = read_clip(details); break;
        case Kind::Shake: read_quake(details, action.quake); break;
        case Kind::Restore: Fields(details).refuse_unknown(); break;
    }
    if (action.kind != Kind::Spawn) {
        const Node target = fields["target"];
        action.touched = count_target(target, model, action.kind >= Kind::Shake);
        action.target = target.text();
        if (action.kind == Kind::Act) check_actors(details, action, model);
        const TweenData& tween = action.tween;
        if (model.group_names.contains(action.target) &&
            (tween.rotation || tween.scale || (tween.position && !tween.relative)))
            details.refuse(
                "this would pull the group apart; its meshes can only be tinted, or moved with \"relative\"");
    }
    fields.refuse_unknown();
    return action;
}

}  // namespace

SceneModel read_scene(const Node& root, std::string_view path, const SceneOptions& options, EffectLoader load_effect,
                      LoadContext& context) {
    Fields fields(root);
    read_header(fields, kFormat, kVersion);
    SceneModel model;
    model.info.name = fields["name"].name();
    if (model.info.name.empty()) model.info.name = stem_of(path);
    model.info.description = fields["description"].text_or("");
    const Node environment = fields["environment"];
    const Node finish = fields["finish"];
    const Node cameras = fields["cameras"];
    const Node meshes = fields["meshes"];
    const Node materials = fields["materials"];
    const Node groups = fields["groups"];
    const Node objects = fields["objects"];
    const Node actions = fields["actions"];
    fields.refuse_unknown();

    if (environment) model.environment = read_environment(environment);
    read_finish(finish, model.info);
    for (const std::string_view name : cameras.keys())
        model.info.cameras.push_back(read_camera(name, cameras[name], options.position));
    Assets assets(model, path, options, load_effect, context);
    assets.read_meshes(meshes);
    assets.read_materials(materials);
    std::vector<Group> laid_out = read_groups(groups, objects, assets);
    const auto instances = static_cast<std::uint32_t>(laid_out.back().instances + laid_out.back().tiles);
    if (const std::uint32_t maximum = context.destination().max_instances; instances > maximum)
        objects.refuse("these are ", instances, " instances and tiles, and this device holds at most ", maximum);
    with_errors_at(objects, [&] { lay_out(laid_out, to_glm(options.position), model); });
    for (const Node& action : actions.list_or_none(kMaxActions))
        model.actions.push_back(read_action(action, options.position, model, assets));
    with_errors_at(root, [&model] { check_limits(model); });
    model.count();
    return model;
}

}  // namespace brazier::scene
