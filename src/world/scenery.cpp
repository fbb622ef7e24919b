#include "world/scenery_arguments.h"
#include "world/scenery_impl.h"
#include "world/sight.h"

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

}  // namespace

Scenery::Impl::Impl(World::Impl& owner)
    : world(owner),
      plain({}, owner.heap, owner.atlas, 0),
      instances(owner.scatterer, owner.heap, plain),
      lights(owner.lighting.lights()) {
    make_renderer();
    owner.device.backend().build_pipelines(gpu::Need::AtOnce);
    instances.reserve(owner.scenery_options.capacity);
    instances.records().flush();
    instances.advance(owner.clock.now());
}

void Scenery::Impl::make_renderer() {
    renderer = std::make_unique<SceneryRenderer>(world.device,
                                                 SceneryRenderer::Stores{.heap = world.heap,
                                                                         .geometry = world.geometry,
                                                                         .atlas = world.atlas,
                                                                         .instances = instances,
                                                                         .lighting = world.lighting},
                                                 world.target, world.scenery_options, world.strengths);
}

void Scenery::Impl::rebuild() {
    instances.records().rebuild();
    make_renderer();
}

const std::shared_ptr<LoadedMaterial>& Scenery::Impl::material(Material handle) const {
    const auto* found = materials.find(handle.id);
    if (found == nullptr) fail(ErrorCode::StaleHandle, "the material is null, or has been removed");
    return *found;
}

void Scenery::Impl::check_live(Instance instance) const {
    if (!instances.contains(instance.id)) fail(ErrorCode::StaleHandle, "the instance is null, or has been removed");
}

void Scenery::Impl::check_live(Light light) const {
    if (!lights.contains(light.id)) fail(ErrorCode::StaleHandle, "the light is null, or has been removed");
}

Instances::Change Scenery::Impl::resolve(const InstanceChange& change) const {
    static const std::shared_ptr<LoadedMaterial> own_materials;
    Instances::Change resolved{
        .channels = checked_channels(change.position, change.rotation, change.scale, change.tint),
        .layers = change.layers,
        .user_id = change.user_id,
        .visible = change.visible};
    if (change.mesh) resolved.mesh = &world.mesh(*change.mesh);
    if (change.material) resolved.material = *change.material ? &material(*change.material) : &own_materials;
    return resolved;
}

