// Draws the CPU back end's list. It differs from render/cpu/shader/list.wgsl only in what it can bind: the records and
// looks in buffers, the clusters of lights, the layers of transparent scenery, and the host's own functions.
//!include render/cpu/list_record.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/quad_shading.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/fragment.wgsl

@group(0) @binding(auto) var<storage, read> records: array<Record>;

@vertex
fn vertex(@builtin(vertex_index) vertex_number: u32, @builtin(instance_index) instance: u32) -> Varyings {
    var output = record_vertex(records[instance], vertex_number, view.projection, has(view.flags, ViewFlag_DisplaySpace), has(view.flags, ViewFlag_Octagons), has(view.flags, ViewFlag_Decals));
    output.position = to_clip(output.place, output.details.z);
    return output;
}

// With the opacity of one channel.
fn shade_channel(input: Varyings, channel: u32) -> vec4f {
    let blending = shade_quad(input, steps_of(input), input.position.xy, 1.0, input.details.z, ~0u);
    return vec4f(blending.light, blending.opacity[channel]);
}

@fragment
fn fragment(input: Varyings) -> @location(0) vec4f {
    return shade_channel(input, 3u);
}

@fragment
fn opaque_fragment(input: Varyings) -> @location(0) vec4f {
    let color = shade_channel(input, 3u);
    if (color.a == 0.0) { discard; }
    return color;
}

@fragment
fn coarse_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_coarse(input, input.details.z, ~0u);
}

@fragment
fn red_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_channel(input, 0u);
}

@fragment
fn green_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_channel(input, 1u);
}

@fragment
fn blue_fragment(input: Varyings) -> @location(0) vec4f {
    return shade_channel(input, 2u);
}
