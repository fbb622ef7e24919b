// The texels of an image in the atlas, at every mip level.
#pragma once

#include <vector>

#include "brazier/image.hpp"
#include "runtime/memory/image_layout.h"

namespace brazier {

/// Each sheet of a layout, at its levels from 0.
struct Mipmaps {
    std::vector<Image> main, tail;
};

/// Each frame is filtered by itself. Clear texels take the colour of what is near them, so that they leave no rim, and
/// a cut-out keeps its area.
Mipmaps make_mipmaps(const Image& image, const ImageUse& use, const ImageLayout& layout);

}  // namespace brazier
