// The C calls that only pass on to C++.
//
// Generated from the C++ headers by `./run api`. Do not edit.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

BrazierClipOptions brazier_default_clip_options() { return defaults<BrazierClipOptions>(); }

BrazierDrawOptions brazier_default_draw_options() { return defaults<BrazierDrawOptions>(); }

BrazierEnvironment brazier_default_environment() { return defaults<BrazierEnvironment>(); }

BrazierFinish brazier_default_finish() { return defaults<BrazierFinish>(); }

BrazierFrameBudget brazier_default_frame_budget() { return defaults<BrazierFrameBudget>(); }

BrazierGlOptions brazier_default_gl_options() { return defaults<BrazierGlOptions>(); }

BrazierGlView brazier_default_gl_view() { return defaults<BrazierGlView>(); }

BrazierInstanceData brazier_default_instance_data() { return defaults<BrazierInstanceData>(); }

BrazierJointOffset brazier_default_joint_offset() { return defaults<BrazierJointOffset>(); }

BrazierLightData brazier_default_light_data() { return defaults<BrazierLightData>(); }

BrazierListView brazier_default_list_view() { return defaults<BrazierListView>(); }

BrazierMaterialData brazier_default_material_data() { return defaults<BrazierMaterialData>(); }

BrazierMeshOptions brazier_default_mesh_options() { return defaults<BrazierMeshOptions>(); }

BrazierModelOptions brazier_default_model_options() { return defaults<BrazierModelOptions>(); }

BrazierPickOptions brazier_default_pick_options() { return defaults<BrazierPickOptions>(); }

BrazierPlacement brazier_default_placement() { return defaults<BrazierPlacement>(); }

BrazierPlayOptions brazier_default_play_options() { return defaults<BrazierPlayOptions>(); }

BrazierQuake brazier_default_quake() { return defaults<BrazierQuake>(); }

BrazierRegistryEvent brazier_default_registry_event() { return defaults<BrazierRegistryEvent>(); }

BrazierSceneOptions brazier_default_scene_options() { return defaults<BrazierSceneOptions>(); }

BrazierStageOptions brazier_default_stage_options() { return defaults<BrazierStageOptions>(); }

BrazierStone brazier_default_stone() { return defaults<BrazierStone>(); }

BrazierTileFloorOptions brazier_default_tile_floor_options() { return defaults<BrazierTileFloorOptions>(); }

BrazierTuning brazier_default_tuning() { return defaults<BrazierTuning>(); }

BrazierTweenData brazier_default_tween_data() { return defaults<BrazierTweenData>(); }

BrazierView brazier_default_view() { return defaults<BrazierView>(); }

BrazierViewpoint brazier_default_viewpoint() { return defaults<BrazierViewpoint>(); }

BrazierWorldOptions brazier_default_world_options() { return defaults<BrazierWorldOptions>(); }

BrazierResult brazier_list_shader(BrazierShaderLanguage language, BrazierListShader* shader) {
    return answer(shader, [&] { return list_shader(from_c(language)); });
}

BrazierResult brazier_check_effect(const char* input, const BrazierHost* host, BrazierEffectInfo* info) {
    return answer(info, [&] { return check_effect(text_of(input), host_of(host)); });
}

BrazierResult brazier_check_effect_source(const BrazierEffectSource* source, const BrazierHost* host,
                                          BrazierEffectInfo* info) {
    return answer(info, [&] { return check_effect(from_c(required(source, "the source")), host_of(host)); });
}

BrazierResult brazier_convert_effect(const char* input, const BrazierHost* host, const char** text) {
    return answer(text, [&] { return convert_effect(text_of(input), host_of(host)); });
}

BrazierResult brazier_builtin_effects(BrazierTexts* names) {
    return answer(names, [&] { return builtin_effects(); });
}

BrazierResult brazier_gl_presenter_create(BrazierWorld* world, BrazierGlLoader loader, const BrazierGlOptions* options,
                                          BrazierGlPresenter** presenter) {
    return create(presenter, [&] { return std::make_unique<GlPresenter>(world_of(world), loader, from_c(options)); });
}

void brazier_gl_presenter_destroy(BrazierGlPresenter* presenter) { delete reinterpret_cast<GlPresenter*>(presenter); }

