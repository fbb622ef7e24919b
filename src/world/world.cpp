// A world's life and its assets. Its plays and frames have files of their own.
#include <ranges>

#include "core/text.h"
#include "formats/load.h"
#include "mesh/checks.h"
#include "world/scenery_arguments.h"
#include "world/scenery_impl.h"

namespace brazier {
namespace {

/// Sprites and instances name records in 23 bits.
constexpr std::uint32_t kMaxHeapCells = 1U << 23U;
/// Words of the geometry are numbered in 32 bits.
constexpr std::uint32_t kMaxGeometryCells = 1U << 27U;

}  // namespace

World::Impl::Impl(WGPUDevice host_device, const WorldOptions& options)
    : target(checked_target(options.target)),
      scenery_options(checked_options(options.scenery)),
      strengths(gpu::strengths_of(options.adapter)),
      host(options.host),
      measures(options.measure),
      device(host_device, options.gpu_byte_budget),
      scatterer(device),
      heap(scatterer, "effects, plays and scenery", kMaxHeapCells, gpu::Usage::Storage),
      geometry(scatterer, "meshes", kMaxGeometryCells, gpu::Usage::Index),
      atlas(device),
      budgets(options.particle_budget, ParticleRenderer::max_sorted(device)),
      lighting(device, heap, scenery_options.lights_per_cluster),
      functions(device, options.functions),
      pool(device),
      plays(heap, pool, budgets),
      // The host's functions may fail in any pipeline, and it must hear of that now.
      pipelines_needed(options.functions.text.empty() ? gpu::Need::AtOnce : gpu::Need::Later) {
    make_passes();
    device.backend().build_pipelines(pipelines_needed);
}

const LoadedEffect& World::Impl::effect(Effect handle) const {
    const auto* loaded = effects.find(handle.id);
    if (loaded == nullptr) fail(ErrorCode::StaleHandle, "the effect is null, or has been unloaded");
    return **loaded;
}

void World::Impl::warn(std::string_view source, const std::vector<std::string>& warnings) const {
    if (!host.log) return;
    for (const std::string& warning : warnings) host.log(concat(source, ": ", warning));
}

std::unique_ptr<LoadedEffect> World::Impl::make_effect(std::string_view source, CompiledEffect compiled) {
    warn(source, compiled.info.warnings);
    // So that its first play need not wait.
    if (std::ranges::any_of(compiled.streams, needs_general_kernels)) {
        pipelines_needed = gpu::Need::Later;
        device.backend().build_pipelines(pipelines_needed);
    }
    return std::make_unique<LoadedEffect>(std::move(compiled), heap, atlas, budgets, functions);
}

Effect World::Impl::add_effect(std::string_view source, CompiledEffect compiled) {
    auto loaded = make_effect(source, std::move(compiled));
    const Effect handle{effects.acquire()};
    *effects.find(handle.id) = std::move(loaded);
    heap.flush();
    return handle;
}

const std::shared_ptr<LoadedMesh>& World::Impl::mesh(Mesh handle) const {
    const auto* loaded = meshes.find(handle.id);
    if (loaded == nullptr) fail(ErrorCode::StaleHandle, "the mesh is null, or has been removed");
    return *loaded;
}

Mesh World::Impl::add_mesh(PackedMesh packed, bool simplify,
                           std::vector<std::shared_ptr<const LoadedMaterial>> materials) {
    packed.optimize();
    if (simplify) packed.simplify();
    auto loaded = std::make_shared<LoadedMesh>(packed, std::move(materials), heap, geometry);
    loaded->handle = {meshes.acquire()};
    *meshes.find(loaded->handle.id) = loaded;
    geometry.flush();
    return loaded->handle;
}

World::World(WGPUDevice device, const WorldOptions& options) : impl_(std::make_unique<Impl>(device, options)) {}

World::~World() = default;

Effect World::load(std::string_view input) {
    return impl_->add_effect(input, load_effect(input, impl_->destination()));
}

Effect World::load_text(std::string_view text, std::string_view path) {
    return impl_->add_effect(path, load_effect_text(text, path, impl_->destination()));
}

void World::reload(Effect effect, std::string_view input) {
    Impl& world = *impl_;
    const LoadedEffect& old = world.effect(effect);
    auto loaded = world.make_effect(input, load_effect(input, world.destination()));
    std::vector<std::pair<std::uint64_t, ParameterValues>> moved;
    try {
        for (const std::uint64_t id : world.plays.ids()) {
            if (world.plays.setup(id).effect != effect) continue;
            const ParameterValues& values = moved.emplace_back(id, world.plays.parameters(id)).second;
            world.plays.rebind(id, *loaded, carried_over(values, old.compiled, loaded->compiled));
        }
    } catch (const Error&) {
        // From the last, which frees its room for the others. No play may be left pointing at the form that goes.
        for (const auto& [id, values] : moved | std::views::reverse) {
            try {
                world.plays.rebind(id, old, values);
            } catch (const Error&) {
                world.plays.stop(id);
            }
        }
        throw;
    }
    *world.effects.find(effect.id) = std::move(loaded);
    world.heap.flush();
}

void World::unload(Effect effect) {
    static_cast<void>(impl_->effect(effect));
    for (const std::uint64_t id : impl_->plays.ids()) {
        if (impl_->plays.setup(id).effect == effect) impl_->plays.stop(id);
    }
    impl_->effects.release(effect.id);
    impl_->give_back_memory();
}

const EffectInfo& World::info(Effect effect) const { return impl_->effect(effect).compiled.info; }

Mesh World::add_mesh(const MeshData& data, const MeshOptions& options) {
    check_mesh(data);
    check_levels(options.levels);
    PackedMesh packed;
    packed.append(data, 0);
    for (const DetailLevel& level : options.levels) {
        packed.levels.push_back({.indices = {}, .below_pixels = level.below_pixels});
        packed.append(level.mesh, 0);
    }
    return impl_->add_mesh(std::move(packed), options.simplify && options.levels.empty(), {});
}

void World::remove_mesh(Mesh mesh) {
    impl_->meshes.release(impl_->mesh(mesh)->handle.id);
    impl_->give_back_memory();
}

Scenery& World::scenery() {
    if (!impl_->scenery) {
        if (impl_->target.depth == DepthFormat::NoDepth)
            fail(ErrorCode::BadArgument, "scenery needs a target with depth");
        impl_->scenery.reset(new Scenery(std::make_unique<Scenery::Impl>(*impl_)));  // NOLINT(modernize-make-unique)
    }
    return *impl_->scenery;
}

void World::set_focus(std::optional<Vec3> position) {
    impl_->plays.set_focus(position ? std::optional(checked_position(*position)) : std::nullopt);
}

void World::set_wind(Vec3 velocity) {
    checked_number(glm::length(to_glm(velocity)), "the wind's speed", 0, 1e6);
    impl_->wind = to_glm(velocity);
}

void World::set_budget(std::string_view group, std::uint32_t particles) { impl_->budgets.set_limit(group, particles); }

}  // namespace brazier