Scenery::Scenery(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Scenery::~Scenery() = default;

Material Scenery::add_material(const MaterialData& data) {
    check_material(data);
    World::Impl& world = impl_->world;
    auto loaded = std::make_shared<LoadedMaterial>(data, world.heap, world.atlas, world.clock.now());
    loaded->handle = {impl_->materials.acquire()};
    *impl_->materials.find(loaded->handle.id) = loaded;
    return loaded->handle;
}

void Scenery::set_material(Material material, const MaterialData& data) {
    LoadedMaterial& loaded = *impl_->material(material);
    check_material(data);
    const Traits before = loaded.traits();
    loaded.set(data, impl_->world.heap, impl_->world.atlas);
    if (loaded.traits() != before) impl_->instances.rebatch(loaded);
}

void Scenery::remove_material(Material material) {
    impl_->materials.release(impl_->material(material)->handle.id);
    impl_->world.give_back_memory();
}

Mesh Scenery::add_model(const Model& model, const ModelOptions& options) {
    check_model(model);
    World::Impl& world = impl_->world;
    world.warn(model.files.empty() ? "a model" : model.files.front(), model.warnings);
    std::vector<std::shared_ptr<const LoadedMaterial>> materials(model.materials.size());
    PackedMesh packed;
    for (const Model::Part& part : model.parts) {
        auto& material = materials[part.material];
        if (!material)
            material = std::make_shared<LoadedMaterial>(model.materials[part.material], world.heap, world.atlas,
                                                        world.clock.now());
        packed.append(part.geometry, material->address());
    }
    std::erase(materials, nullptr);
    return world.add_mesh(std::move(packed), options.simplify, std::move(materials));
}

Instance Scenery::add(const InstanceData& data) {
    const std::uint32_t capacity = impl_->world.scenery_options.capacity;
    const Instances::Change change = impl_->resolve(everything(data));
    if (capacity > 0 && impl_->instances.size() == capacity)
        fail(ErrorCode::OverLimit, "the scenery's capacity is fixed at ", capacity, " instances");
    return {impl_->instances.add(change)};
}

std::vector<Instance> Scenery::add(std::span<const InstanceData> data) {
    check_all(data.size(), [&](std::size_t number) { static_cast<void>(impl_->resolve(everything(data[number]))); });
    if (impl_->world.scenery_options.capacity == 0) impl_->instances.reserve(impl_->instances.size() + data.size());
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
    check_all(instances.size(), [&](std::size_t number) { impl_->check_live(instances[number]); });
    impl_->instances.begin_edit();
    // From the last, so that those added next take the same slots in the same order.
    for (std::size_t number = instances.size(); number-- > 0;) {
        if (contains(instances[number])) impl_->instances.remove(instances[number].id);
    }
}

void Scenery::set(std::span<const Instance> instances, const InstanceChange& change) {
    check_all(instances.size(), [&](std::size_t number) { impl_->check_live(instances[number]); });
    const Instances::Change resolved = impl_->resolve(change);
    impl_->instances.begin_edit();
    for (const Instance instance : instances) impl_->instances.set(instance.id, resolved);
}

void Scenery::set_each(std::span<const Instance> instances, std::span<const InstanceChange> changes) {
    if (instances.size() != changes.size())
        fail(ErrorCode::BadArgument, "there are ", instances.size(), " instances, but ", changes.size(), " changes");
    impl_->instances.prefetch(instances);
    check_all(instances.size(), [&](std::size_t number) {
        impl_->check_live(instances[number]);
        static_cast<void>(impl_->resolve(changes[number]));
    });
    impl_->instances.begin_edit();
    for (std::size_t number = 0; number < instances.size(); ++number)
        impl_->instances.set(instances[number].id, impl_->resolve(changes[number]));
}

std::optional<InstanceData> Scenery::get(Instance instance) const {
    return contains(instance) ? std::optional(impl_->instances.get(instance.id)) : std::nullopt;
}

bool Scenery::contains(Instance instance) const { return impl_->instances.contains(instance.id); }

Tween Scenery::tween(std::span<const Instance> instances, const TweenData& data) {
    check_all(instances.size(), [&](std::size_t number) { impl_->check_live(instances[number]); });
    const Ticks now = impl_->world.clock.now();
    const Tracks tracks = checked_tracks(data, {impl_->tweens_begun + 1}, now);
    impl_->instances.begin_edit();
    for (const Instance instance : instances)
        impl_->instances.tween(instance.id, tracks, now + to_ticks(std::min(data.delay, 0.0)));
    return {++impl_->tweens_begun};
}

void Scenery::stop_tweens(std::span<const Instance> instances) {
    check_all(instances.size(), [&](std::size_t number) { impl_->check_live(instances[number]); });
    impl_->instances.begin_edit();
    for (const Instance instance : instances) impl_->instances.stop_tweens(instance.id);
}

std::span<const TweenEnd> Scenery::ended_tweens() const { return impl_->instances.ended(); }

std::optional<Hit> Scenery::pick(const Ray& ray, const PickOptions& options) const {
    const vec3 direction = to_glm(ray.direction);
    checked_number(glm::length(direction), "the length of a ray's direction", 1e-15, 1e15);
    checked_number(options.max_distance, "max_distance", 0, INFINITY);
    return impl_->instances.pick(checked_position(ray.origin), glm::normalize(direction), options);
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
    const Bounds box = impl_->instances.bounds();
    return box.empty() ? std::nullopt : std::optional(Box{.min = to_public(box.min), .max = to_public(box.max)});
}

Light Scenery::add_light(const LightData& data) {
    check_light(data);
    return {impl_->lights.add(data, impl_->world.clock.now())};
}

void Scenery::set_light(Light light, const LightData& data) {
    impl_->check_live(light);
    check_light(data);
    impl_->lights.set(light.id, data);
}

void Scenery::move_light(Light light, Vec3 position) {
    impl_->check_live(light);
    impl_->lights.move(light.id, checked_position(position));
}

void Scenery::remove_light(Light light) {
    impl_->check_live(light);
    impl_->lights.remove(light.id);
}

void Scenery::set_environment(const Environment& environment) {
    check_environment(environment);
    if (environment.sun.shadows) impl_->renderer->reserve_shadows();
    impl_->world.lighting.set_environment(environment);
}

}  // namespace brazier
