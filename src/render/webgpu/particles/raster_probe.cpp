#include "render/webgpu/particles/raster_probe.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr Viewport kProbeViewport{.width = RasterProbe::kWidth, .height = RasterProbe::kHeight};
constexpr Mat4 kIdentityMatrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
constexpr float kWidestGlow = 4;

/// As a heap has a stream, as far as a rasteriser reads it.
struct ProbeStream {
    StreamRecord stream;
    LookRecord look;
};

}  // namespace

RasterProbe::RasterProbe(ParticleContext& context, const Passes& passes)
    : context_(context),
      passes_(passes),
      scatter_(context.shader("render/webgpu/particles/raster_probe.wgsl").kernel("scatter")) {}

RasterProbe::Scratch RasterProbe::make_scratch() const {
    gpu::Device& device = context_.device;
    const auto target = [&](gpu::Format format) {
        return device.texture({.label = "a probe",
                               .format = format,
                               .width = kWidth,
                               .height = kHeight,
                               .samples = context_.target.samples,
                               .target = true});
    };
    const auto buffer = [&device](std::uint64_t bytes, gpu::Usage usage = gpu::Usage::Storage) {
        return device.buffer("a probe", bytes, usage);
    };
    const auto depth = gpu::to_format(context_.target.depth);
    const auto additive = flag_if(true, LookFlag::Additive);
    const auto streams =
        std::to_array<ProbeStream>({{.stream = {}, .look = {.kind = LookKind::Glow, .flags = additive, .falloff = 2}},
                                    {.stream = {}, .look = {.kind = LookKind::Puff, .flags = additive}}});
    Scratch scratch{.color = target(gpu::to_format(context_.target.color)),
                    .depth = depth ? target(*depth) : gpu::Texture{},
                    .probe = buffer(sizeof(ProbeUniform), gpu::Usage::Uniform),
                    .heap = buffer(sizeof streams),
                    .plan = buffer(plan_bytes(0)),
                    .sprites = buffer(kQuadsPerPart * sizeof(SpriteData)),
                    .order = buffer(std::uint64_t{kQuadsPerPart} * 8),
                    .draw = buffer(kDrawBytes, gpu::Usage::Indirect),
                    .light = buffer(light_bytes({.size = vec2(kWidth, kHeight)})),
                    .image = {}};
    device.write(scratch.heap, 0, std::span(streams));
    return scratch;
}

ParticleJob RasterProbe::begin_job(Scratch& scratch) const {
    ParticleJob job{
        .uniform = context_.describe({.camera = {kIdentityMatrix, kIdentityMatrix}, .viewport = kProbeViewport}, {}),
        .workload = {},
        .heap = scratch.heap.ref(),
        .layers = context_.no_layers.ref(),
        .depth = context_.no_depth.view.ref()};
    job.uniform.flags = (job.uniform.flags & ~flag_if(true, ViewFlag::Depth)) | flag_if(true, ViewFlag::Tiles);
    job.uniform.additive_capacity = kQuadsPerPart;
    scratch.image.reserve(context_, job.uniform);
    job.slot = context_.views.push(job.uniform);
    return job;
}

void RasterProbe::scatter(gpu::Encoder& encoder, const ParticleJob& job, const Scratch& scratch,
                          const ProbeUniform& probe) const {
    context_.device.write(scratch.probe, 0, std::span(&probe, 1));
    const gpu::Program program = scatter_.bind({{"view", context_.views.buffer()},
                                                {"probe", scratch.probe},
                                                {"heap", scratch.heap},
                                                {"atlas", context_.stores.atlas.view(job.space)},
                                                {"atlas_sampler", context_.sampler},
                                                {"scene_depth", job.depth},
                                                {"layers", job.layers},
                                                {"plan", scratch.plan},
                                                {"light", scratch.light},
                                                {"sprites", scratch.sprites},
                                                {"order", scratch.order},
                                                {"draw", scratch.draw}});
    gpu::ComputePass(encoder, "probe")
        .dispatch(program.at(job.slot), ceil_div(std::max({probe.listed, probe.splatted, 1U}), kBatchSize));
}

void RasterProbe::submit(Way way, float pixels, std::uint32_t count) {
    if (!scratch_) scratch_ = std::make_unique<Scratch>(make_scratch());
    const Scratch& scratch = *scratch_;
    const ParticleJob job = begin_job(*scratch_);
    const ListedSprites listed{.sprites = scratch.sprites, .order = scratch.order, .draw = scratch.draw};
    const TilePass::Inputs for_tiles{.listed = listed, .scene_copy = passes_.scene_copy, .light = scratch.light};
    const gpu::RenderPassDesc into_target{.label = "probe",
                                          .color = scratch.color.view.ref(),
                                          .depth = scratch.depth.view.ref(),
                                          .viewport = kProbeViewport};
    ProbeUniform probe{.look = kCells<StreamRecord> + (pixels > kWidestGlow ? kCells<ProbeStream> : 0),
                       .pixels = pixels};
    // A list is drawn again and again, if that is less than the count.
    const std::uint32_t rounds = std::max(ceil_div(count, kQuadsPerPart), 1U);
    (way == Way::Splats ? probe.splatted : probe.listed) = way == Way::Splats ? count : count / rounds;
    if (way == Way::Composite)
        probe.listed = static_cast<std::uint32_t>(8 * float{kWidth * kHeight} / (pixels * pixels));

    gpu::Encoder encoder(context_.device);
    scatter(encoder, job, scratch, probe);
    for (std::uint32_t round = 0; round < rounds && way == Way::Quads; ++round) {
        gpu::RenderPass pass(encoder, into_target);
        passes_.quads.record(pass, job, {.listed = listed, .scene_copy = passes_.scene_copy});
    }
    for (std::uint32_t round = 0; round < rounds && (way == Way::Tiles || way == Way::Composite); ++round)
        passes_.tiles.record(encoder, job, for_tiles, scratch.image);
    if (way == Way::Composite) {
        gpu::RenderPass pass(encoder, into_target);
        for (std::uint32_t round = 0; round < count; ++round) passes_.composite.record(pass, job, scratch.image);
    }
    encoder.submit();
}

}  // namespace brazier
