// Generated from brazier/image.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/lists.h"

BRAZIER_BEGIN_C

/// 8-bit RGBA with straight alpha, top row first.
typedef struct BrazierImage {
    uint32_t width, height;  ///< Pixels.
    BrazierBytes rgba;       ///< Four bytes for each pixel, with no padding between rows.
} BrazierImage;

/// Reads a PNG, JPEG or WebP file, told apart by content. The image is yours to free.
BRAZIER_API BrazierResult brazier_load_image(const char* path, const BrazierHost* host, BrazierImage* image);

BRAZIER_END_C
