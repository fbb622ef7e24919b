#pragma once

#include <string_view>

#include "brazier/image.hpp"

namespace brazier {

/// PNG, JPEG or WebP. Throws BadFile with the cause alone.
Image decode_image(std::string_view bytes);

}  // namespace brazier
