// Run it in this folder. It ends with status 0 if all is as it was in release 0.2. It needs no GPU.
#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, __LINE__)
#define OK(result) expect((result) == BRAZIER_OK, __LINE__)
#define EFFECT(fields) "{\"format\": \"brazier-effect\", \"version\": 1, " fields "}"

static void expect(bool holds, int line) {
    if (holds) return;
    (void)fprintf(stderr, "line %d does not hold. The last error: %s\n", line, brazier_last_error());
    exit(1);
}

static bool near(double a, double b) { return (bool)(a - b < 5e-3 && b - a < 5e-3); }

static BrazierVec3 place_of(BrazierWorld* world, BrazierPlay play) {
    BrazierParticles particles;
    OK(brazier_world_read_play_particles(world, play, &particles));
    EXPECT(particles.count == 1);
    return particles.items[0].position;
}

static BrazierDrawList list_of(BrazierWorld* world, uint64_t since) {
    BrazierListView view = brazier_default_list_view();
    view.viewport = (BrazierViewport){.width = 1280, .height = 720};
    view.since = &since;
    view.options.play_layers = 1;
    OK(brazier_viewpoint_camera(NULL, 1280.0F / 720, false, &view.camera));
    BrazierDrawList list;
    OK(brazier_world_draw_list(world, &view, &list));
    return list;
}

static BrazierEffect load_dot(BrazierWorld* world) {
    const uint8_t pixel[] = {255, 0, 0, 255};
    const BrazierNamedImage spark = {.name = "spark", .bytes = {pixel, 4}, .width = 1, .height = 1};
    const BrazierEffectSource source = {
        .text = EFFECT("\"parameters\": {\"at\": {\"vector\": [0, 0, 0]}}, \"emitters\": [{\"emit\": {\"count\": 1},"
                       "\"life\": 100, \"motion\": {\"offset\": \"at\"}, \"sprite\": {\"texture\": \"spark\"}}]"),
        .images = {&spark, 1}};
    BrazierEffect effect;
    BrazierEffectInfo info;
    OK(brazier_world_load_source(world, &source, &effect));
    OK(brazier_world_reload_source(world, effect, &source));
    OK(brazier_check_effect_source(&source, NULL, &info));
    EXPECT(info.warnings.count == 0);
    EXPECT(info.parameters.items[0].initial.vector != NULL);
    return effect;
}

static void steer_plays(BrazierWorld* world) {
    BrazierPlayOptions options = brazier_default_play_options();
    options.axis_scale = &(BrazierVec3){-1, 1, 1};
    options.order = 1;
    const BrazierParameter at = {.name = "at", .value = {.vector = &(BrazierVec3){0.5F, 0, 0}}};
    BrazierPlay play;
    OK(brazier_world_play(world, load_dot(world), &options, &at, 1, &play));
    EXPECT(near(place_of(world, play).x, -0.5));
    OK(brazier_world_teleport_scaled(world, play, (BrazierVec3){0, 0, 0}, NULL, (BrazierVec3){1, 1, 1}));
    OK(brazier_world_move_scaled(world, play, (BrazierVec3){1, 0, 0}, NULL, (BrazierVec3){-3, 1, 1}));
    OK(brazier_world_set_effect(world, play, load_dot(world)));
    OK(brazier_world_set_order(world, play, 2));
    OK(brazier_world_update(world, 0.1));
    EXPECT(near(place_of(world, play).x, -0.5));

    const BrazierDrawList list = list_of(world, 0);
    EXPECT(list.records.count == 1);
    EXPECT(list.commands.items[0].count == 1);
    EXPECT(list.commands.items[0].blend == BRAZIER_LIST_BLEND_PREMULTIPLIED);
    EXPECT(list.atlas.is_new);
    EXPECT(list.uniforms.count > 0);
    EXPECT(list_of(world, list.revision).atlas.patches.count == 0);
    OK(brazier_world_hide(world, play, true));
    EXPECT(list_of(world, 0).records.count == 0);
    OK(brazier_world_hide(world, play, false));
    OK(brazier_world_set_layers(world, play, 2));
    EXPECT(list_of(world, 0).records.count == 0);
    OK(brazier_world_fade_out(world, play, 0.5));
    OK(brazier_world_update(world, 0.6));
    EXPECT(brazier_world_stop(world, play, BRAZIER_STOP_SUSPEND) == BRAZIER_NOTHING);

    BrazierListShader shader;
    OK(brazier_list_shader(BRAZIER_SHADER_LANGUAGE_GLSL_ES300, &shader));
    EXPECT(strncmp(shader.vertex, "#version 300 es", 15) == 0);
}

