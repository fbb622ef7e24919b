// Run it in this folder. It ends with status 0 if all is as it was in release 0.1.
#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, __LINE__)
#define OK(result) expect((result) == BRAZIER_OK, __LINE__)

static void expect(bool holds, int line) {
    if (holds) return;
    (void)fprintf(stderr, "line %d does not hold. The last error: %s\n", line, brazier_last_error());
    exit(1);
}

static bool near(double a, double b) { return (bool)(a - b < 1e-3 && b - a < 1e-3); }

static void inspect_files(void) {
    const BrazierHost host = {.asset_folder = "."};
    BrazierSceneOptions options = brazier_default_scene_options();
    options.model_loader = brazier_gltf_loader();
    BrazierInputKind kind;
    BrazierEffectInfo effect;
    BrazierSceneInfo scene;
    BrazierTexts names;
    const char* text = NULL;
    OK(brazier_kind_of("scene.json", &host, &kind));
    OK(brazier_check_effect("effect.json", &host, &effect));
    OK(brazier_check_scene("scene.json", &options, &host, &scene));
    OK(brazier_builtin_effects(&names));
    OK(brazier_builtin_scenes(&names));
    EXPECT(kind == BRAZIER_INPUT_KIND_SCENE_FILE);
    EXPECT(strcmp(effect.parameters.items[0].name, "power") == 0);
    EXPECT(scene.instances == 94);
    EXPECT(brazier_convert_effect("effect.json", NULL, &text) == BRAZIER_BAD_FILE);
    EXPECT(strlen(brazier_version()) >= 5);
}

static void steer_plays(BrazierWorld* world) {
    const char* text = "{\"format\": \"brazier-effect\", \"version\": 1, \"emitters\": [{\"group\": \"few\"}]}";
    BrazierEffect effect;
    BrazierEffectInfo info;
    OK(brazier_world_load_text(world, text, "few.json", &effect));
    OK(brazier_world_reload(world, effect, "effect.json"));
    OK(brazier_world_info(world, effect, &info));
    EXPECT(info.emitters.count == 22);
    OK(brazier_world_set_budget(world, "small", 4));
    OK(brazier_world_set_focus(world, NULL));
    OK(brazier_world_set_wind(world, (BrazierVec3){1, 0, 0}));
    OK(brazier_world_set_time_scale(world, 1));

    BrazierPlayOptions options = brazier_default_play_options();
    options.seed = &(uint32_t){7};
    const BrazierParameter power = {.name = "power", .value = {.number = 2}};
    BrazierPlay play;
    OK(brazier_world_play(world, effect, &options, &power, 1, &play));
    OK(brazier_world_set(world, play, "tint", (BrazierValue){.color = &(BrazierColor){1, 0, 0, 1}}));
    OK(brazier_world_seek(world, play, 1));
    OK(brazier_world_teleport(world, play, (BrazierVec3){2, 0, 0}, NULL, NULL));
    OK(brazier_world_move(world, play, (BrazierVec3){3, 0, 0}, NULL, &(float){2}));
    OK(brazier_world_set_speed(world, play, 2));
    OK(brazier_world_update(world, 0.25));
    OK(brazier_world_pause(world, play, true));

    BrazierPlayReport report;
    BrazierInspection inspection;
    BrazierParticleEvents events;
    double time = 0;
    bool finished = false;
    OK(brazier_world_inspect_play(world, play, &report));
    OK(brazier_world_inspect(world, &inspection));
    OK(brazier_world_events(world, &events));
    OK(brazier_world_time(world, &time));
    EXPECT(near(report.time, 1.5));
    EXPECT(near(report.transform.position.x, 3));
    EXPECT(inspection.plays.count == 1);
    EXPECT(near(time, 0.25));
    OK(brazier_world_unload(world, effect));
    OK(brazier_world_finished(world, play, &finished));
    EXPECT(finished);
    EXPECT(brazier_world_stop(world, play, BRAZIER_STOP_GENTLY) == BRAZIER_NOTHING);
}

static void place_by_id(BrazierWorld* world) {
    BrazierRegistry* registry = NULL;
    BrazierEffect torch;
    BrazierOutcome outcome;
    BrazierRegistryEntries entries;
    BrazierPlay play;
    BrazierRegistryEvent event = brazier_default_registry_event();
    event.id = "b";
    event.placement = brazier_default_placement();
    event.placement.resource = "lamp";
    OK(brazier_world_load(world, "torch", &torch));
    OK(brazier_registry_create(world, &registry));
    OK(brazier_registry_define_preset(registry, "mine", torch));
    OK(brazier_registry_map_resource(registry, "lamp", "mine"));
    OK(brazier_registry_add(registry, "a", &event.placement, &outcome));
    OK(brazier_registry_handle(registry, &event, &outcome));
    OK(brazier_registry_move(registry, "a", (BrazierVec3){1, 0, 0}, &outcome));
    OK(brazier_registry_find(registry, "a", &play));
    OK(brazier_registry_remove(registry, "a", BRAZIER_STOP_NOW, &outcome));
    OK(brazier_registry_inspect(registry, &entries));
    EXPECT(outcome == BRAZIER_OUTCOME_REMOVED);
    EXPECT(strcmp(entries.items[0].id, "b") == 0);
    OK(brazier_registry_clear(registry));
    brazier_registry_destroy(registry);
}

