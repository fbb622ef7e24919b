// Outlines the bounding box of each instance that is drawn, for debugging.
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/posing.wgsl
//!include render/webgpu/scenery/view.wgsl

// Twelve lines, four along each axis.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) number: u32) -> @builtin(position) vec4f {
    let cells = instances[listed[draw.first_listed + number]];
    let mesh = posed_mesh(cells, draw.mesh);
    let ends = vec3f((vec3u(corner) >> ((vec3u(0u, 1u, 2u) + corner / 8u) % 3u)) & vec3u(1u)) * 2.0 - 1.0;
    let position = to_world(place_instance(cells), mesh.center + mesh.extent * ends * 1.01);
    return view.clip_from_world * vec4f(position, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.1, 0.9, 0.3, 1.0);
}