BrazierResult brazier_gl_presenter_draw(BrazierGlPresenter* presenter, const BrazierGlView* view) {
    return guard([&] { gl_presenter_of(presenter).draw(from_c(required(view, "the view"))); });
}

BrazierResult brazier_gl_presenter_draw_behind(BrazierGlPresenter* presenter, float split) {
    return guard([&] { gl_presenter_of(presenter).draw_behind(split); });
}

BrazierResult brazier_gl_presenter_draw_rest(BrazierGlPresenter* presenter) {
    return guard([&] { gl_presenter_of(presenter).draw_rest(); });
}

BrazierResult brazier_gl_presenter_draw_commands(BrazierGlPresenter* presenter, uint32_t first, uint32_t count) {
    return guard([&] { gl_presenter_of(presenter).draw_commands(first, count); });
}

BrazierResult brazier_gl_presenter_forget_context(BrazierGlPresenter* presenter) {
    return guard([&] { gl_presenter_of(presenter).forget_context(); });
}

BrazierResult brazier_load_image(const char* path, const BrazierHost* host, BrazierImage* image) {
    return give(image, [&] { return load_image(text_of(path), host_of(host)); });
}

BrazierResult brazier_make_plane(float width, float depth, BrazierMeshData* data) {
    return give(data, [&] { return make_plane(width, depth); });
}

BrazierResult brazier_make_disc(float radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_disc(radius, sides); });
}

BrazierResult brazier_make_ring(float inner_radius, float outer_radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_ring(inner_radius, outer_radius, sides); });
}

BrazierResult brazier_make_cylinder(float top_radius, float bottom_radius, float height, uint32_t sides,
                                    BrazierMeshData* data) {
    return give(data, [&] { return make_cylinder(top_radius, bottom_radius, height, sides); });
}

BrazierResult brazier_make_cone(float radius, float height, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_cone(radius, height, sides); });
}

BrazierResult brazier_make_sphere(float radius, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_sphere(radius, sides); });
}

BrazierResult brazier_make_lathe(const BrazierVec2* outline, size_t count, uint32_t sides, BrazierMeshData* data) {
    return give(data, [&] { return make_lathe(span_of(outline, count), sides); });
}

BrazierResult brazier_registry_create(BrazierWorld* world, BrazierRegistry** registry) {
    return create(registry, [&] { return std::make_unique<Registry>(world_of(world)); });
}

void brazier_registry_destroy(BrazierRegistry* registry) { delete reinterpret_cast<Registry*>(registry); }

BrazierResult brazier_registry_define_preset(BrazierRegistry* registry, const char* name, BrazierEffect effect) {
    return guard([&] { registry_of(registry).define_preset(text_of(name), from_c(effect)); });
}

BrazierResult brazier_registry_map_resource(BrazierRegistry* registry, const char* resource, const char* preset) {
    return guard([&] { registry_of(registry).map_resource(text_of(resource), text_of(preset)); });
}

BrazierResult brazier_registry_add(BrazierRegistry* registry, const char* id, const BrazierPlacement* placement,
                                   BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).add(text_of(id), from_c(placement)); });
}

BrazierResult brazier_registry_move(BrazierRegistry* registry, const char* id, BrazierVec3 position,
                                    BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).move(text_of(id), from_c(position)); });
}

BrazierResult brazier_registry_remove(BrazierRegistry* registry, const char* id, BrazierStop how,
                                      BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).remove(text_of(id), from_c(how)); });
}

BrazierResult brazier_registry_clear(BrazierRegistry* registry) {
    return guard([&] { registry_of(registry).clear(); });
}

BrazierResult brazier_registry_handle(BrazierRegistry* registry, const BrazierRegistryEvent* event,
                                      BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).handle(from_c(required(event, "the event"))); });
}

BrazierResult brazier_registry_inspect(BrazierRegistry* registry, BrazierRegistryEntries* entries) {
    return answer(entries, [&] { return registry_of(registry).inspect(); });
}

BrazierResult brazier_kind_of(const char* input, const BrazierHost* host, BrazierInputKind* kind) {
    return answer(kind, [&] { return kind_of(text_of(input), host_of(host)); });
}

BrazierResult brazier_builtin_scenes(BrazierTexts* names) {
    return answer(names, [&] { return builtin_scenes(); });
}

BrazierResult brazier_check_scene(const char* input, const BrazierSceneOptions* options, const BrazierHost* host,
                                  BrazierSceneInfo* info) {
    return answer(info, [&] { return check_scene(text_of(input), from_c(options), host_of(host)); });
}

