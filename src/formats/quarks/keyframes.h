// One track of a three.js AnimationClip.
#pragma once

#include <optional>
#include <vector>

#include "core/linear_algebra.h"
#include "io/json/json.h"

namespace brazier::quarks {

enum class Property : std::uint8_t { Position, Quaternion, Scale, Rotation, Visible };

/// What a track's name says that it sets.
struct Binding {
    std::string_view object;  ///< A name or a uuid. Empty for the object that the clip plays on.
    Property property = Property::Position;
    std::optional<int> part;  ///< One of x, y, z and w, in place of them all.
};

/// Absent for a property that has no bearing on particles, such as a material's.
std::optional<Binding> binding_of(std::string_view name);

class Keyframes {
public:
    /// Its times are counted in frames, `fps` to a second.
    Keyframes(const Node& track, const Binding& binding, double fps);

    /// It holds its end values. A smooth one that `loops` leaves each end as if the other followed.
    [[nodiscard]] vec4 at(double time, bool loops) const;
    /// The time of the first key after `time`, or infinity.
    [[nodiscard]] double next_key(double time) const;

    /// The last of a track's times, in frames.
    static double end_of(const Node& track);

private:
    /// By three.js's own numbers.
    enum class Interpolation : std::uint16_t { Discrete = 2300, Linear, Smooth, Bezier };

    void read_keys(const Node& track, double fps);
    [[nodiscard]] vec4 slope_at(std::size_t key, bool loops) const;
    [[nodiscard]] float bezier_after(std::size_t key, int part, double time) const;

    std::vector<double> times_;
    std::vector<vec4> values_;
    std::vector<vec2> handles_in_, handles_out_;  ///< A time and a value, for each part of each key.
    Interpolation interpolation_ = Interpolation::Linear;
    int parts_ = 1;
    bool is_quaternion_ = false;
};

}  // namespace brazier::quarks