static BrazierMesh add_meshes(BrazierWorld* world) {
    const BrazierVec2 outline[] = {{0, 0}, {1, 1}};
    const BrazierMeshOptions options = brazier_default_mesh_options();
    const BrazierModelOptions model_options = brazier_default_model_options();
    BrazierMeshData shapes[8];
    BrazierMesh mesh;
    OK(brazier_make_plane(1, 2, &shapes[0]));
    OK(brazier_make_disc(1, 8, &shapes[1]));
    OK(brazier_make_ring(1, 2, 8, &shapes[2]));
    OK(brazier_make_cylinder(1, 1, 2, 8, &shapes[3]));
    OK(brazier_make_cone(1, 2, 8, &shapes[4]));
    OK(brazier_make_sphere(1, 8, &shapes[5]));
    OK(brazier_make_lathe(outline, 2, 8, &shapes[6]));
    OK(brazier_make_box((BrazierVec3){2, 2, 2}, NULL, 0, &shapes[7]));
    OK(brazier_scenery_load_model(world, brazier_gltf_loader(), "wedge.gltf", &model_options, &mesh));
    for (int shape = 0; shape < 8; ++shape) {
        OK(brazier_world_remove_mesh(world, mesh));
        OK(brazier_world_add_mesh(world, &shapes[shape], &options, &mesh));
        brazier_mesh_data_free(&shapes[shape]);
    }
    return mesh;
}

static void light_and_paint(BrazierWorld* world) {
    const BrazierStone stone = brazier_default_stone();
    const BrazierLightData lamp = brazier_default_light_data();
    const BrazierEnvironment environment = brazier_default_environment();
    BrazierMaterialData data = brazier_default_material_data();
    BrazierImage image;
    BrazierMaterial material;
    BrazierLight light;
    OK(brazier_load_image("checks.png", NULL, &image));
    OK(brazier_scenery_add_material(world, &data, &material));
    data.stone = &stone;
    data.color_map.image = &image;
    OK(brazier_scenery_set_material(world, material, &data));
    brazier_image_free(&image);
    OK(brazier_scenery_remove_material(world, material));
    EXPECT(brazier_scenery_remove_material(world, material) == BRAZIER_STALE_HANDLE);
    OK(brazier_scenery_add_light(world, &lamp, &light));
    OK(brazier_scenery_set_light(world, light, &lamp));
    OK(brazier_scenery_move_light(world, light, (BrazierVec3){0, 3, 0}));
    OK(brazier_scenery_remove_light(world, light));
    OK(brazier_scenery_set_environment(world, &environment));
}

static void arrange_scenery(BrazierWorld* world) {
    const BrazierVec3 places[] = {{9, 0, 0}, {0, 0, 0}};
    BrazierInstanceData data = brazier_default_instance_data();
    BrazierInstance box;
    BrazierInstances others;
    data.mesh = add_meshes(world);
    OK(brazier_scenery_add(world, &data, &box));
    OK(brazier_scenery_add_each(world, &data, &(BrazierInstanceArrays){.positions = {places, 2}}, &others));
    OK(brazier_scenery_remove(world, others.items, others.count));
    OK(brazier_scenery_set(world, &box, 1, &(BrazierInstanceChange){.user_id = &(uint64_t){7}}));
    OK(brazier_scenery_set_each(world, &box, 1, &(BrazierInstanceArrays){.positions = {&places[1], 1}}));

    const BrazierViewpoint eye = brazier_default_viewpoint();
    const BrazierPickOptions options = brazier_default_pick_options();
    BrazierCamera camera;
    BrazierHit hit;
    OK(brazier_viewpoint_camera(&eye, 1, false, &camera));
    OK(brazier_scenery_pick_pixel(world, &camera, &(BrazierViewport){0, 0, 8, 8}, (BrazierVec2){4, 4}, &options, &hit));
    EXPECT(hit.user_id == 7);

    BrazierTweenData rise = brazier_default_tween_data();
    BrazierTween tween;
    BrazierTweenEnds ends;
    BrazierBox bounds;
    rise.position = &(BrazierVec3){0, 3, 0};
    OK(brazier_scenery_tween(world, &box, 1, &rise, &tween));
    OK(brazier_world_update(world, 2));
    OK(brazier_scenery_ended_tweens(world, &ends));
    OK(brazier_scenery_get(world, box, &data));
    OK(brazier_scenery_pick(world, &(BrazierRay){{0, 3, 5}, {0, 0, -1}}, NULL, &hit));
    OK(brazier_scenery_bounds(world, &bounds));
    EXPECT(ends.items[0].tween.id == tween.id);
    EXPECT(near(data.position.y, 3));
    EXPECT(near(hit.distance, 4));
    OK(brazier_scenery_stop_tweens(world, &box, 1));
    OK(brazier_scenery_remove(world, &box, 1));
}

