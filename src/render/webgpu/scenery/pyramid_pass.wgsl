// Makes one level of the depth pyramid, from the occluders' depth or from the level below.
//!include gpu/dispatch.wgsl
//!include gpu/samples.wgsl
//!include render/webgpu/scenery/depth_keys.wgsl
//!include render/webgpu/scenery/depth_pyramid.wgsl
//!include render/webgpu/scenery/scenery_layout.h

//!if MULTISAMPLED
@group(0) @binding(auto) var occluder_depths: texture_depth_multisampled_2d;
//!else
@group(0) @binding(auto) var occluder_depths: texture_depth_2d;
//!endif
@group(0) @binding(second_slot) var<uniform> level_number: u32;

@compute @workgroup_size(kPyramidGroup)
fn reduce(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    var below = below_pyramid();
    for (var number = 0u; number < level_number; number++) { below = level_above(below); }
    let level = level_above(below);
    let texel = workgroup_number(group) * kPyramidGroup + thread;
    if (texel >= level.size.x * level.size.y) { return; }

    let corner = vec2u(texel % level.size.x, texel / level.size.x) * kPyramidStep;
    var farthest = 0xffffffffu;
    for (var part = 0u; part < kPyramidStep * kPyramidStep; part++) {
        let place = min(corner + vec2u(part % kPyramidStep, part / kPyramidStep), below.size - 1u);
        if (level_number > 0u) {
            farthest = min(farthest, working[below.first + place.y * below.size.x + place.x]);
        } else {
            for (var sample = 0u; sample < kSamples; sample++) { farthest = min(farthest, key_of(textureLoad(occluder_depths, place, i32(sample)))); }
        }
    }
    working[level.first + texel] = farthest;
}
