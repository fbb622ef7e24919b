#pragma once

#include "brazier/lighting.hpp"
#include "formats/common/image_cache.h"
#include "io/json/json.h"

namespace brazier::scene {

MaterialData read_material(const Node& node, ImageCache& images);

Environment read_environment(const Node& node);

}  // namespace brazier::scene
