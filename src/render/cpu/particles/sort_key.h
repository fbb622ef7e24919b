// The depth in one record's sort key. `depth_key` makes it in a program.
#pragma once

#include <algorithm>
#include <bit>

#include "render/cpu/programs/records.h"

namespace brazier::cpu {

/// Metres ahead of the camera.
inline float distance_of(Word key) {
    const bool is_ahead = (key & 0x80000U) == 0;
    const Word size = (is_ahead ? ~key : key) & 0x7ffffU;
    return (std::bit_cast<float>((size << 8U) + std::bit_cast<Word>(1.0F)) - 1) * (is_ahead ? 1.0F : -1.0F);
}

/// The same key, at another distance.
inline Word with_distance(Word key, float distance) {
    const Word size =
        (std::bit_cast<Word>(std::min(65000.0F, std::abs(distance) + 1)) - std::bit_cast<Word>(1.0F)) >> 8U;
    return (key >> kDepthBits << kDepthBits) | (size ^ (distance >= 0 ? 0x7ffffU : 0x80000U));
}

}  // namespace brazier::cpu