BrazierResult brazier_scene_create(BrazierWorld* world, const char* input, const BrazierSceneOptions* options,
                                   BrazierScene** scene) {
    return create(scene, [&] { return std::make_unique<Scene>(world_of(world), text_of(input), from_c(options)); });
}

void brazier_scene_destroy(BrazierScene* scene) { delete reinterpret_cast<Scene*>(scene); }

BrazierResult brazier_scene_update(BrazierScene* scene) {
    return guard([&] { scene_of(scene).update(); });
}

BrazierResult brazier_scene_restart(BrazierScene* scene) {
    return guard([&] { scene_of(scene).restart(); });
}

BrazierResult brazier_scene_info(BrazierScene* scene, BrazierSceneInfo* info) {
    return answer(info, [&] { return scene_of(scene).info(); });
}

BrazierResult brazier_scene_instances(BrazierScene* scene, const char* name, BrazierInstances* instances) {
    return answer(instances, [&] { return scene_of(scene).instances(text_of(name)); });
}

BrazierResult brazier_scenery_add_material(BrazierWorld* world, const BrazierMaterialData* data,
                                           BrazierMaterial* material) {
    return answer(material, [&] { return scenery_of(world).add_material(from_c(data)); });
}

BrazierResult brazier_scenery_set_material(BrazierWorld* world, BrazierMaterial material,
                                           const BrazierMaterialData* data) {
    return guard([&] { scenery_of(world).set_material(from_c(material), from_c(data)); });
}

BrazierResult brazier_scenery_remove_material(BrazierWorld* world, BrazierMaterial material) {
    return guard([&] { scenery_of(world).remove_material(from_c(material)); });
}

BrazierResult brazier_scenery_triangles(BrazierWorld* world, BrazierMesh mesh, uint32_t level, int32_t part,
                                        BrazierMeshData* data) {
    return give(data, [&] { return scenery_of(world).triangles(from_c(mesh), level, part); });
}

BrazierResult brazier_scenery_add(BrazierWorld* world, const BrazierInstanceData* data, BrazierInstance* instance) {
    return offer(instance, [&] { return scenery_of(world).add(from_c(data)); });
}

BrazierResult brazier_scenery_remove(BrazierWorld* world, const BrazierInstance* instances, size_t count) {
    return guard([&] { scenery_of(world).remove(span_of(instances, count)); });
}

BrazierResult brazier_scenery_set(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                  const BrazierInstanceChange* change) {
    return guard([&] { scenery_of(world).set(span_of(instances, count), from_c(change)); });
}

BrazierResult brazier_scenery_get(BrazierWorld* world, BrazierInstance instance, BrazierInstanceData* data) {
    return answer(data, [&] { return scenery_of(world).get(from_c(instance)); });
}

BrazierResult brazier_scenery_tween(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                    const BrazierTweenData* data, BrazierTween* tween) {
    return offer(tween, [&] { return scenery_of(world).tween(span_of(instances, count), from_c(data)); });
}

BrazierResult brazier_scenery_stop_tweens(BrazierWorld* world, const BrazierInstance* instances, size_t count) {
    return guard([&] { scenery_of(world).stop_tweens(span_of(instances, count)); });
}

BrazierResult brazier_scenery_ended_tweens(BrazierWorld* world, BrazierTweenEnds* ends) {
    return answer(ends, [&] { return scenery_of(world).ended_tweens(); });
}

BrazierResult brazier_scenery_clips(BrazierWorld* world, BrazierMesh mesh, BrazierClipInfos* clips) {
    return answer(clips, [&] { return scenery_of(world).clips(from_c(mesh)); });
}

BrazierResult brazier_scenery_joints(BrazierWorld* world, BrazierMesh mesh, BrazierTexts* names) {
    return answer(names, [&] { return scenery_of(world).joints(from_c(mesh)); });
}

BrazierResult brazier_scenery_play_clip(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                        const char* name, const BrazierClipOptions* options) {
    return guard([&] { scenery_of(world).play_clip(span_of(instances, count), text_of(name), from_c(options)); });
}

BrazierResult brazier_scenery_set_clip_speed(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                             float speed) {
    return guard([&] { scenery_of(world).set_clip_speed(span_of(instances, count), speed); });
}