static void shake_floor(BrazierWorld* world) {
    BrazierTileFloorOptions options = brazier_default_tile_floor_options();
    BrazierQuake quake = brazier_default_quake();
    BrazierTileFloor* floor = NULL;
    BrazierIndices ring;
    BrazierTileState state;
    BrazierVec3 position;
    uint32_t tile = 0;
    uint32_t count = 0;
    options.columns = options.rows = 5;
    quake.inner = 0;
    OK(brazier_tile_floor_create(world, &options, &floor));
    OK(brazier_tile_floor_count(floor, &count));
    OK(brazier_tile_floor_position(floor, 12, &position));
    OK(brazier_tile_floor_tile_at(floor, position, &tile));
    OK(brazier_tile_floor_quake(floor, &quake, &ring));
    OK(brazier_tile_floor_doom(floor, &tile, 1, 0));
    OK(brazier_tile_floor_drop(floor, &tile, 1, -9));
    OK(brazier_tile_floor_state(floor, 12, &state));
    EXPECT(count - ring.count == 9);
    EXPECT(state == BRAZIER_TILE_STATE_GONE);
    OK(brazier_tile_floor_restore(floor, &tile, 1));
    OK(brazier_tile_floor_restore_all(floor));
    brazier_tile_floor_destroy(floor);
}

static void draw_scene(BrazierStage* stage, BrazierWorld* world) {
    BrazierSceneOptions options = brazier_default_scene_options();
    BrazierScene* scene = NULL;
    BrazierSceneInfo info;
    BrazierInstances balls;
    BrazierTileFloor* floor = NULL;
    options.model_loader = brazier_gltf_loader();
    OK(brazier_scene_create(world, "scene.json", &options, &scene));
    OK(brazier_scene_restart(scene));
    OK(brazier_scene_update(scene));
    OK(brazier_scene_info(scene, &info));
    OK(brazier_scene_instances(scene, "ball", &balls));
    OK(brazier_scene_floor(scene, "tiles", &floor));
    EXPECT(balls.count == 1);

    const BrazierDrawOptions drawing = brazier_default_draw_options();
    const BrazierFinish finish = brazier_default_finish();
    BrazierStatistics statistics;
    BrazierAdapterInfo adapter;
    BrazierImage image;
    bool lost = true;
    OK(brazier_stage_resize(stage, 48, 32));
    OK(brazier_stage_draw(stage, &info.cameras.items[0].viewpoint, &drawing));
    OK(brazier_stage_draw_inset(stage, &info.cameras.items[1].viewpoint, &(BrazierViewport){0, 0, 8, 8}, NULL));
    OK(brazier_world_wait(world));
    OK(brazier_world_statistics(world, &statistics));
    OK(brazier_world_device_lost(world, &lost));
    OK(brazier_stage_adapter(stage, &adapter));
    OK(brazier_stage_capture(stage, &finish, &image));
    EXPECT(statistics.instances == 94);
    EXPECT(!lost);
    EXPECT(image.rgba.items[(4 * 48 * 20) + 96] > 20);
    brazier_image_free(&image);
    brazier_scene_destroy(scene);
}

int main(void) {
    inspect_files();
    BrazierStageOptions options = brazier_default_stage_options();
    options.width = options.height = 64;
    options.world = brazier_default_world_options();
    options.world.functions.text =
        "fn lift(particle: MotionInput) -> vec3f { return -particle.velocity; }"
        "fn stripes(pixel: LookInput) -> vec4f { return pixel.color; }";
    BrazierStage* stage = NULL;
    BrazierWorld* world = NULL;
    OK(brazier_stage_create(&options, &stage));
    OK(brazier_stage_world(stage, &world));
    OK(brazier_scenery_prepare(world));
    steer_plays(world);
    place_by_id(world);
    light_and_paint(world);
    arrange_scenery(world);
    shake_floor(world);
    draw_scene(stage, world);
    brazier_stage_destroy(stage);
    return 0;
}
