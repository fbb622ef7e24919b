// Which C type is which C++ type's twin.
#pragma once

#include "c/twins.h"

namespace brazier::c {

BRAZIER_PLAIN_TWINS(BrazierVec2, Vec2);
BRAZIER_PLAIN_TWINS(BrazierVec3, Vec3);
BRAZIER_PLAIN_TWINS(BrazierQuat, Quat);
BRAZIER_PLAIN_TWINS(BrazierColor, Color);
BRAZIER_PLAIN_TWINS(BrazierEffect, Effect);
BRAZIER_PLAIN_TWINS(BrazierPlay, Play);
BRAZIER_PLAIN_TWINS(BrazierMesh, Mesh);
BRAZIER_PLAIN_TWINS(BrazierMaterial, Material);
BRAZIER_PLAIN_TWINS(BrazierInstance, Instance);
BRAZIER_PLAIN_TWINS(BrazierLight, Light);
BRAZIER_PLAIN_TWINS(BrazierTween, Tween);

BRAZIER_STRUCT_TWINS(BrazierBox, Box, min, max);
BRAZIER_STRUCT_TWINS(BrazierTransform, Transform, position, rotation, scale);

BRAZIER_ENUM_TWINS(BrazierColorFormat, BRAZIER_COLOR_FORMAT_RGB10A2UNORM, ColorFormat::Rgb10A2Unorm);
BRAZIER_ENUM_TWINS(BrazierDepthFormat, BRAZIER_DEPTH_FORMAT_DEPTH32FLOAT, DepthFormat::Depth32Float);
BRAZIER_STRUCT_TWINS(BrazierTargetFormat, TargetFormat, color, depth, samples, reversed_depth, depth_bindable,
                     color_bindable);
BRAZIER_ENUM_TWINS(BrazierColorSpace, BRAZIER_COLOR_SPACE_DISPLAY, ColorSpace::Display);
BRAZIER_ENUM_TWINS(BrazierRaster, BRAZIER_RASTER_COMPUTE, Raster::Compute);
BRAZIER_STRUCT_TWINS(BrazierCamera, Camera, view, projection);
BRAZIER_STRUCT_TWINS(BrazierViewpoint, Viewpoint, position, target, fov, near_plane, far_plane, ortho_height);
BRAZIER_STRUCT_TWINS(BrazierViewport, Viewport, x, y, width, height);
BRAZIER_STRUCT_TWINS(BrazierDrawOptions, DrawOptions, color_space, raster, cull, scenery, effects, collides, cover_glow,
                     layers, coarseness, shadows, lights, show_bounds);
BRAZIER_STRUCT_TWINS(BrazierView, View, camera, viewport, color, resolve, depth, depth_sampled, options);

BRAZIER_STRUCT_TWINS(BrazierSceneryOptions, SceneryOptions, capacity, lights_per_cluster, shadow_size);
BRAZIER_STRUCT_TWINS(BrazierShaderText, ShaderText, name, text);
BRAZIER_STRUCT_TWINS(BrazierStatistics, Statistics, plays, instances, lights, dropped, events_dropped, gpu_bytes,
                     draw_calls, dispatches, upload_bytes, pipelines_created, gpu_resources_created, particles,
                     particle_lights, instances_drawn, full_clusters, gpu_ms);

BRAZIER_ENUM_TWINS(BrazierTier, BRAZIER_TIER_SIMULATED, Tier::Simulated);
BRAZIER_STRUCT_TWINS(BrazierEmitterInfo, EmitterInfo, name, group, tier, tier_reason, peak_particles, bounds,
                     first_birth, last_birth, end);
BRAZIER_STRUCT_TWINS(BrazierParameterInfo, ParameterInfo, name, initial, min, max);
BRAZIER_STRUCT_TWINS(BrazierEffectInfo, EffectInfo, name, description, duration, display_space, emitters, parameters,
                     files, warnings);
BRAZIER_STRUCT_TWINS(BrazierParameter, Parameter, name, value);
BRAZIER_STRUCT_TWINS(BrazierPlayOptions, PlayOptions, position, rotation, scale, seed, time, speed, surface, keep,
                     places, priority, event, suppress);
BRAZIER_ENUM_TWINS(BrazierStop, BRAZIER_STOP_GENTLY, Stop::Gently);
BRAZIER_STRUCT_TWINS(BrazierPlayReport, PlayReport, play, effect, transform, time, paused, particles, dropped);
BRAZIER_STRUCT_TWINS(BrazierBudgetReport, BudgetReport, group, limit, used, free, dropped);
BRAZIER_STRUCT_TWINS(BrazierPassReport, PassReport, name, gpu_ms);
BRAZIER_STRUCT_TWINS(BrazierInspection, Inspection, plays, budgets, passes);
BRAZIER_ENUM_TWINS(BrazierParticleEventKind, BRAZIER_PARTICLE_EVENT_KIND_COLLISION, ParticleEvent::Kind::Collision);
BRAZIER_STRUCT_TWINS(BrazierParticleEvent, ParticleEvent, kind, play, emitter, id, time, position, velocity, normal);

BRAZIER_STRUCT_TWINS(BrazierMeshData, MeshData, positions, indices, normals, uvs, colors);
BRAZIER_STRUCT_TWINS(BrazierDetailLevel, DetailLevel, mesh, below_pixels);
BRAZIER_STRUCT_TWINS(BrazierMeshOptions, MeshOptions, levels, simplify);
BRAZIER_STRUCT_TWINS(BrazierModelOptions, ModelOptions, simplify);
BRAZIER_STRUCT_TWINS(BrazierUvRect, UvRect, min, max);

BRAZIER_STRUCT_TWINS(BrazierImage, Image, width, height, rgba);
BRAZIER_STRUCT_TWINS(BrazierWave, Wave, amplitude, speed, phase);
BRAZIER_STRUCT_TWINS(BrazierFlicker, Flicker, base, waves, noise);
BRAZIER_ENUM_TWINS(BrazierWrap, BRAZIER_WRAP_CLAMP, Wrap::Clamp);
BRAZIER_STRUCT_TWINS(BrazierTexture, Texture, image, wrap_u, wrap_v, smooth);
BRAZIER_STRUCT_TWINS(BrazierStone, Stone, width, height, bond, darkest, lightest, mortar, joint, bevel, bevel_shade,
                     grain, by_uv);
BRAZIER_STRUCT_TWINS(BrazierMaterialData, MaterialData, color, roughness, metalness, stone, emissive, emissive_strength,
                     flicker, emissive_facing, emissive_from, emissive_to, color_map, emissive_map, metal_roughness_map,
                     normal_map, uv_scale, uv_offset, transparent, cutoff, two_sided, unlit, casts_shadow);
BRAZIER_STRUCT_TWINS(BrazierLightData, LightData, position, color, intensity, range, size, flicker);
BRAZIER_STRUCT_TWINS(BrazierSun, Sun, direction, color, intensity, shadows, shadow_distance);
BRAZIER_STRUCT_TWINS(BrazierSky, Sky, color, ground, intensity, backdrop);
BRAZIER_STRUCT_TWINS(BrazierFog, Fog, color, density, height, thickness, glow);
BRAZIER_STRUCT_TWINS(BrazierEnvironment, Environment, sun, sky, fog);

BRAZIER_STRUCT_TWINS(BrazierInstanceData, InstanceData, mesh, material, position, rotation, scale, tint, layers,
                     user_id, visible);
BRAZIER_STRUCT_TWINS(BrazierInstanceChange, InstanceChange, mesh, material, position, rotation, scale, tint, layers,
                     user_id, visible);
BRAZIER_STRUCT_TWINS(BrazierTweenData, TweenData, position, rotation, scale, tint, relative, duration, delay, easing,
                     pulse);
BRAZIER_STRUCT_TWINS(BrazierTweenEnd, TweenEnd, tween, instance, user_id);
BRAZIER_STRUCT_TWINS(BrazierRay, Ray, origin, direction);
BRAZIER_STRUCT_TWINS(BrazierPickOptions, PickOptions, layers, max_distance);
BRAZIER_STRUCT_TWINS(BrazierHit, Hit, instance, user_id, point, normal, distance);

BRAZIER_STRUCT_TWINS(BrazierTones, Tones, core, mid, outer);
BRAZIER_STRUCT_TWINS(BrazierPlacement, Placement, preset, resource, position, color, tones, scale, offset, surface);
BRAZIER_ENUM_TWINS(BrazierRegistryEventKind, BRAZIER_REGISTRY_EVENT_KIND_DESPAWN, RegistryEvent::Kind::Despawn);
BRAZIER_STRUCT_TWINS(BrazierRegistryEvent, RegistryEvent, kind, id, placement);
BRAZIER_ENUM_TWINS(BrazierOutcome, BRAZIER_OUTCOME_UNKNOWN_ID, Registry::Outcome::UnknownId);
BRAZIER_STRUCT_TWINS(BrazierRegistryEntry, Registry::Entry, id, preset, report);

BRAZIER_STRUCT_TWINS(BrazierTileFloorOptions, TileFloorOptions, columns, rows, size, gap, thickness, center, mesh,
                     material, variation, layers, first_id, warning_tint, drop_seconds, sink, dust, dust_scale);
BRAZIER_ENUM_TWINS(BrazierTileState, BRAZIER_TILE_STATE_GONE, TileState::Gone);
BRAZIER_STRUCT_TWINS(BrazierQuake, Quake, inner, seed, warning_seconds, delay);

BRAZIER_ENUM_TWINS(BrazierInputKind, BRAZIER_INPUT_KIND_MODEL_FILE, InputKind::ModelFile);
BRAZIER_STRUCT_TWINS(BrazierSceneCamera, SceneCamera, name, viewpoint, layers);
BRAZIER_STRUCT_TWINS(BrazierSceneInfo, SceneInfo, name, description, meshes, instances, lights, plays, cameras,
                     exposure, bloom, background, files, warnings);

BRAZIER_ENUM_TWINS(BrazierWindowSystem, BRAZIER_WINDOW_SYSTEM_METAL, NativeWindow::System::Metal);
BRAZIER_STRUCT_TWINS(BrazierNativeWindow, NativeWindow, system, display, window);
BRAZIER_STRUCT_TWINS(BrazierFinish, Finish, background, exposure, bloom);
BRAZIER_STRUCT_TWINS(BrazierAdapterInfo, AdapterInfo, name, software);

}  // namespace brazier::c