BrazierResult brazier_scenery_stop_clips(BrazierWorld* world, const BrazierInstance* instances, size_t count,
                                         double fade) {
    return guard([&] { scenery_of(world).stop_clips(span_of(instances, count), fade); });
}

BrazierResult brazier_scenery_clip(BrazierWorld* world, BrazierInstance instance, BrazierClipState* state) {
    return answer(state, [&] { return scenery_of(world).clip(from_c(instance)); });
}

BrazierResult brazier_scenery_ended_clips(BrazierWorld* world, BrazierClipEnds* ends) {
    return answer(ends, [&] { return scenery_of(world).ended_clips(); });
}

BrazierResult brazier_scenery_joint(BrazierWorld* world, BrazierInstance instance, const char* name,
                                    BrazierJointPose* pose) {
    return answer(pose, [&] { return scenery_of(world).joint(from_c(instance), text_of(name)); });
}

BrazierResult brazier_scenery_attach(BrazierWorld* world, BrazierInstance prop, BrazierInstance host,
                                     const BrazierJointOffset* offset) {
    return guard([&] { scenery_of(world).attach(from_c(prop), from_c(host), from_c(offset)); });
}

BrazierResult brazier_scenery_attach_play(BrazierWorld* world, BrazierPlay play, BrazierInstance host,
                                          const BrazierJointOffset* offset) {
    return guard([&] { return scenery_of(world).attach(from_c(play), from_c(host), from_c(offset)); });
}

BrazierResult brazier_scenery_detach(BrazierWorld* world, BrazierInstance prop) {
    return guard([&] { scenery_of(world).detach(from_c(prop)); });
}

BrazierResult brazier_scenery_detach_play(BrazierWorld* world, BrazierPlay play) {
    return guard([&] { scenery_of(world).detach(from_c(play)); });
}

BrazierResult brazier_scenery_pick(BrazierWorld* world, const BrazierRay* ray, const BrazierPickOptions* options,
                                   BrazierHit* hit) {
    return answer(hit, [&] { return scenery_of(world).pick(from_c(required(ray, "the ray")), from_c(options)); });
}

BrazierResult brazier_scenery_pick_pixel(BrazierWorld* world, const BrazierCamera* camera,
                                         const BrazierViewport* viewport, BrazierVec2 pixel,
                                         const BrazierPickOptions* options, BrazierHit* hit) {
    return answer(hit, [&] {
        return scenery_of(world).pick_pixel(from_c(required(camera, "the camera")),
                                            from_c(required(viewport, "the viewport")), from_c(pixel), from_c(options));
    });
}

BrazierResult brazier_scenery_bounds(BrazierWorld* world, BrazierBox* bounds) {
    return answer(bounds, [&] { return scenery_of(world).bounds(); });
}

BrazierResult brazier_scenery_add_light(BrazierWorld* world, const BrazierLightData* data, BrazierLight* light) {
    return offer(light, [&] { return scenery_of(world).add_light(from_c(data)); });
}

BrazierResult brazier_scenery_set_light(BrazierWorld* world, BrazierLight light, const BrazierLightData* data) {
    return guard([&] { scenery_of(world).set_light(from_c(light), from_c(data)); });
}

BrazierResult brazier_scenery_move_light(BrazierWorld* world, BrazierLight light, BrazierVec3 position) {
    return guard([&] { scenery_of(world).move_light(from_c(light), from_c(position)); });
}

BrazierResult brazier_scenery_remove_light(BrazierWorld* world, BrazierLight light) {
    return guard([&] { scenery_of(world).remove_light(from_c(light)); });
}

BrazierResult brazier_scenery_set_environment(BrazierWorld* world, const BrazierEnvironment* environment) {
    return guard([&] { scenery_of(world).set_environment(from_c(environment)); });
}

BrazierResult brazier_scenery_clear(BrazierWorld* world) {
    return guard([&] { scenery_of(world).clear(); });
}

BrazierResult brazier_tile_floor_create(BrazierWorld* world, const BrazierTileFloorOptions* options,
                                        BrazierTileFloor** floor) {
    return create(floor, [&] { return std::make_unique<TileFloor>(world_of(world), from_c(options)); });
}

void brazier_tile_floor_destroy(BrazierTileFloor* floor) { delete reinterpret_cast<TileFloor*>(floor); }

