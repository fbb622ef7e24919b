// The C++ type that each C type stands for.
//
// Generated from the C++ headers by `./run api`. Do not edit.
#pragma once

#include "c/convert.h"

namespace brazier::c {

template <>
struct Twin<BrazierClipInfo> : StructTwin<ClipInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.duration, to.duration);
    }
};

template <>
struct Twin<BrazierClipOptions> : StructTwin<ClipOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.time, to.time);
        copy(from.speed, to.speed);
        copy(from.loop, to.loop);
        copy(from.fade, to.fade);
        copy(from.stagger, to.stagger);
        copy(from.age, to.age);
    }
};

template <>
struct Twin<BrazierClipState> : StructTwin<ClipState> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.time, to.time);
        copy(from.speed, to.speed);
        copy(from.loop, to.loop);
        copy(from.ended, to.ended);
    }
};

template <>
struct Twin<BrazierClipEnd> : StructTwin<ClipEnd> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.instance, to.instance);
        copy(from.user_id, to.user_id);
        copy(from.name, to.name);
    }
};

template <>
struct Twin<BrazierJointPose> : StructTwin<JointPose> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.matrix, to.matrix);
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
    }
};

template <>
struct Twin<BrazierJointOffset> : StructTwin<JointOffset> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.joint, to.joint);
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
    }
};

template <>
struct Twin<BrazierBackend> : EnumTwin<Backend, BRAZIER_BACKEND_CPU> {
    static constexpr std::string_view kName = "BrazierBackend";
};

template <>
struct Twin<BrazierMotionInput> : StructTwin<MotionInput> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.velocity, to.velocity);
        copy(from.age, to.age);
        copy(from.life, to.life);
        copy(from.random, to.random);
    }
};

template <>
struct Twin<BrazierSurfaceHit> : StructTwin<SurfaceHit> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.point, to.point);
        copy(from.normal, to.normal);
    }
};

template <>
struct Twin<BrazierListView> : StructTwin<ListView> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.camera, to.camera);
        copy(from.viewport, to.viewport);
        copy(from.options, to.options);
        copy(from.splits, to.splits);
        copy(from.since, to.since);
        copy(from.signed_depth, to.signed_depth);
        copy(from.rows_from_bottom, to.rows_from_bottom);
        copy(from.has_depth, to.has_depth);
    }
};

template <>
struct Twin<BrazierDrawRecord> : SameBitsTwin<DrawRecord> {};

template <>
struct Twin<BrazierListBlend> : EnumTwin<ListBlend, BRAZIER_LIST_BLEND_MULTIPLY> {
    static constexpr std::string_view kName = "BrazierListBlend";
};

template <>
struct Twin<BrazierDrawCommand> : StructTwin<DrawCommand> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.first, to.first);
        copy(from.count, to.count);
        copy(from.vertices, to.vertices);
        copy(from.mesh, to.mesh);
        copy(from.blend, to.blend);
        copy(from.writes_depth, to.writes_depth);
        copy(from.reads_depth, to.reads_depth);
        copy(from.reads_color, to.reads_color);
        copy(from.depth, to.depth);
    }
};

template <>
struct Twin<BrazierListLight> : StructTwin<ListLight> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.range, to.range);
        copy(from.color, to.color);
        copy(from.size, to.size);
    }
};

template <>
struct Twin<BrazierListSpotLight> : StructTwin<ListSpotLight> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.light, to.light);
        copy(from.direction, to.direction);
        copy(from.angle_scale, to.angle_scale);
        copy(from.angle_offset, to.angle_offset);
    }
};

template <>
struct Twin<BrazierTexturePatch> : StructTwin<TexturePatch> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.x, to.x);
        copy(from.y, to.y);
        copy(from.width, to.width);
        copy(from.height, to.height);
        copy(from.layer, to.layer);
        copy(from.level, to.level);
        copy(from.bytes, to.bytes);
    }
};

