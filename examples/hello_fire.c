#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>

static void check(BrazierResult result) {
    if (result >= 0) return;
    fprintf(stderr, "%s\n", brazier_last_error());
    exit(1);
}

int main(void) {
    BrazierStageOptions options = brazier_default_stage_options();
    options.width = 640;
    options.height = 360;
    BrazierStage* stage = NULL;
    BrazierWorld* world = NULL;
    check(brazier_stage_create(&options, &stage));
    check(brazier_stage_world(stage, &world));

    BrazierEffect fire;
    check(brazier_world_load(world, "fire", &fire));
    check(brazier_world_play(world, fire, NULL, NULL, 0, NULL));

    BrazierViewpoint eye = brazier_default_viewpoint();
    eye.position = (BrazierVec3){0, 0.5F, 1.5F};
    eye.target = (BrazierVec3){0, 0.25F, 0};
    for (int frame = 0; frame < 60; ++frame) {
        check(brazier_world_update(world, 1.0 / 60));
        check(brazier_stage_draw(stage, &eye, NULL));
    }

    BrazierImage picture;
    check(brazier_stage_capture(stage, NULL, &picture));
    check(brazier_save_png(&picture, "fire.png"));
    brazier_image_free(&picture);
    brazier_stage_destroy(stage);
}
