#pragma once

#include "render/cpu/particles/look_table.h"
#include "render/webgpu/particles/glow_cover_pass.h"
#include "render/webgpu/particles/held_views.h"
#include "render/webgpu/particles/particle_context.h"
#include "render/webgpu/particles/record_buffer.h"
#include "render/webgpu/particles/scene_copy_pass.h"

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
    struct Job {
        const View& view;
        std::span<const DrawRecord> records;
        std::uint32_t slot = 0;  ///< Of the view's uniform.
        gpu::Ref layers = nullptr, depth = nullptr;
    };

    [[nodiscard]] Job begin_job(const View& view, const DrawList& list, const ParticleViewSettings& settings);
    /// In one pass. All of them write depth, or none does.
    void draw_run(gpu::Encoder& encoder, const Job& job, std::span<const DrawCommand> run, bool resolves);

    ParticleContext& context_;
    HeldViews depths_;
    SceneCopyPass scene_copy_;
    GlowCoverPass glow_cover_;
    RecordBuffer records_;
    gpu::Object looks_;
    std::optional<std::uint64_t> looks_revision_;
    gpu::Pipeline blended_, opaque_;
    std::array<gpu::Pipeline, 4> channels_;  ///< Blending has one opacity, so what multiplies is drawn once for each.
};

}  // namespace brazier
