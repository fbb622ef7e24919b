#pragma once

#include "brazier/image.hpp"

namespace brazier {

/// Extends an image to the right and downward by repeating its edges.
Image pad(const Image& image, std::uint32_t width, std::uint32_t height);

/// Both sides must be even. Colours are weighted by alpha, so that unseen texels leave no fringe,
/// and averaged as light unless `as_stored`.
Image halve(const Image& image, bool as_stored);

}  // namespace brazier