template <>
struct Twin<BrazierTextureChanges> : StructTwin<TextureChanges> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.is_new, to.is_new);
        copy(from.width, to.width);
        copy(from.height, to.height);
        copy(from.layers, to.layers);
        copy(from.levels, to.levels);
        copy(from.patches, to.patches);
    }
};

template <>
struct Twin<BrazierDrawList> : StructTwin<DrawList> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.records, to.records);
        copy(from.commands, to.commands);
        copy(from.lights, to.lights);
        copy(from.spot_lights, to.spot_lights);
        copy(from.instances, to.instances);
        copy(from.batches, to.batches);
        copy(from.atlas, to.atlas);
        copy(from.looks, to.looks);
        copy(from.uniforms, to.uniforms);
        copy(from.revision, to.revision);
        copy(from.has_octagons, to.has_octagons);
    }
};

template <>
struct Twin<BrazierShaderLanguage> : EnumTwin<ShaderLanguage, BRAZIER_SHADER_LANGUAGE_GLSL_ES300> {
    static constexpr std::string_view kName = "BrazierShaderLanguage";
};

template <>
struct Twin<BrazierListShader> : StructTwin<ListShader> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.vertex, to.vertex);
        copy(from.fragment, to.fragment);
    }
};

template <>
struct Twin<BrazierTier> : EnumTwin<Tier, BRAZIER_TIER_SIMULATED> {
    static constexpr std::string_view kName = "BrazierTier";
};

template <>
struct Twin<BrazierEmitterInfo> : StructTwin<EmitterInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.group, to.group);
        copy(from.tier, to.tier);
        copy(from.tier_reason, to.tier_reason);
        copy(from.peak_particles, to.peak_particles);
        copy(from.bounds, to.bounds);
        copy(from.first_birth, to.first_birth);
        copy(from.last_birth, to.last_birth);
        copy(from.end, to.end);
    }
};

template <>
struct Twin<BrazierParameterInfo> : StructTwin<ParameterInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.initial, to.initial);
        copy(from.min, to.min);
        copy(from.max, to.max);
        copy(from.clamps_min, to.clamps_min);
        copy(from.clamps_max, to.clamps_max);
    }
};

template <>
struct Twin<BrazierEffectInfo> : StructTwin<EffectInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.description, to.description);
        copy(from.duration, to.duration);
        copy(from.display_space, to.display_space);
        copy(from.emitters, to.emitters);
        copy(from.parameters, to.parameters);
        copy(from.files, to.files);
        copy(from.warnings, to.warnings);
    }
};

template <>
struct Twin<BrazierNamedImage> : StructTwin<NamedImage> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.bytes, to.bytes);
        copy(from.width, to.width);
        copy(from.height, to.height);
    }
};

template <>
struct Twin<BrazierEffectSource> : StructTwin<EffectSource> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.path, to.path);
        copy(from.text, to.text);
        copy(from.images, to.images);
    }
};

template <>
struct Twin<BrazierGlOptions> : StructTwin<GlOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color_space, to.color_space);
        copy(from.soft, to.soft);
        copy(from.distortion, to.distortion);
        copy(from.transparent, to.transparent);
    }
};

template <>
struct Twin<BrazierGlView> : StructTwin<GlView> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.camera, to.camera);
        copy(from.splits, to.splits);
        copy(from.options, to.options);
    }
};

template <>
struct Twin<BrazierEffect> : SameBitsTwin<Effect> {};

template <>
struct Twin<BrazierPlay> : SameBitsTwin<Play> {};

template <>
struct Twin<BrazierMesh> : SameBitsTwin<Mesh> {};

template <>
struct Twin<BrazierMaterial> : SameBitsTwin<Material> {};

template <>
struct Twin<BrazierInstance> : SameBitsTwin<Instance> {};

template <>
struct Twin<BrazierLight> : SameBitsTwin<Light> {};

template <>
struct Twin<BrazierTween> : SameBitsTwin<Tween> {};

template <>
struct Twin<BrazierImage> : StructTwin<Image> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.width, to.width);
        copy(from.height, to.height);
        copy(from.rgba, to.rgba);
    }
};

