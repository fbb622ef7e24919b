// Checks on what the host passes to scenery. Each throws BadArgument, in every build.
#pragma once

#include "brazier/scenery.hpp"
#include "core/affine.h"
#include "core/text.h"
#include "runtime/scenery/motions.h"
#include "world/arguments.h"

namespace brazier {

SceneryOptions checked_options(const SceneryOptions& options);
void check_material(const MaterialData& data);
void check_model(const Model& model);
void check_levels(std::span<const DetailLevel> levels);
void check_light(const LightData& data);
void check_environment(const Environment& environment);
/// By Channel, with the rotation at unit length.
std::array<std::optional<vec4>, kChannels> checked_channels(const std::optional<Vec3>& position,
                                                            const std::optional<Quat>& rotation,
                                                            const std::optional<Vec3>& scale,
                                                            const std::optional<Color>& tint);
Tracks checked_tracks(const TweenData& data, Tween tween, Ticks now);
void check_clip_options(const ClipOptions& options);
/// From the space of what is attached to the joint's.
mat4 checked_offset(const JointOffset& offset);

/// Runs `check`, and begins any error with `what` and `number`, if it is one of several.
template <class Check>
void check_item(std::string_view what, std::size_t number, std::size_t count, Check check) {
    try {
        check();
    } catch (const Error& error) {
        if (count == 1) throw;
        fail(error.code(), what, " ", number, ": ", error.what());
    }
}

}  // namespace brazier
