// What the CPU back end keeps for each stream, and for each emitter of each play. All of it can be worked out again
// from the runtime's records.
#pragma once

#include "render/cpu/particles/columns.h"
#include "render/cpu/programs/stream_programs.h"
#include "runtime/effects/play_records.h"

namespace brazier::cpu {

struct EmitterState;

struct StreamState {
    StreamState(Subject subject, const StreamCells& cells, Variant likely)
        : programs(std::move(subject), cells, likely) {}

    [[nodiscard]] const Subject& subject() const { return programs.subject(); }

    StreamPrograms programs;
    Block look;
    std::weak_ptr<const void> lifetime;  ///< The loaded stream's.
    std::uint32_t serial = 0;            ///< Streams that tie are taken in this order.
    std::uint32_t emitter = 0;           ///< Its place in its file.
    std::uint32_t vertices = 0, effort = 1;
    bool with_simulated_light = false;

    // The rest is for the pass at hand.
    std::vector<EmitterState*> selected;
    const Program* program = nullptr;
};

/// A parent's event that a child has yet to give all of its births for.
struct Emission {
    Ticks clock = 0, frame_clock = 0;
    Word key = 0, place = 0, anchor = 0;
    Word first_slot = 0;
    std::uint32_t shot = 0;  ///< The next.
    float wait = NAN;        ///< Seconds from `clock` to that shot, once that is known.
    Ticks due = -kNever;     ///< It comes no sooner.
    float since = 0;         ///< Seconds from the beginning of the emission that it is part of.
    vec3 position{0}, velocity{0}, tint{1};
    mat3 frame{1};
};

/// What a child knows of one of its parent's particles.
struct Ring {
    std::uint32_t events = 0;  ///< So far.
    float metres = 0;
    Word key = 0, place = 0;
    bool is_open = false;
    bool has_let_go = false;  ///< Attached children stay where their emission ended.
};

struct TrailPoint {
    Ticks clock = 0, frame_clock = 0;
    vec3 position{0};
    float size = 0;
    vec4 color{1};
};

/// What links an emitter's particles to those of its parent and its children.
struct Family {
    // As a parent.
    Word anchors = 0;
    std::vector<Word> free_anchors;
    // As a child. The last three go by its parent's anchors.
    std::vector<Emission> emissions;
    std::vector<Ring> rings;
    std::vector<FollowedValues> followed;
    std::vector<TrailPoint> points;  ///< For each, a ring of its events and then where it is now.

    void clear() {
        anchors = 0;
        free_anchors.clear();
        emissions.clear();
        rings.clear();
        followed.clear();
        points.clear();
    }
};

struct EmitterState {
    StreamState* stream = nullptr;  ///< Null if it is free.
    /// With `has_poses`, the words of a PoseValues follow the stream's columns.
    Columns particles;
    PlayValues values;

    // As in its PlayRecord.
    Ticks anchor_time = 0, anchor_clock = 0, fade_end = kNever;
    std::uint32_t speed = 0, flags = 0;

    // On the play's clock.
    Ticks updated_at = 0;
    Ticks next_birth = 0;  ///< None comes sooner.
    Ticks next_death = 0;  ///< The oldest is not removed sooner.

    PoseValues pose;                      ///< Its play's.
    std::uint64_t parameters_digest = 0;  ///< Tells, without reading them, that two plays have the same.
    Address parameters = 0;
    PoseKind pose_kind = PoseKind::Moved;  ///< Enough for all its particles.
    bool has_poses = false;
    bool has_path = false;        ///< Its particles stay where the play was at their births.
    bool has_old_values = false;  ///< Of parameters, that a birth may need.
    bool is_fresh = true;         ///< It has been given no particles since it was cleared.
    bool is_cut = false;          ///< By a budget.
    bool needs_steps = false;

    // The rest is seldom read.
    Ticks next_sweep = 0;  ///< For the dead among the living.
    float fade_rate = 0;
    std::uint32_t layers = 1;  ///< If it is layered.
    Address surface = 0;
    Ticks stopped_at = kNever;
    std::uint64_t next_number = 0;  ///< Of a birth or a shot.
    EmitterRecord record;
    std::uint64_t play = 0;
    std::uint32_t edition = 0, first_emitter = 0;
    std::uint32_t levels_view = 0;  ///< The view for which `values.first_level` was set.
    // For a ribbon, which a teleport breaks.
    Word jumps = 0;
    Ticks last_frame_clock = 0;
    std::unique_ptr<Family> family;  ///< Null unless it has a parent or children, or has had.

    [[nodiscard]] const Subject& subject() const { return stream->subject(); }
    [[nodiscard]] bool is(PlayFlag flag) const { return (flags & flag_if(true, flag)) != 0; }
    [[nodiscard]] Ticks clock_at(Ticks now) const {
        if (speed == 1U << kSpeedBits) return anchor_clock + (now - anchor_time);
        return anchor_clock + static_cast<Ticks>(int64_scale(now - anchor_time, speed, kSpeedBits));
    }
    /// The play's clock, in the units of the death column.
    [[nodiscard]] Word coarse(Ticks clock) const { return static_cast<Word>(clock >> subject().coarse_bits); }
    [[nodiscard]] Word* pose_column(std::size_t word) const {
        return particles.column(stream->programs.columns() + word);
    }

    [[nodiscard]] PoseValues pose_of(std::uint32_t particle) const {
        if (!has_poses) return pose;
        std::array<Word, kWordsIn<PoseValues>> words{};
        for (std::size_t word = 0; word < words.size(); ++word) words[word] = pose_column(word)[particle];
        return std::bit_cast<PoseValues>(words);
    }
    void set_pose(std::uint32_t particle, const PoseValues& own) const {
        for (std::size_t word = 0; word < kWordsIn<PoseValues>; ++word)
            pose_column(word)[particle] = word_in(own, word);
    }
};

/// Some of an emitter's particles.
struct Run {
    EmitterState* emitter = nullptr;
    std::uint32_t first = 0, count = 0;
};

/// Calls `visit(stream, runs)` for each stretch of runs that are of one stream.
template <class Visit>
void for_each_stream(std::span<const Run> runs, const Visit& visit) {
    while (!runs.empty()) {
        const StreamState* const stream = runs.front().emitter->stream;
        const auto end = std::ranges::find_if(runs, [stream](const Run& run) { return run.emitter->stream != stream; });
        visit(*runs.front().emitter->stream, std::span(runs.begin(), end));
        runs = {end, runs.end()};
    }
}

}  // namespace brazier::cpu
