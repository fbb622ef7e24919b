// For tools and tests. These wait for the GPU or the disk, so never call them in a game's frame.
#pragma once

#include "brazier/c/stage.h"
#include "brazier/c/surfaces.h"

BRAZIER_BEGIN_C

/// Brings the GPU's part of the statistics up to date. Call it after submitting.
BRAZIER_API BrazierResult brazier_world_wait(BrazierWorld* world);
/// What was last drawn, as a picture that is yours to free.
BRAZIER_API BrazierResult brazier_stage_capture(BrazierStage* stage, const BrazierFinish* finish, BrazierImage* image);
BRAZIER_API BrazierResult brazier_save_png(const BrazierImage* image, const char* path);

BRAZIER_END_C
