// Sorts each pixel's layers from near to far.
//!include gpu/dispatch.wgsl
//!include render/webgpu/lighting/layers.wgsl
//!include render/webgpu/scenery/layer_budget.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl

@group(0) @binding(auto) var<storage, read_write> layers: array<u32>;

// These bound the work of this pass, and of each fragment that looks through a list.
const kMaxSorted = 256u;
const kMaxKept = 32u;

// Of two at one distance, the one that is drawn later is in front.
fn is_behind(layer: u32, other: u32) -> bool {
    let distances = bitcast<vec2f>(vec2u(layers[layer + kLayerDistance], layers[other + kLayerDistance]));
    return distances.x > distances.y || (distances.x == distances.y && layers[layer + kLayerTriangle] <= layers[other + kLayerTriangle]);
}

// An insertion sort. Triangles are drawn from far to near, so a list mostly begins with the nearest, and is in order.
fn sort_list(first: u32) -> u32 {
    var head = first;
    var tail = first;
    var next = layers[first + kNextLayer];
    for (var count = 1u; next != 0u && count < kMaxSorted; count++) {
        let layer = next;
        next = layers[layer + kNextLayer];
        if (is_behind(layer, tail)) {
            layers[tail + kNextLayer] = layer;
            tail = layer;
        } else if (!is_behind(layer, head)) {
            layers[layer + kNextLayer] = head;
            head = layer;
        } else {
            var before = head;
            while (is_behind(layer, layers[before + kNextLayer])) { before = layers[before + kNextLayer]; }
            layers[layer + kNextLayer] = layers[before + kNextLayer];
            layers[before + kNextLayer] = layer;
        }
        layers[tail + kNextLayer] = 0u;
    }
    return head;
}

// The last layer that is kept stands for all behind it too.
fn merge_the_farthest(head: u32) {
    var last = head;
    for (var count = 1u; last != 0u && count < kMaxKept; count++) { last = layers[last + kNextLayer]; }
    if (last == 0u) { return; }
    var merged = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var layer = last; layer != 0u; layer = layers[layer + kNextLayer]) {
        merged = behind_layer(merged, vec2u(layers[layer + kLayerColor], layers[layer + kLayerColor + 1u]));
    }
    let packed = pack_layer_color(merged);
    layers[last + kNextLayer] = 0u;
    layers[last + kLayerColor] = packed.x;
    layers[last + kLayerColor + 1u] = packed.y;
}

@compute @workgroup_size(kPixelsPerLayerGroup)
fn sort_layers(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let size = vec2u(view.size);
    let number = workgroup_number(group) * kPixelsPerLayerGroup + thread;
    if (number == 0u) {
        layers[kLayerStride] = layer_stride();
        layers[kLayerColumns] = size.x;
    }
    if (number >= size.x * size.y) { return; }
    let word = head_of(vec2u(number, 0u), size.x);
    if (layers[word] == 0u || layers[layers[word] + kNextLayer] == 0u) { return; }
    layers[word] = sort_list(layers[word]);
    merge_the_farthest(layers[word]);
}
