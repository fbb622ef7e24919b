#include "render/webgpu/particles/depth_map_pass.h"

#include "runtime/memory/pool.h"

namespace brazier {
namespace {

/// A cell holds four texels, and one thread writes it.
constexpr std::uint32_t kDepthMapCells = kDepthMapWidth * kDepthMapHeight / 4;
static_assert(kDepthMapHeaderCells + kDepthMapCells <= Pool::kRenderersCells);

}  // namespace

DepthMapPass::DepthMapPass(const ParticleContext& context)
    : context_(context),
      keep_depth_(
          context.shader("render/webgpu/particles/depth_map_pass.wgsl").kernel("keep_depth", gpu::Need::Later)) {}

void DepthMapPass::record(gpu::ComputePass& pass, const ParticleJob& job) const {
    const gpu::Program program = keep_depth_.bind(
        {{"view", context_.views.buffer()}, {"scene_depth", job.depth}, {"pool", context_.stores.pool.buffer()}});
    pass.dispatch(program.at(job.slot), kDepthMapCells / kBatchSize);
}

}  // namespace brazier
