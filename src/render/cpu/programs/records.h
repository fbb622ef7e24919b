// From a particle to the words of a DrawRecord. sprite.wgsl and corners.wgsl have the same.
#pragma once

#include "render/cpu/programs/body.h"

namespace brazier::cpu {

/// A particle at the present time, before its play's pose is applied.
struct Evaluated {
    SlotValues slots;
    Value is_alive, age;
    Body body;
};

/// What a drawing program heeds. Leaving a thing out makes it shorter.
struct Variant {
    static constexpr std::size_t kCount = 24;

    PoseKind pose = PoseKind::Moved;
    bool is_dimmed = false;  ///< By a fade, or by thinning.
    bool in_display_space = false, in_fog = false;

    [[nodiscard]] std::size_t number() const {
        return (8 * static_cast<std::size_t>(pose)) + (is_dimmed ? 4 : 0) + (in_display_space ? 2 : 0) +
               (in_fog ? 1 : 0);
    }
};

/// A drawing program's results are the RecordResults, and then its play's first level.
inline constexpr std::size_t kLevelResult = kRecordResults;

/// A sort key is a play's order, and then so many bits of a depth that rises toward the eye.
inline constexpr std::uint32_t kDepthBits = 20;
/// From metres ahead of the camera.
Value depth_key(Value distance);

/// With those hidden that are past its emitter's share.
Evaluated thinned(const Inputs& inputs, Evaluated particle);
/// With its play's fade applied.
Evaluated dimmed(const Subject& subject, const Inputs& inputs, Evaluated particle);
/// An effect's colour as linear light.
Value3 light_of(const Subject& subject, const Value3& color);

/// Makes the results of one stream's drawing programs.
class Recorder {
public:
    Recorder(const Subject& subject, const Inputs& inputs, Variant variant);

    [[nodiscard]] std::vector<Value> sprite(const Evaluated& particle) const;
    [[nodiscard]] std::vector<Value> mesh(const Evaluated& particle) const;
    /// The particle as each of a triangle's corners sees it.
    [[nodiscard]] std::vector<Value> triangle(std::span<const Evaluated> corners) const;
    /// The PointValues of a ribbon or a trail. A segment may start at it where `starts`.
    [[nodiscard]] std::vector<Value> point(const Evaluated& particle, Value along, Value starts) const;
    /// From such points.
    [[nodiscard]] std::vector<Value> segment() const;

private:
    using Axes = std::array<Value3, 2>;

    [[nodiscard]] Value3 to_view(const Value3& v, bool is_point) const;
    [[nodiscard]] Value pixel_at(const Value3& point) const;
    [[nodiscard]] Value3 view_ray(const Value3& point) const;
    [[nodiscard]] Value shows_side(const Value3& point, const Value3& normal) const;
    [[nodiscard]] Value is_in_view(const Value3& center, Value radius) const;
    /// About how many pixels the parallelogram of two whole sides covers.
    [[nodiscard]] Value coverage(const Value3& center, const Value3& normal) const;

    [[nodiscard]] Value3 shape_stretch() const;
    [[nodiscard]] Matrix3 body_axes(const Evaluated& particle) const;
    [[nodiscard]] Axes facing_axes(const Evaluated& particle) const;
    [[nodiscard]] Axes sprite_axes(const Evaluated& particle, const Value3& center, Value half_width,
                                   Value half_height) const;
    [[nodiscard]] std::array<Value, 2> sprite_size(const Evaluated& particle) const;
    [[nodiscard]] Matrix3 mesh_axes(const Evaluated& particle, const Value3& center) const;

    [[nodiscard]] Value3 view_color(const SlotValues& slots, const Value3& color, const Value3& point) const;
    /// Whether a sprite's or a mesh's record can have its colours as the file's formulas give them.
    [[nodiscard]] bool keeps_numbers(const SlotValues& slots) const;
    [[nodiscard]] Value3 record_color(const SlotValues& slots, Slot slot, const Value3& point) const;
    /// Sets words 9 and 10. `root` is that of its opacity.
    void pack_color(std::vector<Value>& words, const SlotValues& slots, const Value3& point, Value root) const;
    [[nodiscard]] Value mip_level(const Value3& center, const Axes& axes) const;
    /// A record with the words that all shapes share.
    [[nodiscard]] std::vector<Value> common_words(const Evaluated& particle) const;
    void finish(std::vector<Value>& words, Value is_kept, Value distance, Value coverage) const;

    const Subject& subject_;
    const Inputs& inputs_;
    Variant variant_;
    PoseValue pose_;
};

}  // namespace brazier::cpu
