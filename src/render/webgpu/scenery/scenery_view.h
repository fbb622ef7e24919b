#pragma once

#include "render/webgpu/scenery/scenery_layout.h"
#include "runtime/frame.h"

namespace brazier {

/// The uniform of one view of a frame that has scenery. `lit` says that its lights have been binned, and
/// `shadow_size` is the texels across one cascade.
SceneryView describe_scenery(const View& view, const Frame& frame, const TargetFormat& target,
                             std::uint32_t shadow_size, bool lit, bool deferred);

}  // namespace brazier
