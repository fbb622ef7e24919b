#include "render/webgpu/scenery/transparent_list_pass.h"

namespace brazier {

TransparentListPass::TransparentListPass(const SceneryContext& context) : context_(context) { build(false); }

void TransparentListPass::build(bool extended) {
    list_blended_[extended] =
        context_.shader("render/webgpu/scenery/transparent_list_pass.wgsl", extended).kernel("list_blended");
}

void TransparentListPass::reserve(const SceneryView& view) {
    for (gpu::Object* pairs : {&order_, &spare_})
        context_.device.reserve(*pairs, "the order of triangles", std::uint64_t{view.blended_triangles} * 8);
}

void TransparentListPass::record(gpu::ComputePass& pass, const SceneryJob& job, const CulledInstances& culled) const {
    const gpu::Program program =
        list_blended_[job.plan.extended].bind({{"order", order_},
                                               {"draws", culled.draws},
                                               {"triangles", culled.triangles},
                                               {"spans", culled.spans},
                                               {"overload", context_.stores.overload.use()},
                                               {"environment", context_.lighting.environment()}},
                                              context_.instance_resources());
    pass.dispatch(program.at(job.slot), ceil_div(job.uniform.blended_triangles, kMembersPerSpan));
}

}  // namespace brazier
