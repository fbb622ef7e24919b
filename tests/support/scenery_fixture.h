#pragma once

#include "support/support.h"

namespace brazier::test {

inline constexpr Color kRed{.r = 1, .g = 0, .b = 0}, kGreen{.r = 0, .g = 1, .b = 0}, kBlue{.r = 0, .g = 0, .b = 1};
inline constexpr Environment kDark{.sun = {.intensity = 0}, .sky = {.intensity = 0}};

inline testing::AssertionResult near(vec3 actual, vec3 expected, float tolerance = 2e-3F) {
    return testing::AssertionResult(glm::distance(actual, expected) <= tolerance)
           << concat("(", actual.x, ", ", actual.y, ", ", actual.z, "), not (", expected.x, ", ", expected.y, ", ",
                     expected.z, ")");
}

/// Of a picture from `kFlatView`, at a point in metres.
inline vec4 seen_at(const std::vector<float>& light, float x, float y) {
    return light_at(light, static_cast<std::uint32_t>(80 + (40 * x)), static_cast<std::uint32_t>(60 - (40 * y)));
}

/// Adds scenery, a box and an unlit material to a WorldTest.
template <class Base>
class WithScenery : public Base {
protected:
    /// Straight into `kFlatView`.
    [[nodiscard]] std::optional<Hit> pick_at(float x, float y, const PickOptions& options = {}) const {
        return scenery.pick({.origin = {x, y, 10}}, options);
    }
    [[nodiscard]] Instance picked_at(float x, float y) const { return pick_at(x, y).value_or(Hit{}).instance; }

    Scenery& scenery = Base::world.scenery();
    Mesh box = Base::world.add_mesh(make_box());
    Material unlit = scenery.add_material({.unlit = true});
    /// Stands a plane up to face `kFlatView`.
    Quat upright = to_quat(turn_about({1, 0, 0}, static_cast<float>(kTurn / 4)));
};

class OnScenery : public WithScenery<OnGpu> {
protected:
    /// Of a new frame.
    Statistics measure(const Viewpoint& viewpoint = kFlatView, const DrawOptions& options = {}) {
        stage.draw(viewpoint, options);
        world.wait();
        return world.statistics();
    }
};

}  // namespace brazier::test