BrazierResult brazier_tile_floor_doom(BrazierTileFloor* floor, const uint32_t* tiles, size_t count, double delay) {
    return guard([&] { tile_floor_of(floor).doom(span_of(tiles, count), delay); });
}

BrazierResult brazier_tile_floor_drop(BrazierTileFloor* floor, const uint32_t* tiles, size_t count, double delay) {
    return guard([&] { tile_floor_of(floor).drop(span_of(tiles, count), delay); });
}

BrazierResult brazier_tile_floor_quake(BrazierTileFloor* floor, const BrazierQuake* quake, BrazierIndices* tiles) {
    return offer(tiles, [&] { return tile_floor_of(floor).quake(from_c(quake)); });
}

BrazierResult brazier_tile_floor_restore(BrazierTileFloor* floor, const uint32_t* tiles, size_t count) {
    return guard([&] { tile_floor_of(floor).restore(span_of(tiles, count)); });
}

BrazierResult brazier_tile_floor_restore_all(BrazierTileFloor* floor) {
    return guard([&] { tile_floor_of(floor).restore_all(); });
}

BrazierResult brazier_tile_floor_count(BrazierTileFloor* floor, uint32_t* tiles) {
    return answer(tiles, [&] { return tile_floor_of(floor).count(); });
}

BrazierResult brazier_tile_floor_state(BrazierTileFloor* floor, uint32_t tile, BrazierTileState* state) {
    return answer(state, [&] { return tile_floor_of(floor).state(tile); });
}

BrazierResult brazier_tile_floor_tile_at(BrazierTileFloor* floor, BrazierVec3 point, uint32_t* tile) {
    return answer(tile, [&] { return tile_floor_of(floor).tile_at(from_c(point)); });
}

BrazierResult brazier_tile_floor_position(BrazierTileFloor* floor, uint32_t tile, BrazierVec3* position) {
    return answer(position, [&] { return tile_floor_of(floor).position(tile); });
}

BrazierResult brazier_viewpoint_camera(const BrazierViewpoint* viewpoint, float aspect, bool reversed_depth,
                                       BrazierCamera* camera) {
    return answer(camera, [&] { return from_c(viewpoint).camera(aspect, reversed_depth); });
}

BrazierResult brazier_world_backend(BrazierWorld* world, BrazierBackend* backend) {
    return answer(backend, [&] { return world_of(world).backend(); });
}

BrazierResult brazier_world_tuning(BrazierWorld* world, BrazierTuning* tuning) {
    return answer(tuning, [&] { return world_of(world).tuning(); });
}

BrazierResult brazier_world_load(BrazierWorld* world, const char* input, BrazierEffect* effect) {
    return answer(effect, [&] { return world_of(world).load(text_of(input)); });
}

BrazierResult brazier_world_load_source(BrazierWorld* world, const BrazierEffectSource* source, BrazierEffect* effect) {
    return answer(effect, [&] { return world_of(world).load(from_c(required(source, "the source"))); });
}

BrazierResult brazier_world_load_text(BrazierWorld* world, const char* text, const char* path, BrazierEffect* effect) {
    return answer(effect, [&] { return world_of(world).load_text(text_of(text), path != nullptr ? path : "effect"); });
}

BrazierResult brazier_world_reload(BrazierWorld* world, BrazierEffect effect, const char* input) {
    return guard([&] { world_of(world).reload(from_c(effect), text_of(input)); });
}

BrazierResult brazier_world_reload_source(BrazierWorld* world, BrazierEffect effect,
                                          const BrazierEffectSource* source) {
    return guard([&] { world_of(world).reload(from_c(effect), from_c(required(source, "the source"))); });
}

BrazierResult brazier_world_unload(BrazierWorld* world, BrazierEffect effect) {
    return guard([&] { world_of(world).unload(from_c(effect)); });
}

BrazierResult brazier_world_info(BrazierWorld* world, BrazierEffect effect, BrazierEffectInfo* info) {
    return answer(info, [&] { return world_of(world).info(from_c(effect)); });
}

BrazierResult brazier_world_add_mesh(BrazierWorld* world, const BrazierMeshData* data,
                                     const BrazierMeshOptions* options, BrazierMesh* mesh) {
    return answer(mesh, [&] { return world_of(world).add_mesh(from_c(required(data, "the data")), from_c(options)); });
}

