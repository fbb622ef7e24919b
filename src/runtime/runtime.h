#pragma once

#include <functional>

#include "runtime/attachments.h"
#include "runtime/effects/effect_runtime.h"
#include "runtime/frame.h"
#include "runtime/memory/shrink_timer.h"
#include "runtime/scenery/scenery_runtime.h"

namespace brazier {

/// The state of a world over time. It knows no graphics API: it writes records into its stores, and a renderer reads
/// them from a `Frame`.
class Runtime {
public:
    /// Both references must outlive it.
    Runtime(Backing& backing, const UserFunctions& functions, std::uint32_t particle_budget);

    /// Has a renderer find the events of the plays that report, up to a frame's time. False if none can.
    using FindEvents = std::function<bool(const Frame& frame)>;

    /// Moves the clock on, carries out moves, ends the plays, tweens and clips that are over, and gives back memory
    /// that has long been spare. While any play reports, a long step is taken in slices, so that no particle comes and
    /// goes unseen between two.
    void advance(double seconds, const FindEvents& find_events = {});
    /// Throws OverLimit if the scenery has more transparent triangles than can be sorted.
    [[nodiscard]] Frame frame(bool with_scenery);

    /// Most worlds have no scenery, so it is made on demand. `capacity` is as in SceneryOptions.
    SceneryRuntime& open_scenery(std::uint32_t capacity);
    /// Undoes `open_scenery`, before anything has been added.
    void close_scenery();
    /// The scenery is open.
    Attachments& open_attachments();
    /// Removes every instance and light.
    void clear_scenery();
    void set_wind(vec3 velocity) { wind_ = velocity; }

    /// Gives back the room of what has been unloaded.
    void shrink();
    /// Whether an image or a simulated particle has ever found no room.
    [[nodiscard]] bool has_run_short() const { return atlas_.has_run_short() || pool_.has_run_short(); }
    /// For a new renderer: has it make room for every store, and marks all that they hold as changed.
    void restore();

    [[nodiscard]] Ticks now() const { return now_; }
    [[nodiscard]] EffectRuntime& effects() { return effects_; }
    [[nodiscard]] FrameGovernor& governor() { return governor_; }
    [[nodiscard]] Meshes& meshes() { return meshes_; }
    [[nodiscard]] LightRuntime& lights() { return lights_; }
    /// Null until it is opened.
    [[nodiscard]] SceneryRuntime* scenery() { return scenery_.get(); }
    /// Null until something is attached.
    [[nodiscard]] Attachments* attachments() { return attachments_.get(); }
    [[nodiscard]] CellBuffer& heap() { return heap_; }
    [[nodiscard]] CellBuffer& geometry() { return geometry_; }
    [[nodiscard]] Atlas& atlas() { return atlas_; }

private:
    /// Shrinks the stores that have been mostly empty for a while.
    void shrink_after_peaks(Ticks step);
    void compact_heap();
    void tidy_pool(Ticks step);

    // In the order in which they depend on each other.
    Backing& backing_;
    Heap heap_, geometry_;
    Atlas atlas_;
    Pool pool_;
    Meshes meshes_;
    EffectRuntime effects_;
    LightRuntime lights_;
    std::unique_ptr<SceneryRuntime> scenery_;
    std::unique_ptr<Attachments> attachments_;
    ShrinkTimer heap_timer_, geometry_timer_, instances_timer_, pool_timer_;
    std::uint32_t compacted_top_ = 0;  ///< The heap's, after it was last compacted.
    FrameGovernor governor_;
    Clock clock_;
    Ticks now_ = 0;  ///< Behind the clock only in the middle of an update.
    vec3 wind_{0};
};

}  // namespace brazier
