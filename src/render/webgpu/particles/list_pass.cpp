#include "render/webgpu/particles/list_pass.h"

#include <algorithm>

namespace brazier {

ListPass::ListPass(ParticleContext& context)
    : context_(context),
      scene_copy_(context.device, context.target),
      glow_cover_(context.device, context.target),
      upsample_(context),
      records_(context.device) {
    gpu::Shader shader = context.shader("render/webgpu/particles/list_pass.wgsl");
    const gpu::RenderDesc blended{.target = context.target, .blend = gpu::Blend::Premultiplied, .depth_test = true};
    blended_ = shader.pipeline(blended);

    gpu::RenderDesc opaque = blended;
    opaque.fragment = "opaque_fragment";
    opaque.depth_write = true;
    opaque_ = shader.pipeline(opaque);

    coarse_ = shader.pipeline({.fragment = "coarse_fragment", .blend = gpu::Blend::Premultiplied});

    constexpr std::array kFragments = {"red_fragment", "green_fragment", "blue_fragment", "fragment"};
    for (std::uint32_t channel = 0; channel < channels_.size(); ++channel) {
        gpu::RenderDesc desc = blended;
        desc.fragment = kFragments[channel];
        desc.write_mask = static_cast<std::uint8_t>(1U << channel);
        channels_[channel] = shader.pipeline(desc);
    }
}

void ListPass::begin_frame() {
    scene_copy_.begin_frame();
    depths_.begin_frame();
    records_.begin_frame();
    upsample_.reserve({});
}

void ListPass::upload(const cpu::LookTable& looks) {
    if (looks_revision_ == looks.revision()) return;
    context_.device.reserve(looks_, "the table of looks", looks.cells().size_bytes());
    context_.device.write(looks_, 0, looks.cells());
    looks_revision_ = looks.revision();
}

ParticleJob ListPass::begin_job(const View& view, const DrawList& list, const ParticleViewSettings& settings) {
    const gpu::Ref depth = gpu::to_ref(view.depth_sampled != nullptr ? view.depth_sampled : view.depth);
    ParticleJob job{.uniform = context_.describe(view, settings),
                    .workload = {},
                    .layers = (settings.layers != nullptr ? *settings.layers : context_.no_layers).ref(),
                    .depth = context_.reads_depth ? depths_.hold(context_.device, depth) : context_.no_depth.view.ref(),
                    .shadows = settings.shadows.maps,
                    .space = view.options.color_space};
    job.uniform.flags |=
        flag_if(context_.target.color_bindable, ViewFlag::SceneCopy) | flag_if(list.has_octagons, ViewFlag::Octagons);
    job.uniform.coarse_scale = view.options.half_resolution && context_.knows_depth() ? 2 : 0;
    upsample_.reserve(job.uniform);
    job.slot = context_.views.push(job.uniform);
    return job;
}

void ListPass::record(gpu::Encoder& encoder, const View& view, const DrawList& list,
                      const ParticleViewSettings& settings) {
    const ParticleJob job = begin_job(view, list, settings);
    fine_commands_.clear();
    coarse_commands_.clear();
    for (const DrawCommand& command : list.commands) {
        const bool stays_fine = command.writes_depth || command.reads_color || command.blend == ListBlend::Multiply;
        (job.uniform.coarse_scale == 0 || stays_fine ? fine_commands_ : coarse_commands_).push_back(command);
    }
    const auto target_pass = [&view](bool resolves, bool writes_depth) {
        return gpu::RenderPassDesc{.label = "draw particles",
                                   .color = gpu::to_ref(view.color),
                                   .resolve = resolves ? gpu::to_ref(view.resolve) : nullptr,
                                   .depth = gpu::to_ref(view.depth),
                                   .writes_depth = writes_depth,
                                   .viewport = view.viewport};
    };

    bool has_copy = !context_.target.color_bindable;
    for (std::span<const DrawCommand> rest = fine_commands_; !rest.empty();) {
        const DrawCommand& first = rest.front();
        if (first.reads_color && !std::exchange(has_copy, true)) scene_copy_.record(encoder, view);
        const auto end = std::ranges::find_if(rest, [&](const DrawCommand& command) {
            return command.writes_depth != first.writes_depth || (command.reads_color && !has_copy);
        });
        const std::span run(rest.begin(), end);
        rest = rest.subspan(run.size());
        gpu::RenderPass pass(encoder, target_pass(rest.empty() && coarse_commands_.empty(), first.writes_depth));
        draw_run(pass, job, list.records, run, false);
    }
    if (!coarse_commands_.empty()) {
        {
            gpu::RenderPass pass(encoder, upsample_.coarse_pass(job.uniform, true));
            draw_run(pass, job, list.records, coarse_commands_, true);
        }
        gpu::RenderPass(encoder, target_pass(true, false)).draw_full_screen(upsample_.program(job));
    }
    if (view.options.cover_glow) {
        scene_copy_.record(encoder, view);
        glow_cover_.record(encoder, view, scene_copy_.output());
    } else if (list.commands.empty() && view.resolve != nullptr) {
        encoder.empty_pass(
            {.label = "resolve", .color = gpu::to_ref(view.color), .resolve = gpu::to_ref(view.resolve)});
    }
}

std::span<const gpu::Pipeline> ListPass::pipelines_for(const DrawCommand& command) const {
    if (command.blend == ListBlend::Multiply) return channels_;
    return {command.writes_depth ? &opaque_ : &blended_, 1};
}

void ListPass::draw_run(gpu::RenderPass& pass, const ParticleJob& job, std::span<const DrawRecord> records,
                        std::span<const DrawCommand> run, bool is_coarse) {
    std::uint32_t begin = ~0U;
    std::uint32_t end = 0;
    for (const DrawCommand& command : run) {
        begin = std::min(begin, command.first);
        end = std::max(end, command.first + command.count);
    }

    // There is one chunk, unless the records are more than a buffer holds.
    for (; begin < end; begin += records_.max_records()) {
        const std::uint32_t count = std::min(end - begin, records_.max_records());
        const std::uint32_t place = records_.append(records.subspan(begin, count));
        // A pass cannot read the depth that it writes.
        const gpu::Program program =
            blended_
                .bind({{"records", records_.buffer()},
                       {"heap", looks_},
                       {"view", context_.views.buffer()},
                       {"atlas", context_.stores.atlas.view(job.space)},
                       {"atlas_sampler", context_.sampler},
                       {"environment", context_.lighting.environment()},
                       {"visible_lights", context_.lighting.clusters().visible_lights()},
                       {"clusters", context_.lighting.clusters().lists()},
                       {"layers", job.layers},
                       {"shadow_maps", job.shadows != nullptr ? *job.shadows : context_.no_shadows},
                       {"scene_depth", run.front().writes_depth ? context_.no_depth.view.ref() : job.depth},
                       {"scene_copy", scene_copy_.output()}})
                .at(job.slot);
        for (const DrawCommand& command : run) {
            const std::uint32_t first = std::max(command.first, begin);
            const std::uint32_t last = std::min(command.first + command.count, begin + count);
            if (first >= last) continue;
            for (const gpu::Pipeline& pipeline :
                 is_coarse ? std::span<const gpu::Pipeline>(&coarse_, 1) : pipelines_for(command))
                pass.draw(pipeline.bind_like(program), command.vertices, last - first, place + first - begin);
        }
    }
}

}  // namespace brazier