template <>
struct Twin<BrazierLightData> : StructTwin<LightData> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.color, to.color);
        copy(from.intensity, to.intensity);
        copy(from.range, to.range);
        copy(from.size, to.size);
        copy(from.flicker, to.flicker);
        copy(from.angle, to.angle);
        copy(from.penumbra, to.penumbra);
        copy(from.direction, to.direction);
    }
};

template <>
struct Twin<BrazierSun> : StructTwin<Sun> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.direction, to.direction);
        copy(from.color, to.color);
        copy(from.intensity, to.intensity);
        copy(from.shadows, to.shadows);
        copy(from.shadow_distance, to.shadow_distance);
    }
};

template <>
struct Twin<BrazierSky> : StructTwin<Sky> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.ground, to.ground);
        copy(from.intensity, to.intensity);
        copy(from.backdrop, to.backdrop);
    }
};

template <>
struct Twin<BrazierFog> : StructTwin<Fog> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.density, to.density);
        copy(from.height, to.height);
        copy(from.thickness, to.thickness);
        copy(from.glow, to.glow);
    }
};

template <>
struct Twin<BrazierEnvironment> : StructTwin<Environment> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.sun, to.sun);
        copy(from.sky, to.sky);
        copy(from.fog, to.fog);
    }
};

template <>
struct Twin<BrazierWave> : SameBitsTwin<Wave> {};

template <>
struct Twin<BrazierFlicker> : StructTwin<Flicker> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.base, to.base);
        copy(from.waves, to.waves);
        copy(from.noise, to.noise);
    }
};

template <>
struct Twin<BrazierWrap> : EnumTwin<Wrap, BRAZIER_WRAP_CLAMP> {
    static constexpr std::string_view kName = "BrazierWrap";
};

template <>
struct Twin<BrazierTexture> : StructTwin<Texture> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.image, to.image);
        copy(from.wrap_u, to.wrap_u);
        copy(from.wrap_v, to.wrap_v);
        copy(from.smooth, to.smooth);
        copy(from.second_uvs, to.second_uvs);
    }
};

template <>
struct Twin<BrazierStone> : StructTwin<Stone> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.width, to.width);
        copy(from.height, to.height);
        copy(from.bond, to.bond);
        copy(from.darkest, to.darkest);
        copy(from.lightest, to.lightest);
        copy(from.mortar, to.mortar);
        copy(from.joint, to.joint);
        copy(from.bevel, to.bevel);
        copy(from.bevel_shade, to.bevel_shade);
        copy(from.grain, to.grain);
        copy(from.by_uv, to.by_uv);
    }
};

template <>
struct Twin<BrazierMaterialData> : StructTwin<MaterialData> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.roughness, to.roughness);
        copy(from.metalness, to.metalness);
        copy(from.stone, to.stone);
        copy(from.emissive, to.emissive);
        copy(from.emissive_strength, to.emissive_strength);
        copy(from.flicker, to.flicker);
        copy(from.emissive_facing, to.emissive_facing);
        copy(from.emissive_from, to.emissive_from);
        copy(from.emissive_to, to.emissive_to);
        copy(from.color_map, to.color_map);
        copy(from.emissive_map, to.emissive_map);
        copy(from.metal_roughness_map, to.metal_roughness_map);
        copy(from.normal_map, to.normal_map);
        copy(from.uv_scale, to.uv_scale);
        copy(from.uv_offset, to.uv_offset);
        copy(from.transparent, to.transparent);
        copy(from.cutoff, to.cutoff);
        copy(from.two_sided, to.two_sided);
        copy(from.unlit, to.unlit);
        copy(from.casts_shadow, to.casts_shadow);
        copy(from.occlusion_map, to.occlusion_map);
        copy(from.occlusion_strength, to.occlusion_strength);
    }
};

template <>
struct Twin<BrazierVec2> : SameBitsTwin<Vec2> {};

template <>
struct Twin<BrazierVec3> : SameBitsTwin<Vec3> {};

template <>
struct Twin<BrazierQuat> : SameBitsTwin<Quat> {};

