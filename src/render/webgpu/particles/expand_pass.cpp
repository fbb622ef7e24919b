#include "render/webgpu/particles/expand_pass.h"

namespace brazier {
namespace {

constexpr std::string_view kExpandPath = "render/webgpu/particles/expand_pass.wgsl";
/// WebGPU checks an indirect dispatch with a kernel of its own, which takes about this long to set up.
constexpr float kIndirectNanoseconds = 100'000;
/// What a thread with no candidate costs, against a splat.
constexpr float kIdleShare = 0.25F;

}  // namespace

ExpandPass::ExpandPass(const ParticleContext& context)
    : context_(context),
      list_sprites_(context.shader(kExpandPath, {"SORTS"}).kernel("expand")),
      splat_sprites_(context.shader(kExpandPath, {"SPLATS"}).kernel("expand", gpu::Need::Later)),
      any_particle_(context, kExpandPath, "expand", {"SPLATS", "SORTS", "ANY_PARTICLE"}) {}

void ExpandPass::reserve(const ParticleJob& job) {
    gpu::Device& device = context_.device;
    device.reserve(output_.sprites, "the list of sprites", list_capacity(job.uniform) * sizeof(SpriteData));
    device.reserve(output_.entries, "the keys of sprites",
                   (std::uint64_t{job.batches} + job.uniform.entry_capacity) * 8);
    device.reserve(output_.light, "splatted light", has(job.uniform, ViewFlag::Splat) ? light_bytes(job.uniform) : 0);
}

void ExpandPass::record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                        const gpu::Object& entries) const {
    const auto resources = std::to_array<gpu::Resource>({{"view", context_.views.buffer()},
                                                         {"heap", context_.stores.heap.buffer()},
                                                         {"pool", context_.stores.pool.buffer()},
                                                         {"atlas", context_.stores.atlas.view(job.space)},
                                                         {"atlas_sampler", context_.sampler},
                                                         {"environment", context_.lighting.environment()},
                                                         {"windows", candidates.windows},
                                                         {"plan", candidates.plan},
                                                         {"sprites", output_.sprites},
                                                         {"entries", entries}});
    const std::initializer_list<gpu::Resource> for_splats = {
        {"light", output_.light}, {"scene_depth", job.depth}, {"layers", job.layers}};
    const bool splats = job.uniform.splat_area > 0;
    gpu::Program program;
    if (job.workload.has(Work::GeneralKernel) || job.sorted_chunks > 1 || (splats && job.uniform.entry_capacity > 0)) {
        program = any_particle_.bind(for_splats, resources);
    } else {
        program = splats ? splat_sprites_.bind(for_splats, resources) : list_sprites_.bind({}, resources);
    }
    const float if_all_are_culled = kIdleShare * context_.tuning.splat * static_cast<float>(job.batches) * kBatchSize;
    if (job.sorted_chunks + job.additive_chunks == 1 && if_all_are_culled < kIndirectNanoseconds) {
        pass.dispatch(program.at(job.slot), job.batches);
    } else {
        pass.dispatch_indirect(program.at(job.slot), candidates.workgroups);
    }
}

}  // namespace brazier
