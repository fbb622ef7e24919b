#pragma once

#include "formats/common/dependencies.h"
#include "formats/common/load_context.h"

namespace brazier::gltf {

/// The buffers, images and compressed meshes that the scene of a .gltf or .glb file uses. Throws BadFile if it cannot
/// be parsed.
Dependencies dependencies_of(std::string_view bytes, std::string_view path, LoadContext& context);

}  // namespace brazier::gltf
