#pragma once

#include "io/json/json.h"

namespace brazier::gltf {

/// A buffer view's bytes, from its meshopt extension and the range that this names.
std::string decode_meshopt_view(const Node& extension, std::string_view bytes);

}  // namespace brazier::gltf