static void hear_cues(BrazierWorld* world) {
    BrazierEffect effect;
    BrazierPlay play;
    BrazierCues cues;
    BrazierParticleCounts counts;
    OK(brazier_world_load(world, "effect.json", &effect));
    OK(brazier_world_play(world, effect, NULL, NULL, 0, &play));
    OK(brazier_world_update(world, 0.3));
    OK(brazier_world_cues(world, &cues));
    EXPECT(cues.count == 2);
    EXPECT(strcmp(cues.items[0].name, "boom") == 0);
    EXPECT(cues.items[1].kind == BRAZIER_CUE_KIND_SHAKE);
    EXPECT(near(cues.items[1].strength, 2));
    OK(brazier_world_count_particles(world, play, &counts));
    EXPECT(counts.living.items[20] == 16);

    BrazierActivity activity;
    OK(brazier_world_activity(world, &activity));
    EXPECT(activity.is_lit);
    OK(brazier_world_stop_all(world, BRAZIER_STOP_FADE));
    OK(brazier_world_update(world, 0.6));
    OK(brazier_world_activity(world, &activity));
    EXPECT(activity.plays == 0);
}

static void run_jobs(void* user, uint32_t count, void (*job)(const void* context, uint32_t n), const void* context) {
    (void)user;
    for (uint32_t n = 0; n < count; ++n) job(context, n);
}

static void lift(void* user, const BrazierMotionInput* particle, BrazierVec3* acceleration) {
    (void)user;
    *acceleration = (BrazierVec3){0, particle->life, 0};
}

static bool hit_ceiling(void* user, const BrazierVec3* from, const BrazierVec3* to, BrazierSurfaceHit* hit) {
    const float height = *(const float*)user;
    *hit = (BrazierSurfaceHit){.point = {to->x, height, to->z}, .normal = {0, -1, 0}};
    return (bool)(from->y < height && to->y >= height);
}

static void stand_in_for_the_gpu(BrazierWorld* world) {
    const char* text = EFFECT(
        "\"emitters\": [{\"emit\": {\"bursts\": [{\"count\": 1}]}, \"life\": 8, \"motion\": {\"function\": \"lift\"},"
        "\"collision\": {\"with\": [{\"type\": \"depth\"}]}, \"report\": [\"collision\"]}]");
    BrazierEffect effect;
    BrazierParticleEvents events;
    OK(brazier_world_load_text(world, text, "lift.json", &effect));
    OK(brazier_world_play(world, effect, NULL, NULL, 0, NULL));
    OK(brazier_world_update(world, 0.6));
    OK(brazier_world_events(world, &events));
    EXPECT(events.count == 1);
    EXPECT(near(events.items[0].normal.y, -1));
    OK(brazier_world_stop_all(world, BRAZIER_STOP_NOW));
}