template <>
struct Twin<BrazierBox> : StructTwin<Box> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.min, to.min);
        copy(from.max, to.max);
    }
};

template <>
struct Twin<BrazierRay> : StructTwin<Ray> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.origin, to.origin);
        copy(from.direction, to.direction);
    }
};

template <>
struct Twin<BrazierColor> : SameBitsTwin<Color> {};

template <>
struct Twin<BrazierTransform> : StructTwin<Transform> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
        copy(from.axis_scale, to.axis_scale);
    }
};

template <>
struct Twin<BrazierMeshData> : StructTwin<MeshData> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.positions, to.positions);
        copy(from.indices, to.indices);
        copy(from.normals, to.normals);
        copy(from.uvs, to.uvs);
        copy(from.colors, to.colors);
    }
};

template <>
struct Twin<BrazierDetailLevel> : StructTwin<DetailLevel> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.mesh, to.mesh);
        copy(from.below_pixels, to.below_pixels);
    }
};

template <>
struct Twin<BrazierMeshOptions> : StructTwin<MeshOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.levels, to.levels);
        copy(from.simplify, to.simplify);
        copy(from.joints, to.joints);
        copy(from.weights, to.weights);
    }
};

template <>
struct Twin<BrazierUvRect> : StructTwin<UvRect> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.min, to.min);
        copy(from.max, to.max);
    }
};

template <>
struct Twin<BrazierModelOptions> : StructTwin<ModelOptions> {
    static void each_field(auto& from, auto& to, auto copy) { copy(from.simplify, to.simplify); }
};

template <>
struct Twin<BrazierTones> : StructTwin<Tones> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.core, to.core);
        copy(from.mid, to.mid);
        copy(from.outer, to.outer);
    }
};

template <>
struct Twin<BrazierPlacement> : StructTwin<Placement> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.preset, to.preset);
        copy(from.resource, to.resource);
        copy(from.position, to.position);
        copy(from.color, to.color);
        copy(from.tones, to.tones);
        copy(from.scale, to.scale);
        copy(from.offset, to.offset);
        copy(from.surface, to.surface);
        copy(from.axis_scale, to.axis_scale);
    }
};

template <>
struct Twin<BrazierRegistryEventKind> : EnumTwin<RegistryEvent::Kind, BRAZIER_REGISTRY_EVENT_KIND_DESPAWN> {
    static constexpr std::string_view kName = "BrazierRegistryEventKind";
};

template <>
struct Twin<BrazierRegistryEvent> : StructTwin<RegistryEvent> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.kind, to.kind);
        copy(from.id, to.id);
        copy(from.placement, to.placement);
    }
};

template <>
struct Twin<BrazierOutcome> : EnumTwin<Registry::Outcome, BRAZIER_OUTCOME_UNKNOWN_ID> {
    static constexpr std::string_view kName = "BrazierOutcome";
};

template <>
struct Twin<BrazierRegistryEntry> : StructTwin<Registry::Entry> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.id, to.id);
        copy(from.preset, to.preset);
        copy(from.report, to.report);
    }
};

template <>
struct Twin<BrazierInputKind> : EnumTwin<InputKind, BRAZIER_INPUT_KIND_MODEL_FILE> {
    static constexpr std::string_view kName = "BrazierInputKind";
};

template <>
struct Twin<BrazierSceneCamera> : StructTwin<SceneCamera> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.viewpoint, to.viewpoint);
        copy(from.layers, to.layers);
    }
};

template <>
struct Twin<BrazierSceneInfo> : StructTwin<SceneInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.description, to.description);
        copy(from.meshes, to.meshes);
        copy(from.instances, to.instances);
        copy(from.lights, to.lights);
        copy(from.plays, to.plays);
        copy(from.cameras, to.cameras);
        copy(from.exposure, to.exposure);
        copy(from.bloom, to.bloom);
        copy(from.background, to.background);
        copy(from.files, to.files);
        copy(from.warnings, to.warnings);
        copy(from.clips, to.clips);
    }
};

