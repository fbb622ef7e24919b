#pragma once

#include "render/cpu/particles/workers.h"

namespace brazier::cpu {

/// Moves emitters on to the present: their births and deaths, and the steps of those that are simulated.
class Simulator {
public:
    /// Both must outlive it.
    Simulator(Emitters& emitters, Workers& workers) : emitters_(emitters), workers_(workers) {}

    /// The simulated emitters of the plays that show, unless they are up to date. It ends the selection.
    void step_shown(const Frame& frame);
    /// Those of the plays that report, hidden or not.
    void step_reporting(const Frame& frame);
    /// Of those that show, the ones that lights depend on. It ends the selection.
    void step_shining(const Frame& frame);
    /// The selected emitters that are analytic.
    void update_selected(const CellBuffer& heap);

    void deliver_events(ParticleEvents& events);

    void begin_frame() { skipped_births_ = 0; }
    /// In this frame, for want of time. They would have been dead by now, but their children are missed.
    [[nodiscard]] std::uint64_t skipped_births() const { return skipped_births_; }

private:
    enum class Which : std::uint8_t { Shown, Reporting, Shining };

    [[nodiscard]] bool is_behind(const Frame& frame) const;
    void step(const Frame& frame, Which which);
    void add_births(StreamState& stream);
    /// The most steps that one particle of these streams may take, so that all together cannot stall a frame.
    [[nodiscard]] static float max_steps(std::span<StreamState* const> streams, const Workload& workload);
    void step_generation(std::span<StreamState* const> streams, const Frame& frame);
    /// As `Lifecycle::update` takes it, so that the births of these streams cannot stall a frame.
    std::uint32_t late_stride(std::span<StreamState* const> streams);
    void give_births(const CellBuffer& heap, std::uint32_t stride);

    Emitters& emitters_;
    Workers& workers_;
    WorkList work_;
    ViewSetup conditions_;
    std::vector<ParticleEvent> events_;
    Ticks shown_at_ = -1;
    std::uint64_t shown_revision_ = 0, skipped_births_ = 0;
};

}  // namespace brazier::cpu
