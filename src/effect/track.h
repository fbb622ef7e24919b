// Keyframes that move an emitter within its play.
#pragma once

#include <optional>
#include <vector>

#include "core/curve.h"
#include "effect/records.h"

namespace brazier {

inline constexpr std::size_t kMaxTrackKeys = 8192;

struct EmitterTrack {
    std::vector<TrackKey> keys;   ///< At least one, in order of time. Two at one time are a jump.
    double repeat = 0;            ///< It goes over its last so many seconds again and again.
    std::optional<double> until;  ///< It stands still from this time on.

    /// Where the part that repeats begins, or else the last key's time.
    [[nodiscard]] double repeat_start() const { return keys.back().time - repeat; }
    [[nodiscard]] EmitterTrackRecord record() const;
    /// At a play's clock. Twin of `track_at` in track.wgsl.
    [[nodiscard]] TrackKey at(Ticks clock) const;
    /// The metres a second at which it carries `point`, over the keys' time. A jump is no travel.
    [[nodiscard]] Curve speed_of(vec3 point) const;
    /// A bound on the factor by which it lengthens a vector.
    [[nodiscard]] double largest_gain() const;
};

/// The matrix that scales, then shears, then turns. `shear` is the X gained for each Y, the X for each Z, and the Y for
/// each Z.
mat3 axes_of(vec4 rotation, vec3 scale, vec3 shear);
/// A bound on the factor by which such a matrix lengthens a vector.
double gain_of(vec3 scale, vec3 shear);

/// `share` of the way from one key to the next.
TrackKey between(const TrackKey& from, const TrackKey& to, float share);
vec3 carried(const TrackKey& key, vec3 point);

}  // namespace brazier