BrazierResult brazier_world_remove_mesh(BrazierWorld* world, BrazierMesh mesh) {
    return guard([&] { world_of(world).remove_mesh(from_c(mesh)); });
}

BrazierResult brazier_world_move(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                 const BrazierQuat* rotation, const float* scale) {
    return guard(
        [&] { return world_of(world).move(from_c(play), from_c(position), if_given(rotation), if_given(scale)); });
}

BrazierResult brazier_world_teleport(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                     const BrazierQuat* rotation, const float* scale) {
    return guard(
        [&] { return world_of(world).teleport(from_c(play), from_c(position), if_given(rotation), if_given(scale)); });
}

BrazierResult brazier_world_move_scaled(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                        const BrazierQuat* rotation, BrazierVec3 axis_scale) {
    return guard(
        [&] { return world_of(world).move(from_c(play), from_c(position), if_given(rotation), from_c(axis_scale)); });
}

BrazierResult brazier_world_teleport_scaled(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                            const BrazierQuat* rotation, BrazierVec3 axis_scale) {
    return guard([&] {
        return world_of(world).teleport(from_c(play), from_c(position), if_given(rotation), from_c(axis_scale));
    });
}

BrazierResult brazier_world_set(BrazierWorld* world, BrazierPlay play, const char* parameter, BrazierValue value) {
    return guard([&] { return world_of(world).set(from_c(play), text_of(parameter), from_c(value)); });
}

BrazierResult brazier_world_set_joints(BrazierWorld* world, BrazierPlay play, const float* matrices, size_t count) {
    return guard([&] { return world_of(world).set_joints(from_c(play), span_of(matrices, count)); });
}

BrazierResult brazier_world_pause(BrazierWorld* world, BrazierPlay play, bool paused) {
    return guard([&] { return world_of(world).pause(from_c(play), paused); });
}

BrazierResult brazier_world_hide(BrazierWorld* world, BrazierPlay play, bool hidden) {
    return guard([&] { return world_of(world).hide(from_c(play), hidden); });
}

BrazierResult brazier_world_set_layers(BrazierWorld* world, BrazierPlay play, uint32_t layers) {
    return guard([&] { return world_of(world).set_layers(from_c(play), layers); });
}

BrazierResult brazier_world_set_order(BrazierWorld* world, BrazierPlay play, int32_t order) {
    return guard([&] { return world_of(world).set_order(from_c(play), order); });
}

BrazierResult brazier_world_set_effect(BrazierWorld* world, BrazierPlay play, BrazierEffect effect) {
    return guard([&] { return world_of(world).set_effect(from_c(play), from_c(effect)); });
}

BrazierResult brazier_world_set_speed(BrazierWorld* world, BrazierPlay play, float speed) {
    return guard([&] { return world_of(world).set_speed(from_c(play), speed); });
}

BrazierResult brazier_world_seek(BrazierWorld* world, BrazierPlay play, double time) {
    return guard([&] { return world_of(world).seek(from_c(play), time); });
}

BrazierResult brazier_world_stop(BrazierWorld* world, BrazierPlay play, BrazierStop how) {
    return guard([&] { return world_of(world).stop(from_c(play), from_c(how)); });
}

BrazierResult brazier_world_fade_out(BrazierWorld* world, BrazierPlay play, double seconds) {
    return guard([&] { return world_of(world).fade_out(from_c(play), seconds); });
}

BrazierResult brazier_world_stop_all(BrazierWorld* world, BrazierStop how) {
    return guard([&] { world_of(world).stop_all(from_c(how)); });
}

BrazierResult brazier_world_finished(BrazierWorld* world, BrazierPlay play, bool* finished) {
    return answer(finished, [&] { return world_of(world).finished(from_c(play)); });
}

BrazierResult brazier_world_inspect_play(BrazierWorld* world, BrazierPlay play, BrazierPlayReport* report) {
    return answer(report, [&] { return world_of(world).inspect(from_c(play)); });
}

BrazierResult brazier_world_inspect(BrazierWorld* world, BrazierInspection* inspection) {
    return answer(inspection, [&] { return world_of(world).inspect(); });
}

BrazierResult brazier_world_activity(BrazierWorld* world, BrazierActivity* activity) {
    return answer(activity, [&] { return world_of(world).activity(); });
}

