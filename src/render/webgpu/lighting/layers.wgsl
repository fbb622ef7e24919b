// The layers of transparent scenery at each pixel of a view, by which each fragment finds what lies in front of it.
// The buffer holds a header, a word for each pixel with the address of its first layer, and then the layers.

// Words of the header.
const kLayersTaken = 0u;
const kLayerStride = 1u;  // Only one pixel in so many has layers, across and down.
const kLayerColumns = 2u;

// Words of a layer. kLayerWords counts them.
const kNextLayer = 0u;  // Its address, or zero.
const kLayerDistance = 1u;  // Ahead of the camera.
const kLayerTriangle = 2u;  // Its place in the order of drawing.
const kLayerColor = 3u;  // Two words: its light, and the share that it lets through.

// The word that has a pixel's first layer.
fn head_of(pixel: vec2u, columns: u32) -> u32 {
    return 4u + pixel.y * columns + pixel.x;
}

fn pack_layer_color(color: vec4f) -> vec2u {
    return vec2u(pack2x16float(min(color.rg, vec2f(65504.0))), pack2x16float(min(color.ba, vec2f(65504.0))));
}

// Puts a packed colour behind another.
fn behind_layer(front: vec4f, packed: vec2u) -> vec4f {
    let own = vec4f(unpack2x16float(packed.x), unpack2x16float(packed.y));
    return vec4f(front.rgb + front.a * own.rgb, front.a * own.a);
}
