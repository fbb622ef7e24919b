#pragma once

#include "commands.h"

namespace cli {

/// The camera that the arguments give, with what they leave out chosen to show the whole effect.
/// Nothing may be playing. `time` is when the picture will be taken.
brazier::Viewpoint frame_effect(brazier::World& world, brazier::Effect effect,
                                std::span<const brazier::Parameter> parameters, const PlayArgs& args, float aspect,
                                double time);

/// From the front, a little to the side and above.
brazier::Viewpoint frame_box(const brazier::Box& box, float aspect);
/// From straight above, for a square view.
brazier::Viewpoint map_box(const brazier::Box& box);

/// Seconds worth showing: all of an effect that ends, within reason, or a few of one that loops.
double showing_time(std::optional<double> duration);

}  // namespace cli
