#include "render/cpu/particles/record_writer.h"

#include <glm/packing.hpp>

#include "render/cpu/particles/mesh_sides.h"

namespace brazier::cpu {
namespace {

/// Points are joined into segments once there are so many, which is few enough for them to stay in the cache.
constexpr std::size_t kPointsAtOnce = 1024;

CornerValues corners_of(const StreamCells& cells, std::uint32_t mesh, std::uint32_t triangle) {
    CornerValues values{.triangle = triangle};
    for (int end = 0; end < 3; ++end) {
        const auto corner = cells.read<CornerRecord>(mesh, (3 * triangle) + end);
        const vec4 color = glm::unpackUnorm4x8(corner.color);
        values.positions[end] = corner.position;
        values.normals[end] = vec3(glm::unpackSnorm4x8(corner.normal));
        values.colors[end] = vec3(color);
        values.opacities[end] = color.w;
        values.u[end] = corner.uv.x;
        values.v[end] = corner.uv.y;
    }
    return values;
}

}  // namespace

std::uint32_t RecordWriter::items_of(const EmitterState& emitter) {
    if (emitter.subject().record.births != Births::Trail) return emitter.particles.size();
    std::uint32_t points = 0;
    for (const Ring& ring : emitter.family->rings)
        points += ring.is_open ? std::min(ring.events + 1, emitter.subject().link.events) : 0;
    return points;
}

void RecordWriter::emit(Batch& batch, RecordCursor& cursor) {
    batch.run();
    std::array<Register, kRecordResults> results;
    for (std::size_t number = 0; number < results.size(); ++number) results[number] = batch.result(number);
    const Emitted emitted =
        batch.kernels().emit(results.data(), batch.size(), cursor.records + cursor.next,
                             cursor.keys != nullptr ? cursor.keys + cursor.next : nullptr, cursor.bypasses_cache);
    if (cursor.levels != nullptr) {
        const Register levels = batch.result(kLevelResult);
        for (std::size_t lane = 0, kept = 0; kept < emitted.records; ++lane) {
            cursor.levels[cursor.next + kept] = levels[lane];
            kept += results[kKept][lane] & 1U;
        }
    }
    cursor.next += emitted.records;
    cursor.coverage += emitted.coverage;
}

void RecordWriter::write(const StreamState& stream, std::span<const Run> runs, const ViewSetup& view,
                         const CellBuffer& heap, RecordCursor& cursor) {
    batch_.begin(*stream.program, view, heap);
    batch_.for_batches(runs, [&] { emit(batch_, cursor); });
}

void RecordWriter::draw(StreamState& stream, std::span<const Run> runs, const ViewSetup& view, const CellBuffer& heap,
                        RecordCursor& cursor) {
    const RecordShape shape = stream.subject().shape;
    if (shape == RecordShape::Sprite || shape == RecordShape::WholeMesh) {
        const std::size_t first = cursor.next;
        write(stream, runs, view, heap, cursor);
        if (stream.subject().has_parted_sides()) part_mesh_sides(stream.subject(), first, cursor);
        return;
    }
    batch_.begin(*stream.program, view, heap);
    shape == RecordShape::Triangle ? draw_triangles(runs, heap, cursor)
                                   : draw_segments(stream, runs, view, heap, cursor);
}

void RecordWriter::draw_triangles(std::span<const Run> runs, const CellBuffer& heap, RecordCursor& cursor) {
    const auto when_full = [&] { emit(batch_, cursor); };
    for (const Run& run : runs) {
        const StreamRecord& stream = run.emitter->subject().record;
        const StreamCells cells{.heap = heap, .address = run.emitter->record.stream};
        for (std::uint32_t particle = run.first; particle < run.first + run.count; ++particle) {
            for (std::uint32_t triangle = 0; triangle < stream.pieces;) {
                std::uint32_t lane = batch_.size();
                batch_.add_copies(*run.emitter, particle, std::min(stream.pieces - triangle, batch_.room()));
                for (; lane < batch_.size(); ++lane) batch_.set(lane, corners_of(cells, stream.mesh, triangle++));
                if (batch_.room() == 0) batch_.finish(when_full);
            }
        }
    }
    batch_.finish(when_full);
}

void RecordWriter::draw_segments(StreamState& stream, std::span<const Run> runs, const ViewSetup& view,
                                 const CellBuffer& heap, RecordCursor& cursor) {
    segments_.begin(stream.programs.segments(), view, heap);
    while (!runs.empty()) {
        std::size_t emitters = 0;
        std::size_t points = 0;
        for (; emitters < runs.size() && points < kPointsAtOnce; ++emitters) points += runs[emitters].count;
        point_stride_ = points + 3;
        point_count_ = 0;
        points_.fit((point_stride_ * kWordsIn<PointValues>)+kVectorLanes);
        const std::span<const Run> some = runs.first(emitters);
        runs = runs.subspan(emitters);

        if (stream.subject().record.births == Births::Trail) {
            for (const Run& run : some) add_trails(*run.emitter, heap);
            batch_.finish([this] { keep_points(); });
        } else {
            batch_.for_batches(some, [this] { keep_points(); });
            if (std::ranges::any_of(some, [](const Run& run) { return run.emitter->record.place_count > 1; }))
                separate_places();
        }
        join_points(cursor);
    }
}

void RecordWriter::add_trails(EmitterState& emitter, const CellBuffer& heap) {
    const std::vector<Ring>& rings = emitter.family->rings;
    const PlayHistory history(heap, emitter.record);
    BirthValues birth{.play_key = emitter.record.key};
    for (std::size_t anchor = 0; anchor < rings.size(); ++anchor) {
        if (rings[anchor].is_open && rings[anchor].events > 0) add_trail(emitter, anchor, history, birth);
    }
}

void RecordWriter::add_trail(EmitterState& emitter, std::size_t anchor, const PlayHistory& history,
                             BirthValues& birth) {
    const Family& family = *emitter.family;
    const Ring& ring = family.rings[anchor];
    const std::uint32_t kept = emitter.subject().link.events;
    const Ticks clock = emitter.values.clock;
    const Ticks longest = emitter.subject().record.longest_life;
    // Point 0 is the parent as it is now, and the rest are its events from the newest.
    const TrailPoint* const points = &family.points[anchor * (kept + 1)];
    const std::uint32_t past = ring.events - (points[(ring.events - 1) % kept].clock < points[kept].clock ? 0 : 1);
    const std::uint32_t last = std::min(past, kept - 1);
    const auto point_at = [&](std::uint32_t number) -> const TrailPoint& {
        return points[number == 0 ? kept : (past - number) % kept];
    };

    TrailPointValues values{.oldest = seconds_of(clock - point_at(last).clock)};
    PoseValues pose = history.at_place(emitter.pose, ring.place);
    birth.key = ring.key;
    ++birth.serial;
    for (std::uint32_t number = 0; number <= last && (number == 0 || clock - birth.clock < longest); ++number) {
        const TrailPoint& point = point_at(number);
        if (emitter.has_path && (number == 0 || point.frame_clock != birth.frame_clock)) {
            pose = history.at_place(history.pose_at(point.frame_clock), ring.place);
            if (number > 0 && history.jumped_between(point.frame_clock, birth.frame_clock)) ++birth.serial;
        }
        values.nearer = std::exchange(values.position, to_world(pose, point.position));
        values.nearer_age_ticks = std::exchange(values.age_ticks, static_cast<float>(clock - point.clock));
        values.size = point.size;
        values.scale = pose.scale;
        values.color = point.color;
        birth.clock = point.clock;
        birth.frame_clock = point.frame_clock;
        ++birth.serial;

        const std::uint32_t lane = batch_.add_blanks(emitter, 1);
        batch_.set(lane, values);
        batch_.set(lane, birth);
        if (!batch_.inputs(Source::BirthParameter).empty())
            batch_.set_birth_parameters(lane, history.parameters_at(point.clock));
        if (batch_.room() == 0) batch_.finish([this] { keep_points(); });
    }
}

void RecordWriter::keep_points() {
    batch_.run();
    for (std::size_t word = 0; word < kWordsIn<PointValues>; ++word)
        batch_.kernels().scatter(batch_.result(word), 0, point_column(word) + point_count_, batch_.size());
    point_count_ += batch_.size();
}

void RecordWriter::separate_places() {
    const Word* const places = point_column(word_of(&PointValues::place));
    order_.resize(point_count_);
    moved_.resize(point_count_);
    for (std::size_t point = 0; point < point_count_; ++point)
        order_[point] = (std::uint64_t{places[point]} << 32U) | point;
    std::ranges::sort(order_);
    for (std::size_t word = 0; word < kWordsIn<PointValues>; ++word) {
        for (std::size_t point = 0; point < point_count_; ++point)
            moved_[point] = point_column(word)[static_cast<Word>(order_[point])];
        std::ranges::copy(moved_, point_column(word));
    }
}

void RecordWriter::join_points(RecordCursor& cursor) {
    for (std::size_t word = 0; word < kWordsIn<PointValues>; ++word) {
        point_column(word)[-1] = 0;
        std::fill_n(point_column(word) + point_count_, 2, 0);
    }
    for (std::size_t first = 0; first < point_count_; first += kBatchLanes) {
        const std::size_t count = std::min(kBatchLanes, point_count_ - first);
        for (const Transfer& input : segments_.inputs(Source::Point)) {
            const Word* const column = point_column(input.source % kWordsIn<PointValues>);
            std::copy_n(column - 1 + first + (input.source / kWordsIn<PointValues>), count, input.row);
        }
        while (segments_.size() < count) segments_.add_lane();
        emit(segments_, cursor);
        segments_.clear();
    }
}

}  // namespace brazier::cpu
