// What the two draws of the sorted transparent triangles share.
//!include gpu/coverage.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/layer_budget.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/special_material.wgsl
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/evaluate.wgsl

@group(0) @binding(auto) var<storage, read> order: array<vec2u>;
@group(0) @binding(auto) var<storage, read> triangles: array<vec2u>;

// Varyings, with the triangle's place in the order.
struct SortedVaryings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position_and_u: vec4f,
    @location(1) normal_and_v: vec4f,
    @location(2) color: vec4f,
    @location(3) @interpolate(flat) owner_and_place: vec4u,
//!if EXTENDED
    @location(4) tangent: vec4f,
    @location(5) second_uv: vec2f,
//!endif
}

@vertex
fn vertex(@builtin(vertex_index) number: u32) -> SortedVaryings {
    let triangle = triangles[order[number / 3u].y];
    let own = make_vertex(triangle.x, index_at(triangle.y + number % 3u), 0u, 0u);
    return SortedVaryings(own.clip, own.position_and_u, own.normal_and_v, own.color, vec4u(own.owner, number / 3u),
//!if EXTENDED
                          own.tangent, own.second_uv,
//!endif
    );
}

struct Layer {
    color: vec4f,  // Premultiplied. Its alpha is zero where there is nothing.
    pixel: vec2u,  // From the viewport's corner.
    distance: f32,
    // Nothing within this distance counts as behind it or in front. So a ripple on a lake is over the lake, and a
    // surface never hides itself.
    margin: f32,
}

fn shade_layer(input: SortedVaryings, counter_clockwise: bool) -> Layer {
    let pixel = input.clip.xy - view.corner;
    let distance = dot(input.position_and_u.xyz, view.ahead);
    var layer = Layer(vec4f(), vec2u(pixel), distance, 1e-3 * abs(distance) + fwidth(distance) * (f32(layer_stride()) - 0.9));
    let own = Varyings(input.clip, input.position_and_u, input.normal_and_v, input.color, input.owner_and_place.xyz,
//!if EXTENDED
                       input.tangent, input.second_uv,
//!endif
    );
    let sampled = sample_special_material(own, gradients_of(own), counter_clockwise);
    if (sampled.color.a > 0.0) {
        layer.color = vec4f(light_material(sampled, input.position_and_u.xyz, pixel, affordable_lights(blended_pixels(), view.size)), 1.0) * sampled.color.a;
    }
    return layer;
}
