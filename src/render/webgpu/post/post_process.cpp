#include "render/webgpu/post/post_process.h"

namespace brazier {

PostProcess::PostProcess(gpu::Device& device, std::optional<ColorFormat> window, const TargetFormat& target)
    : bloom_(device),
      tone_map_(device, window),
      wipe_(gpu::Shader(device, "render/webgpu/post/wipe.wgsl").pipeline({.fragment = "wipe", .target = target})),
      sampler_(device.sampler()) {}

void PostProcess::bind(const gpu::Texture& light) {
    bloom_.resize(light.desc);
    light_ = light.view.ref();
}

void PostProcess::record(gpu::Encoder& encoder, gpu::Ref target, bool to_window, const Finish& finish,
                         ColorSpace space) {
    if (space != ColorSpace::Display && finish.bloom > 0) bloom_.record(encoder, light_, sampler_);
    tone_map_.record(encoder, {.scene = light_, .bloom = bloom_.blurred().view.ref(), .sampler = sampler_.ref()},
                     target, to_window, finish, space);
}

}  // namespace brazier
