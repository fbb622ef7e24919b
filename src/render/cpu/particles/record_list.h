#pragma once

#include "render/cpu/particles/depth_sorter.h"
#include "render/cpu/particles/workers.h"

namespace brazier::cpu {

/// Makes the records and commands of a view, from the selected emitters. What needs no sorting is written straight into
/// the list: what writes depth, and all else too if it is only additive.
class RecordList {
public:
    /// Both must outlive it.
    RecordList(Emitters& emitters, Workers& workers) : emitters_(emitters), workers_(workers) {}

    /// The selected emitters must be up to date. The result is valid until the next call.
    DrawList build(const ListView& view, const ViewSetup& setup, Variant variant, const Frame& frame);
    /// The records that the latest view left out, since they covered so much that they would have stalled a GPU.
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void trim();

private:
    /// One thread's records.
    struct Part {
        RecordCursor direct, unsorted;
        std::vector<Section> direct_sections, unsorted_sections;
    };

    struct Coverage {
        double pixels = 0;
        std::size_t records = 0;
    };

    [[nodiscard]] bool writes_depth(const StreamState& stream) const {
        return has_depth_ && stream.subject().looks(LookFlag::WritesDepth);
    }
    [[nodiscard]] bool is_sorted(const StreamState& stream) const { return sorts_ && !writes_depth(stream); }
    /// With no range.
    [[nodiscard]] DrawCommand command_for(const StreamState& stream) const;

    void plan(const ListView& view, const ViewSetup& setup, Variant variant);
    void add_work(StreamState& stream, const ViewSetup& setup, Variant variant);
    void evaluate(const ViewSetup& setup, const CellBuffer& heap);
    void close_gaps(bool keeps_order);
    void append_sorted(std::span<const float> splits);
    /// Groups the additive records that lie between two others by their commands, which changes no pixel.
    void group_additive(std::span<SortEntry> entries);
    /// Their depths are kept within `depths`, which are those between two splits.
    void add_sorted_commands(std::span<SortEntry> entries, Range depths);
    [[nodiscard]] bool can_join(const DrawCommand& last, const DrawCommand& next, std::size_t count) const;
    void add_command(const StreamState& stream, std::size_t count, float depth, bool may_merge);
    [[nodiscard]] Coverage coverage() const;
    void thin(std::size_t stride);

    Emitters& emitters_;
    Workers& workers_;
    const Kernels& kernels_ = best_kernels();
    WorkList work_;
    DepthSorter sorter_{workers_};
    std::vector<Part> parts_;
    std::uint32_t part_count_ = 0;
    bool has_depth_ = true, projects_ = true, sorts_ = false, has_octagons_ = false;
    Thinning thinning_;
    bool is_mixed_ = false;  ///< The sorted records need more than one kind of command.
    std::uint32_t views_ = 0;

    Buffer<DrawRecord> records_, unsorted_;
    Buffer<Word> keys_, first_levels_;
    Buffer<const StreamState*> streams_;  ///< Of each unsorted record, if they are mixed.
    std::vector<Section> sections_;
    std::vector<DrawCommand> commands_;
    std::uint64_t allowance_ = 0;  ///< The most vertices that the last command may draw.
    std::uint32_t last_mesh_ = 0;  ///< Of its last records.
    std::vector<float> splits_;
    std::size_t size_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace brazier::cpu
