// Where an image lies in the atlas, as the records of looks and materials say it.
//
// Its first mip levels are those of one block of the atlas. A `corner` is x + 65536 y, in texels. A `layer` is the
// block's layer, plus 65536 times the last mip level that the block has to itself.
#pragma once

#include <cstdint>

namespace brazier {

/// The block that has an image's coarser mip levels.
struct alignas(16) TailRecord {
    std::uint32_t corner = 0;
    std::uint32_t layer = 0;  // The layer alone.
    std::uint32_t size = 0;   // Of one frame, packed as a corner is.
    float first_level = 0;    // The image's level that is the block's level 0.
};

}  // namespace brazier
