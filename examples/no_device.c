// A world with no device, as a game with its own renderer or a server has. It needs no GPU library.
#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>

static void check(BrazierResult result) {
    if (result >= 0) return;
    fprintf(stderr, "%s\n", brazier_last_error());
    exit(1);
}

int main(void) {
    BrazierWorldOptions options = brazier_default_world_options();
    options.cpu = &(BrazierCpuOptions){.threads = 2};
    BrazierWorld* world;
    check(brazier_world_create_without_device(&options, &world));

    BrazierEffect fire;
    check(brazier_world_load(world, "fire", &fire));
    check(brazier_world_play(world, fire, NULL, NULL, 0, NULL));
    check(brazier_world_update(world, 1));

    BrazierListView view = brazier_default_list_view();
    view.viewport = (BrazierViewport){.width = 1280, .height = 720};
    check(brazier_viewpoint_camera(NULL, 1280.0F / 720, false, &view.camera));
    BrazierDrawList list;
    check(brazier_world_draw_list(world, &view, &list));

    printf("%zu records in %zu commands\n", list.records.count, list.commands.count);
    brazier_world_destroy(world);
    return 0;
}
