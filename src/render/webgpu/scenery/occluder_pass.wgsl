// Draws the depth of the instances that are likely to hide others.
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

struct Occluder {
    @builtin(position) @invariant clip: vec4f,
}

// What has holes is left out, and so is what is mirrored, whose backs would be drawn. Less depth only hides less.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Occluder {
    let own = make_vertex(listed[draw.first_listed + number], index, MaterialFlag_Transparent, 0u);
    return Occluder(select(own.clip, kNowhere, has(own.owner.x, 1u) || load_MaterialRecord(own.owner.x >> 1u).cutoff > 0.0));
}
