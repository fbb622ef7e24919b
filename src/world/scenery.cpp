// The facade over a world's scenery and lights: each call checks its arguments, and hands the work to the runtime.
#include "brazier/scenery.hpp"

#include <bit>

#include "world/pick_ray.h"
#include "world/scenery_arguments.h"
#include "world/world_state.h"

namespace brazier {
namespace {

InstanceChange everything(const InstanceData& data) {
    return {.mesh = data.mesh,
            .material = data.material,
            .position = data.position,
            .rotation = data.rotation,
            .scale = data.scale,
            .tint = data.tint,
            .layers = data.layers,
            .user_id = data.user_id,
            .visible = data.visible};
}

/// Calls `check(number)` for each of a span's items.
template <class Check>
void check_all(std::size_t count, Check check) {
    for (std::size_t number = 0; number < count; ++number)
        check_item("instance", number, count, [&] { check(number); });
}

SceneryRuntime& scenery_of(WorldState& world) { return *world.runtime().scenery(); }

Instances& instances_of(WorldState& world) { return scenery_of(world).instances(); }

void check_live(const Instances& all, Instance instance) {
    if (!all.contains(instance.id)) fail(ErrorCode::StaleHandle, "the instance is null, or has been removed");
}

/// Checks a span that is about to be changed, and returns what holds it.
Instances& begin_edit(WorldState& world, std::span<const Instance> instances) {
    Instances& all = instances_of(world);
    check_all(instances.size(), [&](std::size_t number) { check_live(all, instances[number]); });
    all.begin_edit();
    return all;
}

/// After a change that may have moved them or their joints.
void bring_attached(WorldState& world, std::span<const Instance> hosts) {
    if (Attachments* attachments = world.runtime().attachments()) {
        for (const Instance host : hosts) attachments->follow(host.id);
    }
}

LoadedRig& rig_of(const LoadedMesh& mesh, std::string_view what, std::string_view name) {
    if (!mesh.rig)
        fail(ErrorCode::BadArgument, "the mesh has no ", what, " ", in_quotes(name), "; only a model has any");
    return *mesh.rig;
}

/// Checks a host, and finds one of its nodes. An empty name is none.
std::optional<std::uint32_t> node_of(const Instances& all, Instance host, std::string_view name) {
    check_live(all, host);
    if (name.empty()) return std::nullopt;
    return rig_of(all.mesh(host.id), "joint", name).node(name);
}

/// One that has been removed can be read for as long as an instance has it.
const LoadedMesh& readable_mesh(WorldState& world, Mesh mesh) {
    const LoadedMesh* in_use = instances_of(world).batches().find(mesh);
    return in_use != nullptr ? *in_use : *world.runtime().meshes().at(mesh);
}

/// Checks a light that is about to be changed, and returns what holds it.
LightRuntime& lights_with(WorldState& world, Light light) {
    LightRuntime& lights = world.runtime().lights();
    if (!lights.contains(light.id)) fail(ErrorCode::StaleHandle, "the light is null, or has been removed");
    return lights;
}

/// Checks a change, and looks up its handles.
Instances::Change resolve(WorldState& world, const InstanceChange& change) {
    static const std::shared_ptr<LoadedMaterial> own_materials;
    Instances::Change resolved{
        .channels = checked_channels(change.position, change.rotation, change.scale, change.tint),
        .layers = change.layers,
        .user_id = change.user_id,
        .visible = change.visible};
    if (change.mesh) resolved.mesh = &world.runtime().meshes().at(*change.mesh);
    if (change.material)
        resolved.material = *change.material ? &scenery_of(world).material(*change.material) : &own_materials;
    return resolved;
}

}  // namespace

Material Scenery::add_material(const MaterialData& data) {
    check_material(data);
    const Material material = scenery_of(world_).add_material(data);
    world_.upload(world_.runtime().atlas());
    return material;
}

void Scenery::set_material(Material material, const MaterialData& data) {
    static_cast<void>(scenery_of(world_).material(material));
    check_material(data);
    scenery_of(world_).set_material(material, data);
    world_.upload(world_.runtime().atlas());
}

void Scenery::remove_material(Material material) {
    scenery_of(world_).remove_material(material);
    world_.give_back_memory();
}

Mesh Scenery::add_model(const Model& model, const ModelOptions& options) {
    check_model(model);
    world_.warn(model.files.empty() ? "a model" : model.files.front(), model.warnings);
    if (RenderFeatures features = world_.renderer().features();
        !features.extended_scenery && (!model.rig.clips.empty() || has_details(model))) {
        features.extended_scenery = true;
        world_.renderer().prepare(features);
    }
    const Mesh mesh = scenery_of(world_).add_model(model, options.simplify);
    world_.upload(world_.runtime().atlas(), world_.runtime().geometry());
    return mesh;
}

Geometry Scenery::triangles(Mesh mesh, std::uint32_t level, int part) const {
    const LoadedMesh& loaded = readable_mesh(world_, mesh);
    checked_number(level, "this mesh's level of detail", 0, loaded.record().levels - 1);
    if (part == -1) return loaded.triangles(level, 0);
    for (const auto& material : loaded.materials()) {
        if (material->part == part) return loaded.triangles(level, material->address());
    }
    fail(ErrorCode::BadArgument, "the mesh has no part ", part);
}

Instance Scenery::add(const InstanceData& data) { return scenery_of(world_).add(resolve(world_, everything(data))); }

std::vector<Instance> Scenery::add(std::span<const InstanceData> data) {
    check_all(data.size(), [&](std::size_t number) { resolve(world_, everything(data[number])); });
    scenery_of(world_).reserve_more(data.size());
    std::vector<Instance> added;
    added.reserve(data.size());
    try {
        for (const InstanceData& item : data) added.push_back(add(item));
    } catch (const Error&) {
        remove(added);
        throw;
    }
    return added;
}

void Scenery::remove(std::span<const Instance> instances) {
    Instances& all = begin_edit(world_, instances);
    // From the last, so that those added next take the same slots in the same order.
    for (std::size_t number = instances.size(); number-- > 0;) {
        if (all.contains(instances[number].id)) all.remove(instances[number].id);
    }
}

void Scenery::set(std::span<const Instance> instances, const InstanceChange& change) {
    Instances& all = begin_edit(world_, instances);
    const Instances::Change resolved = resolve(world_, change);
    for (const Instance instance : instances) all.set(instance.id, resolved);
    bring_attached(world_, instances);
}

void Scenery::set_each(std::span<const Instance> instances, std::span<const InstanceChange> changes) {
    if (instances.size() != changes.size())
        fail(ErrorCode::BadArgument, "there are ", instances.size(), " instances, but ", changes.size(), " changes");
    Instances& all = instances_of(world_);
    all.prefetch(instances);
    check_all(instances.size(), [&](std::size_t number) {
        check_live(all, instances[number]);
        resolve(world_, changes[number]);
    });
    all.begin_edit();
    for (std::size_t number = 0; number < instances.size(); ++number)
        all.set(instances[number].id, resolve(world_, changes[number]));
    bring_attached(world_, instances);
}

std::optional<InstanceData> Scenery::get(Instance instance) const {
    return contains(instance) ? std::optional(instances_of(world_).get(instance.id)) : std::nullopt;
}

bool Scenery::contains(Instance instance) const { return instances_of(world_).contains(instance.id); }

Tween Scenery::tween(std::span<const Instance> instances, const TweenData& data) {
    const Ticks now = begin_edit(world_, instances).now();
    const Tracks tracks = checked_tracks(data, scenery_of(world_).next_tween(), now);
    const Tween tween = scenery_of(world_).tween(instances, tracks, now + to_ticks(std::min(data.delay, 0.0)));
    bring_attached(world_, instances);
    return tween;
}

void Scenery::stop_tweens(std::span<const Instance> instances) {
    Instances& all = begin_edit(world_, instances);
    for (const Instance instance : instances) all.stop_tweens(instance.id);
    bring_attached(world_, instances);
}

std::span<const TweenEnd> Scenery::ended_tweens() const { return instances_of(world_).ended().read(); }

std::vector<ClipInfo> Scenery::clips(Mesh mesh) const {
    const LoadedRig* rig = readable_mesh(world_, mesh).rig.get();
    return rig != nullptr ? describe_clips(rig->data()) : std::vector<ClipInfo>();
}

std::vector<std::string> Scenery::joints(Mesh mesh) const {
    std::vector<std::string> names;
    if (const LoadedRig* rig = readable_mesh(world_, mesh).rig.get()) {
        for (const Rig::Node& node : rig->data().nodes) {
            if (!node.name.empty()) names.push_back(node.name);
        }
    }
    return names;
}

void Scenery::play_clip(std::span<const Instance> instances, std::string_view name, const ClipOptions& options) {
    Instances& all = begin_edit(world_, instances);
    check_clip_options(options);
    const LoadedMesh* latest = nullptr;
    const BakedClip* clip = nullptr;
    const auto clip_for = [&](Instance instance) -> const BakedClip& {
        const LoadedMesh& mesh = all.mesh(instance.id);
        if (std::exchange(latest, &mesh) != &mesh) clip = &rig_of(mesh, "clip", name).clip(name);
        return *clip;
    };
    check_all(instances.size(), [&](std::size_t number) { clip_for(instances[number]); });
    for (const Instance instance : instances) all.play_clip(instance.id, clip_for(instance), name, options);
    bring_attached(world_, instances);
}

void Scenery::set_clip_speed(std::span<const Instance> instances, float speed) {
    Instances& all = begin_edit(world_, instances);
    check_clip_options({.speed = speed});
    for (const Instance instance : instances) all.set_clip_speed(instance.id, speed);
}

void Scenery::stop_clips(std::span<const Instance> instances, double fade) {
    Instances& all = begin_edit(world_, instances);
    check_clip_options({.fade = fade});
    for (const Instance instance : instances) all.stop_clip(instance.id, fade);
    bring_attached(world_, instances);
}

std::optional<ClipState> Scenery::clip(Instance instance) const {
    return contains(instance) ? instances_of(world_).clip(instance.id) : std::nullopt;
}

std::span<const ClipEnd> Scenery::ended_clips() const { return instances_of(world_).ended_clips().read(); }

JointPose Scenery::joint(Instance instance, std::string_view name) const {
    const Instances& all = instances_of(world_);
    const mat4 matrix = all.joint_matrix(instance.id, node_of(all, instance, name));
    const auto [position, rotation, scale] = decompose_matrix(matrix);
    return {.matrix = std::bit_cast<Mat4>(matrix),
            .position = to_public(position),
            .rotation = to_quat(rotation),
            .scale = to_public(scale)};
}

void Scenery::attach(Instance prop, Instance host, const JointOffset& offset) {
    check_live(instances_of(world_), prop);
    const std::optional<std::uint32_t> node = node_of(instances_of(world_), host, offset.joint);
    world_.runtime().open_attachments().attach({.id = prop.id}, host.id, node, checked_offset(offset));
}

bool Scenery::attach(Play play, Instance host, const JointOffset& offset) {
    const std::optional<std::uint32_t> node = node_of(instances_of(world_), host, offset.joint);
    const mat4 matrix = checked_offset(offset);
    if (!world_.runtime().effects().plays().running(play.id)) return false;
    world_.runtime().open_attachments().attach({.is_play = true, .id = play.id}, host.id, node, matrix);
    return true;
}

void Scenery::detach(Instance prop) { world_.runtime().open_attachments().detach({.id = prop.id}); }

void Scenery::detach(Play play) { world_.runtime().open_attachments().detach({.is_play = true, .id = play.id}); }

std::optional<Hit> Scenery::pick(const Ray& ray, const PickOptions& options) const {
    const vec3 direction = to_glm(ray.direction);
    checked_number(glm::length(direction), "the length of a ray's direction", 1e-15, 1e15);
    checked_number(options.max_distance, "max_distance", 0, INFINITY);
    return instances_of(world_).pick(checked_position(ray.origin), glm::normalize(direction), options);
}

std::optional<Hit> Scenery::pick_pixel(const Camera& camera, const Viewport& viewport, Vec2 pixel,
                                       const PickOptions& options) const {
    check_camera(camera);
    if (viewport.width == 0 || viewport.height == 0) return std::nullopt;
    const vec2 share =
        (vec2(checked_number(pixel.x, "pixel.x", -1e9, 1e9), checked_number(pixel.y, "pixel.y", -1e9, 1e9)) -
         vec2(viewport.x, viewport.y)) /
        vec2(viewport.width, viewport.height);
    if (share != glm::clamp(share, 0.0F, 1.0F)) return std::nullopt;
    const auto [ray, start] = ray_through(camera, (share - 0.5F) * vec2(2, -2));
    if (checked_number(options.max_distance, "max_distance", 0, INFINITY) < start) return std::nullopt;
    auto hit = pick(ray, {.layers = options.layers, .max_distance = options.max_distance - start});
    if (hit) hit->distance += start;
    return hit;
}

std::optional<Box> Scenery::bounds() const {
    const Aabb box = instances_of(world_).bounds();
    return box.empty() ? std::nullopt : std::optional(Box{.min = to_public(box.min), .max = to_public(box.max)});
}

Light Scenery::add_light(const LightData& data) {
    check_light(data);
    return {world_.runtime().lights().add(data, world_.runtime().now())};
}

void Scenery::set_light(Light light, const LightData& data) {
    LightRuntime& lights = lights_with(world_, light);
    check_light(data);
    lights.set(light.id, data);
}

void Scenery::move_light(Light light, Vec3 position) {
    lights_with(world_, light).move(light.id, checked_position(position));
}

void Scenery::remove_light(Light light) { lights_with(world_, light).remove(light.id); }

void Scenery::set_environment(const Environment& environment) {
    check_environment(environment);
    RenderFeatures features = world_.renderer().features();
    if (std::exchange(features.shadows, environment.sun.shadows) != environment.sun.shadows)
        world_.renderer().prepare(features);
    world_.runtime().lights().set_environment(environment);
}

void Scenery::clear() { world_.runtime().clear_scenery(); }

}  // namespace brazier
