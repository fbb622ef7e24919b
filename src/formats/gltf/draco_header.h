#pragma once

#include <string_view>

namespace brazier::gltf {

/// The triangles or vertices that a Draco mesh claims, whichever are more, and more again for very many attributes. A
/// few bytes can claim millions, and its decoder takes their word. Throws BadFile with the cause alone.
double measure_draco(std::string_view bytes);

}  // namespace brazier::gltf
