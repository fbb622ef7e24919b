#pragma once

#include "formats/common/dependencies.h"

namespace brazier::quarks {

/// The images that the particle systems of an export draw with.
Dependencies dependencies_of(const JsonValue& root);

}  // namespace brazier::quarks