template <>
struct Twin<BrazierSceneOptions> : StructTwin<SceneOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.model_loader, to.model_loader);
        copy(from.position, to.position);
        copy(from.seed, to.seed);
        copy(from.skip_actions, to.skip_actions);
        copy(from.clip, to.clip);
    }
};

template <>
struct Twin<BrazierListInstance> : SameBitsTwin<ListInstance> {};

template <>
struct Twin<BrazierListSurface> : StructTwin<ListSurface> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.emissive, to.emissive);
        copy(from.roughness, to.roughness);
        copy(from.metalness, to.metalness);
        copy(from.cutoff, to.cutoff);
        copy(from.two_sided, to.two_sided);
        copy(from.unlit, to.unlit);
        copy(from.casts_shadow, to.casts_shadow);
    }
};

template <>
struct Twin<BrazierListBatch> : StructTwin<ListBatch> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.first, to.first);
        copy(from.count, to.count);
        copy(from.mesh, to.mesh);
        copy(from.level, to.level);
        copy(from.part, to.part);
        copy(from.material, to.material);
        copy(from.surface, to.surface);
        copy(from.mirrored, to.mirrored);
        copy(from.transparent, to.transparent);
        copy(from.depth, to.depth);
    }
};

template <>
struct Twin<BrazierSceneryOptions> : StructTwin<SceneryOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.capacity, to.capacity);
        copy(from.lights_per_cluster, to.lights_per_cluster);
        copy(from.shadow_size, to.shadow_size);
    }
};

template <>
struct Twin<BrazierInstanceData> : StructTwin<InstanceData> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.mesh, to.mesh);
        copy(from.material, to.material);
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
        copy(from.tint, to.tint);
        copy(from.layers, to.layers);
        copy(from.user_id, to.user_id);
        copy(from.visible, to.visible);
    }
};

template <>
struct Twin<BrazierInstanceChange> : StructTwin<InstanceChange> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.mesh, to.mesh);
        copy(from.material, to.material);
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
        copy(from.tint, to.tint);
        copy(from.layers, to.layers);
        copy(from.user_id, to.user_id);
        copy(from.visible, to.visible);
    }
};

template <>
struct Twin<BrazierTweenData> : StructTwin<TweenData> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
        copy(from.tint, to.tint);
        copy(from.relative, to.relative);
        copy(from.duration, to.duration);
        copy(from.delay, to.delay);
        copy(from.easing, to.easing);
        copy(from.pulse, to.pulse);
    }
};

template <>
struct Twin<BrazierTweenEnd> : StructTwin<TweenEnd> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.tween, to.tween);
        copy(from.instance, to.instance);
        copy(from.user_id, to.user_id);
    }
};

template <>
struct Twin<BrazierPickOptions> : StructTwin<PickOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.layers, to.layers);
        copy(from.max_distance, to.max_distance);
    }
};

template <>
struct Twin<BrazierHit> : StructTwin<Hit> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.instance, to.instance);
        copy(from.user_id, to.user_id);
        copy(from.point, to.point);
        copy(from.normal, to.normal);
        copy(from.distance, to.distance);
    }
};

template <>
struct Twin<BrazierWindowSystem> : EnumTwin<NativeWindow::System, BRAZIER_WINDOW_SYSTEM_METAL> {
    static constexpr std::string_view kName = "BrazierWindowSystem";
};

template <>
struct Twin<BrazierNativeWindow> : StructTwin<NativeWindow> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.system, to.system);
        copy(from.display, to.display);
        copy(from.window, to.window);
    }
};

template <>
struct Twin<BrazierStageOptions> : StructTwin<StageOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.width, to.width);
        copy(from.height, to.height);
        copy(from.window, to.window);
        copy(from.depth, to.depth);
        copy(from.samples, to.samples);
        copy(from.portable, to.portable);
        copy(from.world, to.world);
    }
};

template <>
struct Twin<BrazierFinish> : StructTwin<Finish> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.background, to.background);
        copy(from.exposure, to.exposure);
        copy(from.bloom, to.bloom);
    }
};

