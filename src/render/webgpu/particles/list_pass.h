#pragma once

#include "render/cpu/particles/look_table.h"
#include "render/webgpu/particles/glow_cover_pass.h"
#include "render/webgpu/particles/held_views.h"
#include "render/webgpu/particles/particle_context.h"
#include "render/webgpu/particles/record_buffer.h"
#include "render/webgpu/particles/scene_copy_pass.h"
#include "render/webgpu/particles/upsample_pass.h"

namespace brazier {

/// Draws the CPU back end's lists.
class ListPass {
public:
    explicit ListPass(ParticleContext& context);

    void begin_frame();
    /// Takes the table, if it has changed.
    void upload(const cpu::LookTable& looks);
    /// Of the list, it needs only the records and the commands. It resolves the view.
    void record(gpu::Encoder& encoder, const View& view, const DrawList& list, const ParticleViewSettings& settings);

private:
    [[nodiscard]] ParticleJob begin_job(const View& view, const DrawList& list, const ParticleViewSettings& settings);
    /// In one pass. All of them write depth, or none does.
    void draw_run(gpu::RenderPass& pass, const ParticleJob& job, std::span<const DrawRecord> records,
                  std::span<const DrawCommand> run, bool is_coarse);
    [[nodiscard]] std::span<const gpu::Pipeline> pipelines_for(const DrawCommand& command) const;

    ParticleContext& context_;
    HeldViews depths_;
    SceneCopyPass scene_copy_;
    GlowCoverPass glow_cover_;
    UpsamplePass upsample_;
    RecordBuffer records_;
    std::vector<DrawCommand> fine_commands_, coarse_commands_;
    gpu::Object looks_;
    std::optional<std::uint64_t> looks_revision_;
    gpu::Pipeline blended_, opaque_, coarse_;
    std::array<gpu::Pipeline, 4> channels_;  ///< Blending has one opacity, so what multiplies is drawn once for each.
};

}  // namespace brazier
