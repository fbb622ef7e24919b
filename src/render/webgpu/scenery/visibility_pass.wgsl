// Notes which triangle of which whole instance each sample sees. Its draws have no indices: see OpaqueDraws.
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/special_material.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl

// The instance, and where the triangle's indices are in the geometry, in halves of words.
fn halves_of(owner: vec2u) -> vec4u {
    return vec4u(owner & vec2u(0xffffu), owner >> vec2u(16u));
}

// In place of its flicker, it has the place of its index. A triangle takes that from its first vertex.
fn numbered_vertex(word: u32, number: u32) -> Varyings {
    var output = make_vertex(listed[draw.first_listed + number], index_at(word), MaterialFlag_Transparent, 0u);
    output.owner.z = word;
    return output;
}

struct PlainVaryings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) @interpolate(flat) owner: vec2u,
}

@vertex
fn plain_vertex(@builtin(vertex_index) word: u32, @builtin(instance_index) number: u32) -> PlainVaryings {
    let output = numbered_vertex(word, number);
    return PlainVaryings(output.clip, output.owner.yz);
}

@fragment
fn plain_fragment(input: PlainVaryings) -> @location(0) vec4u {
    return halves_of(input.owner);
}

@vertex
fn special_vertex(@builtin(vertex_index) word: u32, @builtin(instance_index) number: u32) -> Varyings {
    return numbered_vertex(word, number);
}

@fragment
fn special_fragment(input: Varyings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4u {
    if (sample_special_material(input, gradients_of(input), counter_clockwise).color.a < 0.0) { discard; }
    return halves_of(input.owner.yz);
}