BrazierResult brazier_world_play_depths(BrazierWorld* world, const BrazierCamera* camera, BrazierPlayDepths* depths) {
    return answer(depths, [&] { return world_of(world).play_depths(from_c(required(camera, "the camera"))); });
}

BrazierResult brazier_world_set_budget(BrazierWorld* world, const char* group, uint32_t particles) {
    return guard([&] { world_of(world).set_budget(text_of(group), particles); });
}

BrazierResult brazier_world_set_focus(BrazierWorld* world, const BrazierVec3* position) {
    return guard([&] { world_of(world).set_focus(if_given(position)); });
}

BrazierResult brazier_world_set_frame_budget(BrazierWorld* world, const BrazierFrameBudget* budget) {
    return guard([&] { world_of(world).set_frame_budget(from_c(budget)); });
}

BrazierResult brazier_world_note_frame_time(BrazierWorld* world, double seconds) {
    return guard([&] { world_of(world).note_frame_time(seconds); });
}

BrazierResult brazier_world_set_wind(BrazierWorld* world, BrazierVec3 velocity) {
    return guard([&] { world_of(world).set_wind(from_c(velocity)); });
}

BrazierResult brazier_world_set_time_scale(BrazierWorld* world, float scale) {
    return guard([&] { world_of(world).set_time_scale(scale); });
}

BrazierResult brazier_world_update(BrazierWorld* world, double seconds) {
    return guard([&] { world_of(world).update(seconds); });
}

BrazierResult brazier_world_time(BrazierWorld* world, double* seconds) {
    return answer(seconds, [&] { return world_of(world).time(); });
}

BrazierResult brazier_world_draw(BrazierWorld* world, WGPUCommandEncoder encoder, const BrazierView* view) {
    return guard([&] { world_of(world).draw(encoder, from_c(required(view, "the view"))); });
}

BrazierResult brazier_world_events(BrazierWorld* world, BrazierParticleEvents* events) {
    return answer(events, [&] { return world_of(world).events(); });
}

BrazierResult brazier_world_cues(BrazierWorld* world, BrazierCues* cues) {
    return answer(cues, [&] { return world_of(world).cues(); });
}

BrazierResult brazier_world_statistics(BrazierWorld* world, BrazierStatistics* statistics) {
    return answer(statistics, [&] { return world_of(world).statistics(); });
}

BrazierResult brazier_world_device_lost(BrazierWorld* world, bool* lost) {
    return answer(lost, [&] { return world_of(world).device_lost(); });
}

BrazierResult brazier_world_replace_device(BrazierWorld* world, WGPUDevice device, const char* adapter) {
    return guard([&] { world_of(world).replace_device(device, text_of(adapter)); });
}

BrazierResult brazier_world_read_particles(BrazierWorld* world, BrazierParticles* particles) {
    return answer(particles, [&] { return world_of(world).read_particles(); });
}

BrazierResult brazier_world_read_play_particles(BrazierWorld* world, BrazierPlay play, BrazierParticles* particles) {
    return answer(particles, [&] { return world_of(world).read_particles(from_c(play)); });
}

BrazierResult brazier_world_count_particles(BrazierWorld* world, BrazierPlay play, BrazierParticleCounts* counts) {
    return answer(counts, [&] { return world_of(world).count_particles(from_c(play)); });
}

#if BRAZIER_WEBGPU
BrazierResult brazier_stage_adapter(BrazierStage* stage, BrazierAdapterInfo* adapter) {
    return answer(adapter, [&] { return stage_of(stage).adapter(); });
}

BrazierResult brazier_stage_resize(BrazierStage* stage, uint32_t width, uint32_t height) {
    return guard([&] { stage_of(stage).resize(width, height); });
}

BrazierResult brazier_stage_draw(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                 const BrazierDrawOptions* options) {
    return guard([&] { stage_of(stage).draw(from_c(viewpoint), from_c(options)); });
}

BrazierResult brazier_stage_draw_inset(BrazierStage* stage, const BrazierViewpoint* viewpoint,
                                       const BrazierViewport* viewport, const BrazierDrawOptions* options) {
    return guard([&] {
        stage_of(stage).draw_inset(from_c(viewpoint), from_c(required(viewport, "the viewport")), from_c(options));
    });
}

BrazierResult brazier_stage_present(BrazierStage* stage, const BrazierFinish* finish) {
    return guard([&] { stage_of(stage).present(from_c(finish)); });
}
#endif
