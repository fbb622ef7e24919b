// Draws meshes and lights them in the fragment shader.
//!include gpu/coverage.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/opaque_draws.wgsl
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read> order: array<vec2u>;

@vertex
fn blended_vertex(@builtin(vertex_index) number: u32) -> Varyings {
    let triangle = triangles[order[number / 3u].y];
    return make_vertex(triangle.x, index_at(triangle.y + number % 3u), 0u, 0u);
}

fn shade(input: Varyings, sampled: MaterialSample) -> vec4f {
    let max_lights = affordable_lights(draw.patches, view.size);
    return vec4f(light_material(sampled, input.position_and_u.xyz, input.clip.xy - view.corner, max_lights), 1.0);
}

@fragment
fn plain_fragment(input: Varyings) -> @location(0) vec4f {
    return shade(input, sample_plain_material(input));
}

@fragment
fn special_fragment(input: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let sampled = sample_special_material(input, counter_clockwise);
    if (sampled.color.a < 0.0) { discard; }
    return shade(input, sampled) * select(1.0, sampled.color.a, has(load_MaterialRecord(input.owner.x >> 1u).flags, MaterialFlag_Transparent));
}