template <>
struct Twin<BrazierAdapterInfo> : StructTwin<AdapterInfo> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.software, to.software);
    }
};

template <>
struct Twin<BrazierTileFloorOptions> : StructTwin<TileFloorOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.columns, to.columns);
        copy(from.rows, to.rows);
        copy(from.size, to.size);
        copy(from.gap, to.gap);
        copy(from.thickness, to.thickness);
        copy(from.center, to.center);
        copy(from.mesh, to.mesh);
        copy(from.material, to.material);
        copy(from.variation, to.variation);
        copy(from.layers, to.layers);
        copy(from.first_id, to.first_id);
        copy(from.warning_tint, to.warning_tint);
        copy(from.drop_seconds, to.drop_seconds);
        copy(from.sink, to.sink);
        copy(from.dust, to.dust);
        copy(from.dust_scale, to.dust_scale);
    }
};

template <>
struct Twin<BrazierTileState> : EnumTwin<TileState, BRAZIER_TILE_STATE_GONE> {
    static constexpr std::string_view kName = "BrazierTileState";
};

template <>
struct Twin<BrazierQuake> : StructTwin<Quake> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.inner, to.inner);
        copy(from.seed, to.seed);
        copy(from.warning_seconds, to.warning_seconds);
        copy(from.delay, to.delay);
    }
};

template <>
struct Twin<BrazierColorFormat> : EnumTwin<ColorFormat, BRAZIER_COLOR_FORMAT_RGB10A2UNORM> {
    static constexpr std::string_view kName = "BrazierColorFormat";
};

template <>
struct Twin<BrazierDepthFormat> : EnumTwin<DepthFormat, BRAZIER_DEPTH_FORMAT_DEPTH32FLOAT> {
    static constexpr std::string_view kName = "BrazierDepthFormat";
};

template <>
struct Twin<BrazierTargetFormat> : StructTwin<TargetFormat> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.depth, to.depth);
        copy(from.samples, to.samples);
        copy(from.reversed_depth, to.reversed_depth);
        copy(from.depth_bindable, to.depth_bindable);
        copy(from.color_bindable, to.color_bindable);
    }
};

template <>
struct Twin<BrazierColorSpace> : EnumTwin<ColorSpace, BRAZIER_COLOR_SPACE_DISPLAY> {
    static constexpr std::string_view kName = "BrazierColorSpace";
};

template <>
struct Twin<BrazierRaster> : EnumTwin<Raster, BRAZIER_RASTER_COMPUTE> {
    static constexpr std::string_view kName = "BrazierRaster";
};

template <>
struct Twin<BrazierOcclusion> : EnumTwin<Occlusion, BRAZIER_OCCLUSION_OFF> {
    static constexpr std::string_view kName = "BrazierOcclusion";
};

template <>
struct Twin<BrazierCamera> : StructTwin<Camera> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.view, to.view);
        copy(from.projection, to.projection);
    }
};

template <>
struct Twin<BrazierViewpoint> : StructTwin<Viewpoint> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.target, to.target);
        copy(from.fov, to.fov);
        copy(from.near_plane, to.near_plane);
        copy(from.far_plane, to.far_plane);
        copy(from.ortho_height, to.ortho_height);
    }
};

template <>
struct Twin<BrazierViewport> : StructTwin<Viewport> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.x, to.x);
        copy(from.y, to.y);
        copy(from.width, to.width);
        copy(from.height, to.height);
    }
};

template <>
struct Twin<BrazierDepthFog> : StructTwin<DepthFog> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color, to.color);
        copy(from.start, to.start);
        copy(from.end, to.end);
        copy(from.density, to.density);
    }
};

