#pragma once

#include "formats/common/dependencies.h"

namespace brazier::scene {

/// The models, images and effects of a scene file.
Dependencies dependencies_of(const JsonValue& root);

}  // namespace brazier::scene
