// The values that a stream's programs take and give, as structs of words. A program names a field by its offset.
#pragma once

#include <algorithm>

#include "core/ticks.h"
#include "render/cpu/graph/vectors.h"

namespace brazier::cpu {

enum class Source : std::uint8_t {
    View,
    Play,
    Pose,
    Parameter,  ///< The words of a play's parameters and derived values.
    Birth,
    BirthParameter,
    Column,
    Followed,
    Corner,
    TrailPoint,
    Point,   ///< Four PointValues in a row. A segment runs from the second to the third.
    Stride,  ///< One word: the steps that a particle takes at once, or zero if that is yet to be chosen.
};

/// Of an input.
constexpr std::uint32_t name_of(Source source, std::size_t word) {
    return (static_cast<std::uint32_t>(source) << 24U) | static_cast<std::uint32_t>(word);
}
constexpr Source source_of(std::uint32_t name) { return static_cast<Source>(name >> 24U); }
constexpr std::uint32_t word_of(std::uint32_t name) { return name & 0xffffffU; }

template <class Struct>
inline constexpr std::size_t kWordsIn = sizeof(Struct) / sizeof(Word);

template <class Struct, class Field>
std::size_t word_of(Field Struct::* field) {
    static const Struct example{};
    return static_cast<std::size_t>(reinterpret_cast<const char*>(&(example.*field)) -
                                    reinterpret_cast<const char*>(&example)) /
           sizeof(Word);
}

template <class Struct>
Word word_in(const Struct& values, std::size_t word) {
    return word_at(&values, word);
}

/// What all particles of a view or a step share.
struct ViewValues {
    static constexpr Source kSource = Source::View;

    mat3 axes{1};  ///< From the world's to the view's.
    vec3 origin{0};
    vec3 clip_x{0}, clip_y{0};  ///< Each gives a clip coordinate, times the viewport's size, from (x or y, z, 1).
    vec2 clip_w{0};             ///< From (z, 1).
    vec2 pixel{0};              ///< Gives the metres across a pixel, from (z, 1).
    float pixels = 0;           ///< In the viewport.
    float perspective = 0;      ///< 1, or 0 for an orthographic view.
    vec3 fog_color{0}, sun_glow{0}, to_sun{0};
    float fog_density = 0, fog_height = 0, fog_thinning = 0;
    vec3 depth_fog_color{0};
    /// Gives the way through a fog that has an end, from (depth, 1). Then the square of a density, if it has none.
    vec3 depth_fog{0};
    vec3 wind{0};
    float max_steps = 1;  ///< That a particle may take to catch up.
};

/// Of one emitter of one play.
struct PlayValues {
    static constexpr Source kSource = Source::Play;

    Ticks clock = 0;
    float cycle = 0, fade = 1;
    float share = 1;       ///< Of its particles, those that thinning leaves.
    Word layer = 0;        ///< The part of a sort key that is its play's order.
    Word emitter = 0;      ///< Its number.
    Word first_level = 0;  ///< Of its play, in this view.
};

/// Where a play is, or was when a particle was born.
struct PoseValues {
    static constexpr Source kSource = Source::Pose;

    vec3 position{0};
    float scale = 1;
    vec4 rotation{0, 0, 0, 1};
    vec3 stretch{1};
    Word place = 0;  ///< Among its play's.
};

struct BirthValues {
    static constexpr Source kSource = Source::Birth;

    Ticks clock = 0, frame_clock = 0;
    Word coarse_clock = 0;  ///< In the stream's units for deaths.
    Word rebirth = 0;       ///< Likewise, when a population's slot is next born.
    Word key = 0, shot_key = 0, play_key = 0;
    float index = 0;  ///< Infinite if it is not to exist.
    float life = 0;   ///< If the schedule decides it.
    float cycle = 0;  ///< A child's counts whole cycles too.
    Word surface = 0;
    Word slot = 0, serial = 0;  ///< As in birth.wgsl.
    Word anchor = 0;            ///< Names it to its children, for as long as they need it.
    // The rest is for a child: what its parent was like.
    Word parents_anchor = 0;
    vec3 position{0}, velocity{0}, tint{1};
    mat3 frame{1};
};

/// The parent that an attached child goes along with.
struct FollowedValues {
    static constexpr Source kSource = Source::Followed;

