#pragma once

#include "formats/common/dependencies.h"

namespace brazier::quarks {

/// The images that the particle systems and meshes of an export are drawn with.
Dependencies dependencies_of(const JsonValue& root);

}  // namespace brazier::quarks
