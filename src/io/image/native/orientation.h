#pragma once

#include <string_view>

#include "brazier/image.hpp"

namespace brazier {

/// Turned and mirrored as its Exif data says, which is how browsers and picture viewers show it. `exif` begins with
/// the TIFF header, and is ignored if it is empty or damaged.
Image upright(Image image, std::string_view exif);

}  // namespace brazier
