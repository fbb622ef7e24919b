// The image of a DataTexture, which three.js writes as a list of numbers.
#pragma once

#include "brazier/image.hpp"
#include "io/json/json.h"

namespace brazier::quarks {

/// `source` has its `data`, `type`, `width` and `height`. Levels stop at 1.
Image read_data_texture(const Node& source);

/// A PNG with no compression, since the browser's build has no encoder.
std::string data_url_of(const Image& image);

}  // namespace brazier::quarks
