// Reading the depth of what was drawn before the particles. MULTISAMPLED_DEPTH is defined if it has four samples.
// `unhidden_share` is the share of a pixel's samples that do not hide something at `depth`.
//!include effect/records.h
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/soft.wgsl

//!if MULTISAMPLED_DEPTH
@group(0) @binding(auto) var scene_depth: texture_depth_multisampled_2d;

fn unhidden_share(pixel: vec2u, depth: f32) -> f32 {
    var share = 0.0;
    for (var sample = 0; sample < 4; sample++) { share += nearer(depth, textureLoad(scene_depth, pixel, sample)) / 4.0; }
    return share;
}
//!else
@group(0) @binding(auto) var scene_depth: texture_depth_2d;

fn unhidden_share(pixel: vec2u, depth: f32) -> f32 {
    return nearer(depth, textureLoad(scene_depth, pixel, 0));
}
//!endif

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(scene_depth, pixel, 0);
}

fn nearer(depth: f32, scene: f32) -> f32 {
    return f32(select(depth <= scene, depth >= scene, has(view.flags, ViewFlag_ReversedDepth)));
}

// From 0 to 1, as a soft particle `distance` metres ahead of the camera stands clear of the scene.
fn softness(look: LookRecord, pixel: vec2u, distance: f32) -> f32 {
    if (!has(view.flags, ViewFlag_Depth)) { return 1.0; }
    return soft_share(look, distance_of(depth_at(pixel)) - distance);
}
