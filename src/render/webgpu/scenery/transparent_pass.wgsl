// Draws the transparent triangles. They are sorted by their centres, so where two cross, the nearer may have been drawn
// first. The other then goes behind it by the layers.
//!include render/webgpu/lighting/layer_lookup.wgsl
//!include render/webgpu/scenery/transparent_draw.wgsl
//!include render/webgpu/scenery/view.wgsl

@fragment
fn fragment(input: SortedVaryings, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let layer = shade_layer(input, counter_clockwise);
    if (layer.color.a == 0.0 || view.layer_capacity == 0u) { return layer.color; }
    let front = layers_before(layer.pixel, layer.distance - layer.margin, input.owner_and_place.w);
    return vec4f(seen_through(front, layer.color.rgb, layer.color.aaa), layer.color.a);
}
