#pragma once

#include "runtime/scenery/instances.h"
#include "runtime/scenery/meshes.h"

namespace brazier {

/// The materials and instances of a world. Numbers have been checked; a stale `Material` throws StaleHandle.
class SceneryRuntime {
public:
    /// All must outlive it.
    struct Stores {
        Backing& backing;
        Heap& heap;
        Atlas& atlas;
        Meshes& meshes;
    };

    /// `capacity` is as in SceneryOptions.
    SceneryRuntime(const Stores& stores, std::uint32_t capacity, Ticks now);

    Material add_material(const MaterialData& data);
    void set_material(Material material, const MaterialData& data);
    void remove_material(Material material) { materials_.release(this->material(material)->handle.id); }
    [[nodiscard]] const std::shared_ptr<LoadedMaterial>& material(Material material) const;
    Mesh add_model(const Model& model, bool simplify);

    /// Throws OverLimit past a fixed capacity.
    Instance add(const Instances::Change& change);
    /// Makes room for this many more at once, unless the capacity is fixed.
    void reserve_more(std::size_t count);
    /// The handle that the next tween will have.
    [[nodiscard]] Tween next_tween() const { return {tweens_begun_ + 1}; }
    /// `tracks` name `next_tween`, and take over from the values that the instances have at `time`. Call
    /// `Instances::begin_edit` first.
    Tween tween(std::span<const Instance> instances, const Tracks& tracks, Ticks time);

    /// The instances that it must have room for.
    [[nodiscard]] std::uint32_t room_needed() const { return std::max(instances_.size(), capacity_); }
    [[nodiscard]] Instances& instances() { return instances_; }

private:
    [[nodiscard]] std::shared_ptr<LoadedMaterial> load(const MaterialData& data);

    Stores stores_;
    std::uint32_t capacity_;
    LoadedMaterial plain_;
    SlotMap<std::shared_ptr<LoadedMaterial>> materials_;
    Instances instances_;
    std::uint64_t tweens_begun_ = 0;
};

}  // namespace brazier
