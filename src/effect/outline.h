// The octagon round what shows of a sprite. shaders/particle/fit.wgsl draws it.
#pragma once

#include <map>

#include "effect/model.h"

namespace brazier {

/// Each word is four unorm8, for a sprite that runs from -1 to 1. Zeros are its whole square.
struct Outline {
    std::uint32_t insets = 0;  ///< Half of how far the left, the right, the bottom and the top move in.
    std::uint32_t cuts = 0;    ///< A quarter of how far |x| + |y| stays below 2 at each corner, in a strip's order.
};

/// Reads each image once, however many sprites use it in one way. The images must outlive it.
class OutlineFitter {
public:
    /// To its look or to its image's frames, whichever is the smaller.
    Outline fit(const Sprite& sprite);

private:
    /// By image, columns and rows, and whether it is additive and premultiplied. The float is a measure of its size.
    std::map<std::tuple<const Image*, std::uint32_t, std::uint32_t, bool, bool>, std::pair<float, Outline>> images_;
};

}  // namespace brazier
