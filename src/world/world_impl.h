// What a World is made of. Members are in the order in which they depend on each other.
#pragma once

#include "formats/loading.h"
#include "particles/plays.h"
#include "particles/renderer.h"
#include "scenery/loaded_mesh.h"
#include "world/meter.h"
#include "world/recent_events.h"

namespace brazier {

struct World::Impl {
    Impl(WGPUDevice host_device, const WorldOptions& options);

    // world_device.cpp
    [[nodiscard]] Destination destination() const;
    /// Lets go of the device, and of all that was made on it.
    void drop_device();
    /// After `drop_device`. If it throws, the world is left with none.
    void use_device(WGPUDevice host_device, std::string_view adapter);
    /// Once memory has run out, gives back the room of what has been unloaded. Until then it is kept for the next load.
    void give_back_memory();
    void shrink();
    void make_passes();
    void rebuild();

    [[nodiscard]] const LoadedEffect& effect(Effect handle) const;
    /// Passes each to the host's log, as coming from `source`.
    void warn(std::string_view source, const std::vector<std::string>& warnings) const;
    [[nodiscard]] std::unique_ptr<LoadedEffect> make_effect(std::string_view source, CompiledEffect compiled);
    Effect add_effect(std::string_view source, CompiledEffect compiled);
    [[nodiscard]] const std::shared_ptr<LoadedMesh>& mesh(Mesh handle) const;
    Mesh add_mesh(PackedMesh packed, bool simplify, std::vector<std::shared_ptr<const LoadedMaterial>> materials);
    /// Null for a null handle.
    std::shared_ptr<const gpu::Block> surface(Mesh handle);
    /// Checks everything, and only then stops `replaced` and starts the new play.
    Play play(Effect handle, const PlayOptions& options, std::span<const Parameter> parameters, Play replaced = {});
    /// Steps particles and bins lights for a view. Returns how many lights there are at most.
    std::uint32_t prepare_view(gpu::Encoder& commands, const View& view, bool has_scenery);
    [[nodiscard]] ParticleRenderer::Frame frame() const {
        return {.workload = plays.sources().workload(), .now = clock.now(), .wind = wind};
    }

    TargetFormat target;
    SceneryOptions scenery_options;
    gpu::Strengths strengths;
    Host host;
    bool measures;
    gpu::Device device;
    gpu::Scatterer scatterer;
    gpu::Heap heap, geometry;
    gpu::Atlas atlas;
    Budgets budgets;
    Lighting lighting;
    Functions functions;
    Pool pool;
    std::unique_ptr<Reports> reports;
    std::unique_ptr<ParticleRenderer> renderer;
    std::unique_ptr<Meter> meter;  ///< Null unless it measures.
    SlotMap<std::unique_ptr<LoadedEffect>> effects;
    SlotMap<std::shared_ptr<LoadedMesh>> meshes;
    Plays plays;
    Clock clock;
    RecentEvents recent_events;
    vec3 wind{0};
    double time_scale = 1;
    std::uint32_t next_seed = 0;
    bool budget_reported = false;
    gpu::Need pipelines_needed;
    std::function<void()> rebuild_stage;  ///< Empty unless it is a stage's.
    std::unique_ptr<Scenery> scenery;
};

}  // namespace brazier
