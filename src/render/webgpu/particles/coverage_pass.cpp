#include "render/webgpu/particles/coverage_pass.h"

#include "gpu/coverage.h"

namespace brazier {

CoveragePass::CoveragePass(const ParticleContext& context) : context_(context) {
    gpu::Shader shader = context.shader("render/webgpu/particles/coverage_pass.wgsl");
    measure_ = shader.kernel("measure");
    decide_ = shader.kernel("decide");
}

bool CoveragePass::could_overload(const ViewUniform& view, std::uint64_t sprites) {
    return sprites > gpu::kMaxCoveredViews ||
           static_cast<double>(sprites) * view.size.x * view.size.y > gpu::kMaxCoveredPixels;
}

void CoveragePass::reserve(const ParticleJob& job) {
    context_.device.reserve(sums_, "the coverage of sprites",
                            std::uint64_t{ceil_div(list_capacity(job.uniform), kSpanSize)} * 16);
}

void CoveragePass::record(gpu::ComputePass& pass, const ParticleJob& job, const Candidates& candidates,
                          const ListedSprites& listed) const {
    const ViewUniform& view = job.uniform;
    const gpu::Program program = measure_
                                     .bind({{"view", context_.views.buffer()},
                                            {"heap", context_.stores.heap.buffer()},
                                            {"overload", context_.stores.overload.use()},
                                            {"plan", candidates.plan},
                                            {"sprites", listed.sprites},
                                            {"order", listed.order},
                                            {"draw", listed.draw},
                                            {"sums", sums_}})
                                     .at(job.slot);
    pass.dispatch(program, ceil_div(list_capacity(view), kSpanSize));
    pass.dispatch(decide_.bind_like(program), 1);
}

}  // namespace brazier
