#pragma once

#include "gpu/atlas.h"
#include "gpu/sorter.h"
#include "particles/frame_layout.h"
#include "particles/sources.h"

namespace brazier {

/// The passes that take a view's particles to its target: cull, expand, order, sort, draw, composite.
/// Views run one after another on the GPU, so they share all scratch buffers.
class ParticleRenderer {
public:
    struct Frame {
        Workload workload;
        Ticks now = 0;
        bool count_living = false;
        gpu::Timestamps timestamps{};
    };

    ParticleRenderer(gpu::Device& device, const gpu::Heap& heap, const gpu::Atlas& atlas, const TargetFormat& target,
                     std::string_view adapter);

    /// How many blended particles the device's largest list of sprites can hold.
    static std::uint32_t most_sorted(const gpu::Device& device);

    /// Lets go of the host's depth textures that are no longer drawn with.
    void begin_frame();
    /// The workload must have candidates.
    void record(gpu::Encoder& encoder, const View& view, const Frame& frame);
    /// Waits for the GPU.
    std::vector<DumpData> dump(const Frame& frame);

    /// After a view with `count_living`, its second word is their number.
    [[nodiscard]] const gpu::Object& plan() const { return plan_; }

private:
    /// The bind groups that depend on a view.
    struct ViewBindings {
        gpu::Object depth;  ///< Held, so that its handle cannot come to name another.
        ColorSpace space = ColorSpace::Linear;
        gpu::Object expand, quads;
        std::uint32_t idle_frames = 0;
    };

    /// What all passes of a view are recorded from.
    struct Job {
        const ViewBindings* bindings = nullptr;
        std::uint32_t slot = 0;
        std::uint32_t chunks = 1, batches = 0, sorted = 0, sources = 0;
    };

    Job prepare(ViewUniform uniform, const Frame& frame, gpu::Ref depth, ColorSpace space);
    void reserve(const ViewUniform& uniform, std::uint32_t batches);
    const ViewBindings& bindings_for(gpu::Ref depth, ColorSpace space);
    void expand(gpu::ComputePass& pass, const Job& job, std::uint32_t chunk) const;
    /// Zero if nothing is to be splatted.
    [[nodiscard]] float splat_area(const View& view, std::uint64_t additive) const;

    gpu::Device& device_;
    const gpu::Heap& heap_;
    const gpu::Atlas& atlas_;
    TargetFormat target_;
    bool reads_depth_;
    float auto_splat_width_;

    gpu::Layout cull_layout_, expand_layout_, order_layout_, quads_layout_, composite_layout_;
    gpu::Object cull_, plan_chunk_, expand_, list_quads_, quads_, composite_;
    gpu::Sorter sorter_;

    gpu::Object uniforms_, indices_, workgroups_, draw_, sampler_;
    gpu::Texture no_depth_;
    gpu::Object windows_, plan_, sprites_, order_, batches_, light_;
    gpu::Object cull_group_, order_group_, composite_group_;
    std::vector<ViewBindings> view_bindings_;
    std::array<std::uint32_t, 2> bound_generations_{};
    std::uint32_t sortable_ = 0;
    std::uint32_t next_slot_ = 0;
};

}  // namespace brazier
