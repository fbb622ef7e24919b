#pragma once

#include "brazier/draw_list.hpp"
#include "runtime/frame.h"

namespace brazier::cpu {

/// Appends the scenery's lights as they flicker now, in view or not.
void list_scenery_lights(const Frame& frame, std::vector<ListLight>& points, std::vector<ListSpotLight>& spots);

}  // namespace brazier::cpu
