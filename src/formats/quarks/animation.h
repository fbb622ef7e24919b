// All that the clips on an object and its ancestors do to it, as one list of keys.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/quarks/timeline.h"
#include "formats/quarks/transform.h"

namespace brazier::quarks {

/// An object on the way from the root to an emitter.
struct Link {
    ObjectTransform rest;
    std::vector<Channel> channels;
    bool visible = true;
};

class Animation {
public:
    /// Absent if no clip changes the last link. `payer` pays for the work.
    static std::optional<Animation> bake(std::span<const Link> chain, const Node& payer);

    /// An emitter's `track`. One that is `rigid` leaves out scale and shear.
    [[nodiscard]] Json track(bool rigid) const;
    /// A value: the length of one of the object's axes in the world, at the time that the input `when` gives.
    [[nodiscard]] Json scale(int axis, std::string_view when, bool with_sign = false) const;
    /// A value: 1 while the object shows, and otherwise 0.
    [[nodiscard]] Json visibility() const;

    /// Its transform in the world, but for its place and rotation, if that never changes.
    [[nodiscard]] std::optional<mat3> steady_stretch() const;
    /// Whether its three axes are always as long as one another.
    [[nodiscard]] bool grows_evenly() const;
    /// Where its keys ran out, if they did. What comes before is then repeated.
    [[nodiscard]] std::optional<double> cut_short_at() const { return cut_short_at_; }

private:
    struct Sample {
        double time = 0;
        TrackKey parts;
        bool visible = true;
    };

    Animation(std::span<const Link> chain, const Node& payer) : payer_(payer) { sample_all(chain); }

    void sample_all(std::span<const Link> chain);
    [[nodiscard]] Sample sample(std::span<const Link> chain, double time) const;
    /// Adds `to`, after whatever keys are needed on the way to it.
    void follow(std::span<const Link> chain, const Sample& to);
    [[nodiscard]] Json curve(const std::vector<vec2>& points, std::string_view when) const;

    Node payer_;
    std::vector<Sample> samples_;
    double repeat_ = 0, until_ = 0;  ///< As a track's, if it repeats.
    std::optional<double> cut_short_at_;
};

}  // namespace brazier::quarks
