#pragma once

#include "render/cpu/particles/batch.h"
#include "render/cpu/particles/play_history.h"

namespace brazier::cpu {

/// Collects the births of one stream's emitters, works out what each keeps, and puts that in its emitter's columns.
class Nursery {
public:
    /// For `add`: the particle goes after all the others.
    static constexpr std::uint32_t kLast = ~0U;

    /// All must last until `finish`.
    void begin(StreamState& stream, const CellBuffer& heap, BlockPool& pool);
    /// Comes before an emitter's births.
    void turn_to(EmitterState& emitter);
    /// Fills in `birth`'s coarse clock and anchor. It takes the place of particle `number`.
    void add(BirthValues& birth, Word place, std::uint32_t number = kLast);
    void finish();

    /// Of the emitter at hand.
    [[nodiscard]] const PlayHistory& history();

private:
    void deliver();

    Batch batch_;
    ViewSetup no_view_;
    const CellBuffer* heap_ = nullptr;
    BlockPool* pool_ = nullptr;
    EmitterState* emitter_ = nullptr;
    std::optional<PlayHistory> history_;
    std::optional<std::pair<Ticks, PoseValues>> last_pose_;
    bool has_children_ = false, needs_play_ = false;

    std::array<Run, kBatchLanes> runs_;
    std::uint32_t run_count_ = 0;
    std::array<PoseValues, kBatchLanes> poses_;
};

}  // namespace brazier::cpu
