// What the forward and G-buffer passes share: the vertex shaders of whole meshes and of specks, and their materials.
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/special_material.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read> triangles: array<vec2u>;

@vertex
fn mesh_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Varyings {
    return make_vertex(listed[draw.first_listed + number], index, MaterialFlag_Transparent, 0u);
}

@vertex
fn speck_vertex(@builtin(vertex_index) number: u32) -> Varyings {
    let triangle = triangles[number / 3u];
    return make_vertex(triangle.x, index_at(triangle.y + number % 3u), MaterialFlag_Transparent, 0u);
}

fn sample_plain_material(input: Varyings) -> MaterialSample {
    return sample_material(input, gradients_of(input), 1.0, view.eye, to_eye_from(input.position_and_u.xyz));
}
