// Keeps a small copy of a view's depth, and its camera, for the next frame's particles to collide with.
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/pool.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl

fn kept_distance(number: u32) -> f32 {
    let texel = vec2u(number % kDepthMapWidth, number / kDepthMapWidth);
    let depth = depth_at(vec2u(view.corner + (vec2f(texel) + 0.5) / vec2f(f32(kDepthMapWidth), f32(kDepthMapHeight)) * view.size));
    return select(distance_of(depth), 1e18, depth == select(1.0, 0.0, has(view.flags, ViewFlag_ReversedDepth)));
}

@compute @workgroup_size(kBatchSize)
fn keep_depth(@builtin(global_invocation_id) id: vec3u) {
    if (id.x < 4u) {
        set_pool_cell(view.depth_map + id.x, bitcast<vec4u>(view.view[id.x]));
        set_pool_cell(view.depth_map + 4u + id.x, bitcast<vec4u>(view.projection[id.x]));
    }
    let first = 4u * id.x;
    let distances = vec4f(kept_distance(first), kept_distance(first + 1u), kept_distance(first + 2u), kept_distance(first + 3u));
    set_pool_cell(view.depth_map + kDepthMapHeaderCells + id.x, bitcast<vec4u>(distances));
}
