// Reading the depth of what was drawn before the particles.
//!include effect/records.h
//!include gpu/samples.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/soft.wgsl

//!if MULTISAMPLED
@group(0) @binding(auto) var scene_depth: texture_depth_multisampled_2d;

fn depths_at(pixel: vec2u) -> Samples {
    return vec4f(textureLoad(scene_depth, pixel, 0), textureLoad(scene_depth, pixel, 1), textureLoad(scene_depth, pixel, 2), textureLoad(scene_depth, pixel, 3));
}
//!else
@group(0) @binding(auto) var scene_depth: texture_depth_2d;

fn depths_at(pixel: vec2u) -> Samples {
    return textureLoad(scene_depth, pixel, 0);
}
//!endif

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(scene_depth, pixel, 0);
}

// 1 for each sample that passes the test of depth.
fn nearer(depth: Samples, scene: Samples) -> Samples {
    return Samples(select(depth <= scene, depth >= scene, has(view.flags, ViewFlag_ReversedDepth)));
}

// The share of a pixel's samples that do not hide something at `depth`.
fn unhidden_share(pixel: vec2u, depth: f32) -> f32 {
    return mean_of(nearer(Samples(depth), depths_at(pixel)));
}

// From 0 to 1, as a soft particle `distance` metres ahead of the camera stands clear of the scene.
fn softness(look: LookRecord, pixel: vec2u, distance: f32) -> f32 {
    if (!has(view.flags, ViewFlag_Depth)) { return 1.0; }
    return soft_share(look, distance_of(depth_at(pixel)) - distance);
}
