#pragma once

#include "render/cpu/particles/batch.h"
#include "render/cpu/particles/event_writer.h"

namespace brazier::cpu {

/// Brings simulated particles' states up to their clocks. Each thread has its own.
class Stepper {
public:
    explicit Stepper(Emitters& emitters) : emitters_(emitters) {}

    /// With the stream's `program`. If it has events, the runs must be whole emitters.
    void step(StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const Frame& frame);

    [[nodiscard]] FoundEvents& found() { return found_; }

private:
    /// Has each particle of the batch that is behind take one stride. Returns the lanes that still are.
    std::span<const Word> take_stride(const StreamState& stream, const Frame& frame);
    void write_events(std::size_t first_result, const Frame& frame);
    void catch_up(const StreamState& stream, const ViewSetup& view, const Frame& frame);
    void show_to_followers(StreamState& stream, std::span<const Run> runs, const ViewSetup& view,
                           const CellBuffer& heap);
    [[nodiscard]] Word* strides() const { return batch_.inputs(Source::Stride).front().row; }

    Emitters& emitters_;
    Batch batch_;
    FoundEvents found_;
    std::vector<Run> behind_;
    std::array<Word, kBatchLanes> lanes_{};
};

}  // namespace brazier::cpu
