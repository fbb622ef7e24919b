// The limits on a whole scene, which no single field can be held to.
#pragma once

#include "formats/scene/model.h"

namespace brazier::scene {

inline constexpr std::size_t kMaxPlays = 100'000;

/// Refuses a scene that a world could not hold, or that would make a frame take seconds. Throws BadFile with the cause
/// alone.
void check_limits(const SceneModel& model);

}  // namespace brazier::scene
