// For a view with splats and no tiles: finds the parts of it that they lit, so that the composite draws only those.
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/tile_output.wgsl
//!include render/webgpu/particles/tile_sum.wgsl
//!include render/webgpu/particles/view.wgsl

@compute @workgroup_size(kTileSide * kTileSide)
fn gather_splats(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let columns = groups_for(u32(view.size.x), kTileSide);
    finish_tile(vec2u(workgroup_number(group) % columns, workgroup_number(group) / columns), thread, empty_sum(), 1u);
}
