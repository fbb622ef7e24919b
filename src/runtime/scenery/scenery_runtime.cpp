#include "runtime/scenery/scenery_runtime.h"

#include "core/text.h"

namespace brazier {

SceneryRuntime::SceneryRuntime(const Stores& stores, std::uint32_t capacity, Ticks now)
    : stores_(stores),
      capacity_(capacity),
      plain_({}, stores.heap, stores.atlas, 0),
      instances_(stores.backing, stores.heap, plain_) {
    instances_.reserve(capacity);
    instances_.advance(now);
}

std::shared_ptr<LoadedMaterial> SceneryRuntime::load(const MaterialData& data) {
    return std::make_shared<LoadedMaterial>(data, stores_.heap, stores_.atlas, instances_.now());
}

Material SceneryRuntime::add_material(const MaterialData& data) {
    auto loaded = load(data);
    loaded->handle = {materials_.acquire()};
    *materials_.find(loaded->handle.id) = loaded;
    return loaded->handle;
}

void SceneryRuntime::set_material(Material material, const MaterialData& data) {
    LoadedMaterial& loaded = *this->material(material);
    const MaterialTraits before = loaded.traits();
    loaded.set(data, stores_.heap, stores_.atlas);
    if (loaded.traits() != before) instances_.rebatch(loaded);
}

const std::shared_ptr<LoadedMaterial>& SceneryRuntime::material(Material material) const {
    const auto* found = materials_.find(material.id);
    if (found == nullptr) fail(ErrorCode::StaleHandle, "the material is null, or has been removed");
    return *found;
}

Mesh SceneryRuntime::add_model(const Model& model, bool simplify) {
    std::vector<std::shared_ptr<const LoadedMaterial>> materials(model.materials.size());
    const bool is_detailed = has_details(model);
    PackedMesh packed;
    for (const Model::Part& part : model.parts) {
        auto& material = materials[part.material];
        if (!material) {
            auto loaded = load(model.materials[part.material]);
            loaded->part = static_cast<int>(part.material);
            material = std::move(loaded);
        }
        packed.append(part.geometry, material->address());
        if (is_detailed) packed.append_details(part);
    }
    std::erase(materials, nullptr);
    return stores_.meshes.add(std::move(packed), simplify, std::move(materials), model);
}

Instance SceneryRuntime::add(const Instances::Change& change) {
    if (capacity_ > 0 && instances_.size() == capacity_)
        fail(ErrorCode::OverLimit, "the scenery's capacity is fixed at ", capacity_, " instances");
    return {instances_.add(change)};
}

void SceneryRuntime::reserve_more(std::size_t count) {
    if (capacity_ == 0) instances_.reserve(instances_.size() + count);
}

Tween SceneryRuntime::tween(std::span<const Instance> instances, const Tracks& tracks, Ticks time) {
    for (const Instance instance : instances) instances_.tween(instance.id, tracks, time);
    return {++tweens_begun_};
}

}  // namespace brazier