    vec3 position{0};
    float speed = 0;
    mat3 frame{1};
};

/// The three corners of a mesh's triangle.
struct CornerValues {
    static constexpr Source kSource = Source::Corner;

    mat3 positions{}, normals{}, colors{};
    vec3 opacities{}, u{}, v{};
    Word triangle = 0;
};

/// A point of a trail, in the world.
struct TrailPointValues {
    static constexpr Source kSource = Source::TrailPoint;

    vec3 position{0}, nearer{0};
    float age_ticks = 0, nearer_age_ticks = 0;
    float oldest = 0;  ///< Seconds since the trail's last point.
    float size = 1, scale = 1;
    vec4 color{1};
};

/// A point of a trail or a ribbon, as a view sees it.
struct PointValues {
    vec3 position{0};
    float half_width = 0;
    vec3 across{0};  ///< Half the width of a swept ribbon.
    vec4 color{0};
    float along = 0;
    Word frame_and_scroll = 0, shift = 0, details = 0;
    Word starts = 0, ends = 0;  ///< Masks: whether a segment may.
    Word emitter = 0, place = 0, serial = 0, layer = 0, first_level = 0;
};

/// A simulated particle as its children and the game see it, in its play's space or its track's.
struct EventValues {
    Ticks birth_clock = 0, frame_clock = 0;
    Word key = 0, slot = 0, anchor = 0, place = 0;
    vec3 previous{0}, position{0}, velocity{0}, offset{0};
    vec4 color{1};
    float size = 0, angle = 0;
    mat3 axes{1};   ///< Its own, if its stream lends them.
    vec2 times{0};  ///< The start and end of a stride, in steps from its birth.
    float ends = 0;
    float impact_share = 2;  ///< Of the stride. Above 1 if there is none.
    vec3 impact_point{0}, impact_normal{0};
};

/// A play's clock, as two halves and a float number of ticks to add.
struct ClockValue {
    Value low, high, offset;
};

/// Makes a graph's inputs.
class Inputs {
public:
    /// With `keeps_births` off, what a particle was born with is supplied anew in each frame.
    Inputs(Graph& graph, bool keeps_births) : graph_(graph), keeps_births_(keeps_births) {}

    [[nodiscard]] Graph& graph() const { return graph_; }

    [[nodiscard]] Value word(Source source, std::size_t word, Range range = {}) const {
        const bool is_fixed = keeps_births_ && (source == Source::Birth || source == Source::BirthParameter);
        Dependence dependence = is_fixed ? kOnBirth : kOnParticle;
        if (source <= Source::Parameter) dependence = source == Source::View ? kOnView : kOnPlay;
        return graph_.input(name_of(source, word), dependence, range);
    }
    /// A field of one word, or one word of a longer field.
    template <class Struct, class Field>
    [[nodiscard]] Value word(Field Struct::* field, std::size_t part = 0, Range range = {}) const {
        return word(Struct::kSource, word_of(field) + part, range);
    }
    template <class Struct, class Field>
    [[nodiscard]] Value3 vector(Field Struct::* field, std::size_t first = 0) const {
        return {word(field, first), word(field, first + 1), word(field, first + 2)};
    }
    template <class Struct>
    [[nodiscard]] Matrix3 matrix(mat3 Struct::* field) const {
        return {vector(field), vector(field, 3), vector(field, 6)};
    }
    template <class Struct>
    [[nodiscard]] ClockValue clock(Ticks Struct::* field) const {
        return {.low = word(field), .high = word(field, 1), .offset = 0};
    }

private:
    Graph& graph_;
    bool keeps_births_;
};

/// A value for each word of a struct that a program gives. Those that are not set are as in a new one.
template <class Struct>
class Results {
public:
    Results() {
        for (std::size_t word = 0; word < values_.size(); ++word) values_[word] = Value::bits(word_in(Struct{}, word));
    }

    template <class Field>
    void set(Field Struct::* field, std::initializer_list<Value> parts) {
        std::ranges::copy(parts, &values_[word_of(field)]);
    }
    void set(vec3 Struct::* field, const Value3& v) { set(field, {v.x, v.y, v.z}); }
    void set(mat3 Struct::* field, const Matrix3& m) {
        set(field, {m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z, m.z.x, m.z.y, m.z.z});
    }

    [[nodiscard]] std::span<const Value> values() const { return values_; }

private:
    std::array<Value, kWordsIn<Struct>> values_;
};

}  // namespace brazier::cpu
