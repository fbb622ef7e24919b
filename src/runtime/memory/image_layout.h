// How an image and its mip levels are arranged in the atlas.
#pragma once

#include <cstdint>
#include <optional>

#include "core/image_use.h"

namespace brazier {

/// An image's frames in a grid, with some of their mip levels. Each frame begins on a texel of the last level, and is
/// padded to end on one, so that no level mixes two frames or two images.
struct Sheet {
    std::uint32_t frame_width = 0, frame_height = 0;
    std::uint32_t columns = 1, rows = 1;
    std::uint32_t last_level = 0;

    [[nodiscard]] std::uint32_t alignment() const { return 1U << last_level; }
    [[nodiscard]] std::uint32_t padded(std::uint32_t side) const {
        return (side + alignment() - 1) & ~(alignment() - 1);
    }
    [[nodiscard]] std::uint32_t width() const { return columns * padded(frame_width); }
    [[nodiscard]] std::uint32_t height() const { return rows * padded(frame_height); }
};

/// To have every level, a frame would be padded to a power of two. So `main` has only the first few, and takes little
/// more than the image's own size. `tail` has the rest, in a small copy whose sides are powers of two.
struct ImageLayout {
    Sheet main;
    std::optional<Sheet> tail;
    float tail_level = 0;  ///< The image's level that is the tail's level 0.
    float last_level = 0;  ///< The coarsest that may be sampled.
};

ImageLayout lay_out(std::uint32_t width, std::uint32_t height, const ImageUse& use, std::uint32_t max_side);

}  // namespace brazier
