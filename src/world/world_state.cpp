#include "world/world_state.h"

#include "world/scenery_arguments.h"

namespace brazier {
namespace {

RendererOptions renderer_options(const WorldOptions& options) {
    return {.target = checked_target(options.target),
            .scenery = checked_options(options.scenery),
            .functions = UserFunctions(options.functions, options.cpu.motions),
            .byte_budget = options.gpu_byte_budget,
            .measure = options.measure,
            .backend = options.backend,
            .cpu = checked_options(options.cpu),
            .tuning = checked_tuning(options.tuning),
            .waits_for_pipelines = options.waits_for_pipelines};
}

}  // namespace

WorldState::WorldState(const WorldOptions& options, std::unique_ptr<RendererFactory> factory,
                       std::optional<WGPUDevice> device)
    : host_(options.host), renderer_(renderer_options(options), std::move(factory)) {
    const auto make_runtime = [&] {
        runtime_ =
            std::make_unique<Runtime>(renderer_, renderer_.options().functions, world_budget(options.particle_budget));
    };
    if (device) {
        renderer_.check(*device);
        renderer_.open(*device, options.adapter, make_runtime);
    } else if (options.backend != Backend::WebGpu) {
        renderer_.open_without_device();
    }
    if (!runtime_) make_runtime();
}

std::uint32_t WorldState::world_budget(std::uint32_t asked) const {
    if (asked != WorldOptions{}.particle_budget) return asked;
    // At its fullest, either takes a few tenths of a second for a frame.
    return renderer_.backend() == Backend::Cpu ? 1U << 22U : 1U << 24U;
}

void WorldState::replace_device(WGPUDevice device, std::string_view adapter) {
    renderer_.check(device);
    renderer_.close();
    runtime_->effects().events().note_lost();
    runtime_->shrink();  // So that the new device need hold only what is in use.
    renderer_.open(device, adapter, [this] {
        runtime_->restore();
        upload(runtime_->heap(), runtime_->geometry(), runtime_->atlas());
        if (SceneryRuntime* scenery = runtime_->scenery()) upload(scenery->instances().records());
    });
}

void WorldState::update(double seconds) {
    ParticleEvents& events = runtime_->effects().events();
    if (!renderer_.close_if_lost()) events.note_lost();
    renderer_.use([](Renderer& renderer) { renderer.begin_frame(); });
    log_overload();
    give_back_memory();
    runtime_->advance(seconds, [this](const Frame& frame) {
        bool found = false;
        if_there_is_room([&] { found = renderer_.use([&](Renderer& renderer) { renderer.find_events(frame); }); });
        return found;
    });
    renderer_.use([&](Renderer& renderer) { renderer.deliver_events(events); });
}

void WorldState::wait() {
    if (!renderer_.close_if_lost()) return;
    ParticleEvents& events = runtime_->effects().events();
    renderer_.use([&](Renderer& renderer) {
        // Events that had gathered on the GPU are sent for by one delivery, and come with a later one.
        renderer.deliver_events(events);
        do {
            renderer.wait();
            renderer.deliver_events(events);
        } while (events.any_pending() && renderer.probe());
    });
    log_overload();
}

void WorldState::open_scenery() {
    RenderFeatures features = renderer_.features();
    features.scenery = true;
    try {
        runtime_->open_scenery(renderer_.options().scenery.capacity);
        renderer_.prepare(features);
    } catch (const Error&) {
        runtime_->close_scenery();
        throw;
    }
}

void WorldState::give_back_memory() {
    if (renderer_.has_run_short() || runtime_->has_run_short()) runtime_->shrink();
}

void WorldState::log_overload() {
    const std::uint64_t lights =
        runtime_->lights().size() + runtime_->effects().plays().emitters().workload()[Work::Lights];
    renderer_.use([&](const Renderer& renderer) {
        overload_log_.report(host_, renderer.overload(),
                             std::min<std::uint64_t>(lights, renderer_.options().scenery.lights_per_cluster));
    });
}

void WorldState::warn(std::string_view source, const std::vector<std::string>& warnings) const {
    if (!host_.log) return;
    for (const std::string& warning : warnings) host_.log(concat(source, ": ", warning));
}

}  // namespace brazier
