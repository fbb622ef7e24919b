// Averaging takes the alpha of thin parts below a cutoff, so they would vanish with distance. Each mip level's alpha is
// scaled until as much shows as in the image itself, after Castaño, "Computing Alpha Mipmaps" (2010).
#pragma once

#include "brazier/image.hpp"
#include "core/image_use.h"

namespace brazier {

/// The mean opacity of an image, once its holes are cut.
double share_shown(const Image& image, const ImageUse& use);

/// Changes the alphas of a mip level so that it shows about `share` when it is sampled bilinearly.
void keep_share_shown(Image& level, const ImageUse& use, double share);

}  // namespace brazier
