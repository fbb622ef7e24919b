#pragma once

#include "core/load_budget.h"
#include "formats/common/dependencies.h"

namespace brazier::gltf {

/// The buffers and images that the scene of a .gltf or .glb file uses. Throws BadFile if it cannot be parsed.
Dependencies dependencies_of(std::string_view bytes, std::string_view path, LoadBudget& budget);

}  // namespace brazier::gltf