template <>
struct Twin<BrazierDrawOptions> : StructTwin<DrawOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.color_space, to.color_space);
        copy(from.raster, to.raster);
        copy(from.cull, to.cull);
        copy(from.scenery, to.scenery);
        copy(from.effects, to.effects);
        copy(from.collides, to.collides);
        copy(from.cover_glow, to.cover_glow);
        copy(from.layers, to.layers);
        copy(from.coarseness, to.coarseness);
        copy(from.shadows, to.shadows);
        copy(from.lights, to.lights);
        copy(from.show_bounds, to.show_bounds);
        copy(from.play_layers, to.play_layers);
        copy(from.plays_from, to.plays_from);
        copy(from.plays_to, to.plays_to);
        copy(from.fog, to.fog);
        copy(from.half_resolution, to.half_resolution);
        copy(from.flat_decals, to.flat_decals);
        copy(from.occlusion, to.occlusion);
    }
};

template <>
struct Twin<BrazierView> : StructTwin<View> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.camera, to.camera);
        copy(from.viewport, to.viewport);
        copy(from.color, to.color);
        copy(from.resolve, to.resolve);
        copy(from.depth, to.depth);
        copy(from.depth_sampled, to.depth_sampled);
        copy(from.options, to.options);
        copy(from.clear, to.clear);
    }
};

template <>
struct Twin<BrazierParameter> : StructTwin<Parameter> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.value, to.value);
    }
};

template <>
struct Twin<BrazierPlayOptions> : StructTwin<PlayOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.position, to.position);
        copy(from.rotation, to.rotation);
        copy(from.scale, to.scale);
        copy(from.seed, to.seed);
        copy(from.time, to.time);
        copy(from.speed, to.speed);
        copy(from.surface, to.surface);
        copy(from.keep, to.keep);
        copy(from.places, to.places);
        copy(from.priority, to.priority);
        copy(from.event, to.event);
        copy(from.suppress, to.suppress);
        copy(from.order, to.order);
        copy(from.axis_scale, to.axis_scale);
        copy(from.hidden, to.hidden);
        copy(from.layers, to.layers);
        copy(from.catch_up, to.catch_up);
    }
};

template <>
struct Twin<BrazierStop> : EnumTwin<Stop, BRAZIER_STOP_SUSPEND> {
    static constexpr std::string_view kName = "BrazierStop";
};

template <>
struct Twin<BrazierShaderText> : StructTwin<ShaderText> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.text, to.text);
    }
};

template <>
struct Twin<BrazierTuning> : StructTwin<Tuning> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.setup, to.setup);
        copy(from.quad, to.quad);
        copy(from.quad_pixel, to.quad_pixel);
        copy(from.tile, to.tile);
        copy(from.tile_pixel, to.tile_pixel);
        copy(from.splat, to.splat);
        copy(from.splat_pixel, to.splat_pixel);
        copy(from.composite_pixel, to.composite_pixel);
    }
};

template <>
struct Twin<BrazierFrameBudget> : StructTwin<FrameBudget> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.seconds, to.seconds);
        copy(from.least_share, to.least_share);
    }
};

template <>
struct Twin<BrazierWorldOptions> : StructTwin<WorldOptions> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.target, to.target);
        copy(from.adapter, to.adapter);
        copy(from.particle_budget, to.particle_budget);
        copy(from.gpu_byte_budget, to.gpu_byte_budget);
        copy(from.measure, to.measure);
        copy(from.scenery, to.scenery);
        copy(from.functions, to.functions);
        copy(from.host, to.host);
        copy(from.backend, to.backend);
        copy(from.cpu, to.cpu);
        copy(from.tuning, to.tuning);
        copy(from.waits_for_pipelines, to.waits_for_pipelines);
    }
};

template <>
struct Twin<BrazierStatistics> : StructTwin<Statistics> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.plays, to.plays);
        copy(from.instances, to.instances);
        copy(from.lights, to.lights);
        copy(from.dropped, to.dropped);
        copy(from.events_dropped, to.events_dropped);
        copy(from.gpu_bytes, to.gpu_bytes);
        copy(from.draw_calls, to.draw_calls);
        copy(from.dispatches, to.dispatches);
        copy(from.upload_bytes, to.upload_bytes);
        copy(from.pipelines_created, to.pipelines_created);
        copy(from.gpu_resources_created, to.gpu_resources_created);
        copy(from.particles, to.particles);
        copy(from.particle_lights, to.particle_lights);
        copy(from.instances_drawn, to.instances_drawn);
        copy(from.full_clusters, to.full_clusters);
        copy(from.gpu_ms, to.gpu_ms);
        copy(from.sprite_resolution, to.sprite_resolution);
        copy(from.ended_tweens_dropped, to.ended_tweens_dropped);
        copy(from.shown_share, to.shown_share);
        copy(from.is_compiling, to.is_compiling);
        copy(from.ended_clips_dropped, to.ended_clips_dropped);
    }
};

