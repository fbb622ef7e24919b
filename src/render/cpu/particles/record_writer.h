#pragma once

#include "render/cpu/particles/batch.h"
#include "render/cpu/particles/buffer.h"
#include "render/cpu/particles/play_history.h"

namespace brazier::cpu {

/// Where a thread's next records go. The keys and levels, unless they are null, are numbered as the records are.
struct RecordCursor {
    DrawRecord* records = nullptr;
    Word* keys = nullptr;
    Word* levels = nullptr;
    std::size_t next = 0;
    bool bypasses_cache = false;  ///< There are too many to stay in it.
    double coverage = 0;          ///< In pixels, of those that it has passed.
};

/// Runs streams' programs over their particles, and keeps the records. Each thread has its own.
class RecordWriter {
public:
    /// The particles, or a trail's points, that an emitter has.
    [[nodiscard]] static std::uint32_t items_of(const EmitterState& emitter);
    /// The most records that one of them is drawn as.
    [[nodiscard]] static std::uint32_t records_per_item(const Subject& subject) {
        if (subject.has_parted_sides()) return 2;
        return subject.shape == RecordShape::Triangle ? subject.record.pieces : 1;
    }

    /// With the stream's `program`, which gives one record for each particle.
    void write(const StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const CellBuffer& heap,
               RecordCursor& cursor);
    /// With the stream's `program`, which is one for drawing. A ribbon's or a trail's runs must be whole emitters.
    void draw(StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const CellBuffer& heap,
              RecordCursor& cursor);

    void trim() { points_.trim(); }

private:
    static void emit(Batch& batch, RecordCursor& cursor);
    void draw_triangles(std::span<const Run> runs, const CellBuffer& heap, RecordCursor& cursor);
    void draw_segments(StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const CellBuffer& heap,
                       RecordCursor& cursor);
    void add_trails(EmitterState& emitter, const CellBuffer& heap);
    /// `birth` carries the serial number from one trail to the next.
    void add_trail(EmitterState& emitter, std::size_t anchor, const PlayHistory& history, BirthValues& birth);
    /// Runs the batch, and appends its PointValues.
    void keep_points();
    /// Puts the points in the order of their places, so that each ribbon's are together.
    void separate_places();
    void join_points(RecordCursor& cursor);
    [[nodiscard]] Word* point_column(std::size_t word) const { return &points_[(word * point_stride_) + 1]; }

    Batch batch_, segments_;
    /// A column for each word of a PointValues. Each has a spare point before its first, and more after its last.
    Buffer<Word> points_;
    std::size_t point_stride_ = 0, point_count_ = 0;
    std::vector<std::uint64_t> order_;
    std::vector<Word> moved_;
};

}  // namespace brazier::cpu
