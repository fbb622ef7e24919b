#pragma once

#include "formats/common/dependencies.h"

namespace brazier {

/// The images of an effect file.
Dependencies effect_dependencies(const JsonValue& root);

}  // namespace brazier