template <>
struct Twin<BrazierPlayReport> : StructTwin<PlayReport> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.play, to.play);
        copy(from.effect, to.effect);
        copy(from.transform, to.transform);
        copy(from.time, to.time);
        copy(from.paused, to.paused);
        copy(from.particles, to.particles);
        copy(from.dropped, to.dropped);
        copy(from.hidden, to.hidden);
        copy(from.suspended, to.suspended);
    }
};

template <>
struct Twin<BrazierBudgetReport> : StructTwin<BudgetReport> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.group, to.group);
        copy(from.limit, to.limit);
        copy(from.used, to.used);
        copy(from.free, to.free);
        copy(from.dropped, to.dropped);
    }
};

template <>
struct Twin<BrazierPassReport> : StructTwin<PassReport> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.name, to.name);
        copy(from.gpu_ms, to.gpu_ms);
    }
};

template <>
struct Twin<BrazierActivity> : StructTwin<Activity> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.plays, to.plays);
        copy(from.instances, to.instances);
        copy(from.particles, to.particles);
        copy(from.is_lit, to.is_lit);
        copy(from.shines, to.shines);
        copy(from.meets_depth, to.meets_depth);
    }
};

template <>
struct Twin<BrazierPlayDepths> : StructTwin<PlayDepths> {
    static void each_field(auto& from, auto& to, auto copy) { copy(from.metres, to.metres); }
};

template <>
struct Twin<BrazierInspection> : StructTwin<Inspection> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.plays, to.plays);
        copy(from.budgets, to.budgets);
        copy(from.passes, to.passes);
    }
};

template <>
struct Twin<BrazierParticle> : StructTwin<Particle> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.play, to.play);
        copy(from.emitter, to.emitter);
        copy(from.id, to.id);
        copy(from.position, to.position);
        copy(from.size, to.size);
        copy(from.size_in_pixels, to.size_in_pixels);
        copy(from.color, to.color);
        copy(from.rotation, to.rotation);
        copy(from.frame, to.frame);
        copy(from.age, to.age);
        copy(from.life, to.life);
    }
};

template <>
struct Twin<BrazierParticleCounts> : StructTwin<ParticleCounts> {
    static void each_field(auto& from, auto& to, auto copy) { copy(from.living, to.living); }
};

template <>
struct Twin<BrazierParticleEventKind> : EnumTwin<ParticleEvent::Kind, BRAZIER_PARTICLE_EVENT_KIND_COLLISION> {
    static constexpr std::string_view kName = "BrazierParticleEventKind";
};

template <>
struct Twin<BrazierParticleEvent> : StructTwin<ParticleEvent> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.kind, to.kind);
        copy(from.play, to.play);
        copy(from.emitter, to.emitter);
        copy(from.id, to.id);
        copy(from.time, to.time);
        copy(from.position, to.position);
        copy(from.velocity, to.velocity);
        copy(from.normal, to.normal);
    }
};

template <>
struct Twin<BrazierCueKind> : EnumTwin<Cue::Kind, BRAZIER_CUE_KIND_SOUND> {
    static constexpr std::string_view kName = "BrazierCueKind";
};

template <>
struct Twin<BrazierCue> : StructTwin<Cue> {
    static void each_field(auto& from, auto& to, auto copy) {
        copy(from.kind, to.kind);
        copy(from.name, to.name);
        copy(from.play, to.play);
        copy(from.position, to.position);
        copy(from.strength, to.strength);
        copy(from.duration, to.duration);
        copy(from.color, to.color);
        copy(from.late, to.late);
    }
};

}  // namespace brazier::c
