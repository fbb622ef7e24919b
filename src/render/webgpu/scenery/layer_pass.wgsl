// Draws the transparent triangles with no colour. Each fragment adds itself to the list of its pixel.
//!include render/webgpu/lighting/layers.wgsl
//!include render/webgpu/scenery/layer_budget.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/transparent_draw.wgsl
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(auto) var<storage, read_write> layers: array<atomic<u32>>;

@fragment
fn fragment(input: SortedVaryings, @builtin(front_facing) counter_clockwise: bool, @builtin(sample_mask) samples: u32) {
    let layer = shade_layer(input, counter_clockwise);
    // Two triangles that meet in a pixel are one layer, so only the one with the first sample adds it.
    if ((samples & 1u) == 0u || layer.color.a == 0.0 || any(layer.pixel % layer_stride() != vec2u())) { return; }
    let number = atomicAdd(&layers[kLayersTaken], 1u);
    if (number >= view.layer_capacity) { return; }

    let size = vec2u(view.size);
    let address = head_of(vec2u(0u, size.y), size.x) + number * kLayerWords;
    let packed = pack_layer_color(vec4f(layer.color.rgb, 1.0 - layer.color.a));
    atomicStore(&layers[address + kNextLayer], atomicExchange(&layers[head_of(layer.pixel, size.x)], address));
    atomicStore(&layers[address + kLayerDistance], bitcast<u32>(layer.distance + layer.margin));
    atomicStore(&layers[address + kLayerTriangle], input.owner_and_place.w);
    atomicStore(&layers[address + kLayerColor], packed.x);
    atomicStore(&layers[address + kLayerColor + 1u], packed.y);
}
