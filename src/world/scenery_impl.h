// What a Scenery is made of. Members are in the order in which they depend on each other.
#pragma once

#include "scenery/renderer.h"
#include "world/world_impl.h"

namespace brazier {

struct Scenery::Impl {
    explicit Impl(World::Impl& owner);

    void make_renderer();
    /// On the device as it now is.
    void rebuild();

    [[nodiscard]] const std::shared_ptr<LoadedMaterial>& material(Material handle) const;
    void check_live(Instance instance) const;
    void check_live(Light light) const;
    /// Checks it, and looks up its handles.
    [[nodiscard]] Instances::Change resolve(const InstanceChange& change) const;

    World::Impl& world;
    LoadedMaterial plain;
    SlotMap<std::shared_ptr<LoadedMaterial>> materials;
    Instances instances;
    Lights& lights;
    std::unique_ptr<SceneryRenderer> renderer;
    std::uint64_t tweens_begun = 0;
};

}  // namespace brazier
