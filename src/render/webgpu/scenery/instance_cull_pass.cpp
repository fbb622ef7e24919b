#include "render/webgpu/scenery/instance_cull_pass.h"

namespace brazier {

static_assert(offsetof(DrawSlot, coverage) == sizeof(std::uint32_t) * kPatchesWord);

InstanceCullPass::InstanceCullPass(const SceneryContext& context) : context_(context) { build(false); }

void InstanceCullPass::build(bool extended) {
    gpu::Shader shader = context_.shader("render/webgpu/scenery/instance_cull_pass.wgsl", extended);
    classify_[extended] = shader.kernel("classify");
    if (extended) return;
    plan_ = shader.kernel("plan");
    list_ = shader.kernel("list");
}

void InstanceCullPass::reserve(const SceneryView& view) {
    gpu::Device& device = context_.device;
    const std::uint64_t frustums = view.frustums;
    device.reserve(output_.working, "culled instances",
                   std::max<std::uint64_t>(view.working_words, frustums * view.spans * kMembersPerSpan) * 4);
    device.reserve(output_.spans, "instance spans",
                   kSpansHeaderBytes + (frustums * (view.spans + 1) * kMemberSpanBytes));
    device.reserve(output_.listed, "listed instances", frustums * view.members * 4);
    device.reserve(output_.triangles, "listed triangles",
                   (std::uint64_t{view.speck_capacity} + view.blended_triangles) * 8);
    device.reserve(output_.draws, "mesh draws", (kFirstMeshDraw + (frustums * view.draws)) * gpu::kUniformSlotBytes,
                   gpu::Usage::Indirect);
}

void InstanceCullPass::record(gpu::ComputePass& pass, const SceneryJob& job) const {
    const gpu::Program program = classify_[job.plan.extended].bind({{"environment", context_.lighting.environment()},
                                                                    {"working", output_.working},
                                                                    {"spans", output_.spans},
                                                                    {"listed", output_.listed},
                                                                    {"triangles", output_.triangles},
                                                                    {"draws", output_.draws}},
                                                                   context_.instance_resources());
    const std::uint32_t spans = job.uniform.frustums * job.uniform.spans;
    if (spans > 0) pass.dispatch(program.at(job.slot), spans);
    pass.dispatch(plan_.bind_like(program).at(job.slot), job.uniform.frustums);
    if (spans > 0) pass.dispatch(list_.bind_like(program).at(job.slot), spans);
}

}  // namespace brazier
