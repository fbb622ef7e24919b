#pragma once

#include "render/cpu/particles/emitter_bounds.h"
#include "render/cpu/particles/emitter_state.h"
#include "render/cpu/particles/look_table.h"
#include "render/renderer.h"

namespace brazier::cpu {

/// A state for each of the runtime's emitters, by its number. Only those that have changed are visited.
class Emitters {
public:
    /// `options` must outlive it.
    explicit Emitters(const RendererOptions& options) : options_(options) {}

    /// Makes the programs that a first play of these streams is likely to need. It ends the selection.
    void prepare(std::span<const LoadedStream> streams, const CellBuffer& heap, Variant likely);
    /// Takes the frame's changes. New streams keep their births in the form that suits `likely`.
    void update(const Frame& frame, Variant likely);
    /// Has the next update work everything out again.
    void forget_all();
    /// Drops the streams that have been unloaded, and memory that has not been needed since the last call.
    void trim();

    /// Begins a selection, and ends the last.
    void deselect();
    /// Sets an emitter's values for the time `now`, and adds it to its stream's selection.
    void select(std::uint32_t number, Ticks now);
    /// Selects those that are not free, and for which `is_wanted(state)` holds.
    template <class IsWanted>
    void select_all(Ticks now, const IsWanted& is_wanted) {
        deselect();
        for (std::uint32_t number = 0; number < count_; ++number) {
            if (states_[number].stream != nullptr && is_wanted(states_[number])) select(number, now);
        }
    }
    /// Those that have any emitter selected. The caller may put them in any order.
    [[nodiscard]] std::span<StreamState*> selected() { return selected_; }

    /// The numbers of the simulated ones, rising.
    [[nodiscard]] std::span<const std::uint32_t> simulated();
    /// Rises with each update that finds a change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] EmitterState& operator[](std::uint32_t number) { return states_[number]; }
    [[nodiscard]] EmitterBounds& bounds() { return bounds_; }
    [[nodiscard]] BlockPool& pool() { return pool_; }
    [[nodiscard]] const LookTable& looks() const { return looks_; }

    /// Calls `visit(state)` for each of an emitter's children.
    template <class Visit>
    void for_each_child(const EmitterState& parent, const Visit& visit) {
        for (std::uint32_t next = parent.record.first_child; next != 0; next = states_[next - 1].record.next_sibling)
            visit(states_[next - 1]);
    }

private:
    void follow_renumbering(const EmitterTable& table);
    void update_one(const Frame& frame, std::uint32_t number, Variant likely);
    void update_poses(EmitterState& state, const CellBuffer& heap);
    static void clear(EmitterState& state);
    StreamState& stream_for(const LoadedStream& loaded, const CellBuffer& heap, Variant likely);

    const RendererOptions& options_;
    // What holds blocks comes after what lends them.
    BlockPool pool_;
    LookTable looks_;
    std::unordered_map<const LoadedStream*, std::unique_ptr<StreamState>> streams_;
    std::vector<EmitterState> states_;  ///< Those past `count_` are free.
    EmitterBounds bounds_;
    std::vector<StreamState*> selected_;
    std::vector<std::uint32_t> simulated_;
    std::uint32_t count_ = 0, most_ = 0, serials_ = 0, renumberings_ = 0;
    std::uint64_t revision_ = 0;
    bool is_watching_ = false, knows_simulated_ = false;
};

}  // namespace brazier::cpu
