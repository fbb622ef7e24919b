// For tools and tests. These wait for the GPU or the disk, so never call them in a game's frame.
//
// Generated from the C++ headers by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"
#include "brazier/c/image.h"
#include "brazier/c/stage.h"

BRAZIER_BEGIN_C

/// Writes an image as a PNG file.
BRAZIER_API BrazierResult brazier_save_png(const BrazierImage* image, const char* path);

/// What was last drawn, as a picture. Waits for the GPU. The image is yours to free.
BRAZIER_API BrazierResult brazier_stage_capture(BrazierStage* stage, const BrazierFinish* finish, BrazierImage* image);

/// Brings the events, and the GPU's part of `BrazierStatistics`, up to date.
BRAZIER_API BrazierResult brazier_world_wait(BrazierWorld* world);

BRAZIER_END_C
