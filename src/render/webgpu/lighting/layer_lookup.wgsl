// Drawing something behind transparent scenery that is in the target already.
//!include render/webgpu/lighting/layers.wgsl

@group(0) @binding(auto) var<storage, read> layers: array<u32>;

// Sprites are drawn after them all.
const kAllTriangles = ~0u;

// The light of the layers that are nearer than `distance`, of the first `drawn` triangles, and in alpha the share that
// they let through. `pixel` is counted from the viewport's corner.
fn layers_before(pixel: vec2u, distance: f32, drawn: u32) -> vec4f {
    let stride = layers[kLayerStride];
    var front = vec4f(0.0, 0.0, 0.0, 1.0);
    var layer = layers[head_of(pixel / stride * stride, layers[kLayerColumns])];
    for (; layer != 0u && bitcast<f32>(layers[layer + kLayerDistance]) < distance; layer = layers[layer + kNextLayer]) {
        if (layers[layer + kLayerTriangle] < drawn) { front = behind_layer(front, vec2u(layers[layer + kLayerColor], layers[layer + kLayerColor + 1u])); }
    }
    return front;
}

// What to blend in place of a fragment's premultiplied light. Its opacity will hide the light of the layers in front
// with all else, so that much of it is put back.
fn seen_through(front: vec4f, light: vec3f, opacity: vec3f) -> vec3f {
    return front.a * light + front.rgb * opacity;
}
