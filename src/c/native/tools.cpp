// The C API of what waits, which a browser cannot.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

BrazierResult brazier_world_wait(BrazierWorld* world) {
    return guard([&] { world_of(world).wait(); });
}

BrazierResult brazier_stage_capture(BrazierStage* stage, const BrazierFinish* finish, BrazierImage* image) {
    return give(image, [&] { return required(stage, "the stage").stage.capture(from_c(finish)); });
}

BrazierResult brazier_save_png(const BrazierImage* image, const char* path) {
    return guard([&] {
        std::shared_ptr<const Image> copy;
        FromC::copy(&required(image, "the image"), copy);
        save_png(*copy, text_of(path));
    });
}