static void animate_a_crowd(BrazierWorld* world) {
    BrazierInstanceData data = brazier_default_instance_data();
    BrazierClipInfos clips;
    BrazierTexts joints;
    OK(brazier_scenery_load_model(world, brazier_gltf_loader(), "puppet.gltf", NULL, &data.mesh));
    OK(brazier_scenery_clips(world, data.mesh, &clips));
    OK(brazier_scenery_joints(world, data.mesh, &joints));
    EXPECT(clips.count == 4);
    EXPECT(strcmp(joints.items[0], "puppet") == 0);

    BrazierInstance guard;
    BrazierInstance prop;
    BrazierPlay torch;
    BrazierJointOffset hand = brazier_default_joint_offset();
    hand.joint = "hand";
    BrazierClipOptions once = brazier_default_clip_options();
    once.loop = false;
    OK(brazier_scenery_add(world, &data, &guard));
    OK(brazier_scenery_add(world, &data, &prop));
    OK(brazier_world_play(world, load_dot(world), NULL, NULL, 0, &torch));
    OK(brazier_scenery_attach(world, prop, guard, &hand));
    OK(brazier_scenery_attach_play(world, torch, guard, &hand));
    OK(brazier_scenery_play_clip(world, &guard, 1, "wave", &once));
    OK(brazier_scenery_set_clip_speed(world, &guard, 1, 2));
    OK(brazier_world_update(world, 0.25));

    BrazierClipState state;
    BrazierJointPose pose;
    BrazierClipEnds ends;
    OK(brazier_scenery_clip(world, guard, &state));
    OK(brazier_scenery_joint(world, guard, "hand", &pose));
    EXPECT(near(state.time, 0.5));
    EXPECT(near(pose.position.x, -0.7386));
    OK(brazier_scenery_detach(world, prop));
    OK(brazier_scenery_detach_play(world, torch));
    OK(brazier_world_update(world, 1));
    OK(brazier_scenery_get(world, prop, &data));
    EXPECT(near(data.position.x, -0.7386));
    EXPECT(near(place_of(world, torch).x, -0.7386));
    OK(brazier_scenery_ended_clips(world, &ends));
    EXPECT(ends.count == 1);
    EXPECT(ends.items[0].instance.id == guard.id);
    OK(brazier_scenery_stop_clips(world, &guard, 1, 0));
    EXPECT(brazier_scenery_clip(world, guard, &state) == BRAZIER_NOTHING);
    EXPECT(list_of(world, 0).batches.count > 0);
    OK(brazier_scenery_clear(world));
    EXPECT(list_of(world, 0).instances.count == 0);
}

static void keep_the_frame_rate(BrazierWorld* world) {
    BrazierFrameBudget budget = brazier_default_frame_budget();
    budget.seconds = 1.0 / 60;
    OK(brazier_world_set_frame_budget(world, &budget));
    for (int frame = 0; frame < 600; ++frame) {
        OK(brazier_world_note_frame_time(world, 0.05));
        OK(brazier_world_update(world, 1.0 / 60));
    }
    BrazierStatistics statistics;
    OK(brazier_world_statistics(world, &statistics));
    EXPECT(near(statistics.shown_share, 0.2));
}

int main(void) {
    float ceiling = 1;
    const BrazierMotionFunction motion = {.name = "lift", .accelerate = lift};
    BrazierWorldOptions options = brazier_default_world_options();
    options.cpu = &(BrazierCpuOptions){
        .threads = 2, .run_jobs = run_jobs, .motions = {&motion, 1}, .collide = hit_ceiling, .user = &ceiling};
    BrazierWorld* world = NULL;
    BrazierBackend backend;
    OK(brazier_world_create_without_device(&options, &world));
    OK(brazier_world_backend(world, &backend));
    EXPECT(backend == BRAZIER_BACKEND_CPU);
    steer_plays(world);
    hear_cues(world);
    stand_in_for_the_gpu(world);
    animate_a_crowd(world);
    keep_the_frame_rate(world);

    BrazierRegistry* registry = NULL;
    OK(brazier_registry_create(world, &registry));
    brazier_world_destroy(world);
    EXPECT(brazier_registry_clear(registry) == BRAZIER_STALE_HANDLE);
    brazier_registry_destroy(registry);
    return 0;
}
