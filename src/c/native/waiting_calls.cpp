// The C calls that wait, which a browser cannot.
//
// Generated from the C++ headers by `./run api`. Do not edit.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

BrazierResult brazier_save_png(const BrazierImage* image, const char* path) {
    return guard([&] { save_png(from_c(required(image, "the image")), text_of(path)); });
}

BrazierResult brazier_world_wait(BrazierWorld* world) {
    return guard([&] { world_of(world).wait(); });
}

#if BRAZIER_WEBGPU
BrazierResult brazier_stage_capture(BrazierStage* stage, const BrazierFinish* finish, BrazierImage* image) {
    return give(image, [&] { return stage_of(stage).capture(from_c(finish)); });
}
#endif
