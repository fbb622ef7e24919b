// Rasterises the triangles of specks, one to a thread. Atomics have only 32 bits, so one kernel finds each sample's
// nearest depth, and a second run of it finds the last triangle that has that depth.
//!include gpu/dispatch.wgsl
//!include gpu/samples.wgsl
//!include gpu/triangle.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/sample_depths.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var<storage, read> draws: DrawSlot;  // The first of them.
@group(0) @binding(second_slot) var<uniform> finds_owners: u32;
@group(0) @binding(auto) var<storage, read> triangles: array<vec2u>;
@group(0) @binding(auto) var<storage, read_write> depths: array<atomic<u32>>;
@group(0) @binding(auto) var<storage, read_write> owners: array<atomic<u32>>;  // One more than a triangle's number.

fn clip_of(placed: Placed, word: u32) -> vec4f {
    return view.clip_from_world * vec4f(to_world(placed, vertex_at(index_at(word)).position), 1.0);
}

fn note_sample(word: u32, depth: f32, number: u32) {
    let key = key_of(depth);
    if (finds_owners == 0u) {
        atomicMax(&depths[word], key);
    } else if (atomicLoad(&depths[word]) == key) {
        atomicMax(&owners[word], number + 1u);
    }
}

@compute @workgroup_size(kSpecksPerGroup)
fn draw_specks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    const_assert kSpeckDraw == 0u;
    let number = workgroup_number(group) * kSpecksPerGroup + thread;
    if (3u * number >= draws.corners) { return; }
    let triangle = triangles[number];
    let cells = instances[triangle.x];
    if (has(load_MaterialRecord(material_of(cells, vertex_at(index_at(triangle.y)))).flags, MaterialFlag_Transparent)) { return; }
    let placed = place_instance(cells);
    let clip = mat3x4f(clip_of(placed, triangle.y), clip_of(placed, triangle.y + 1u), clip_of(placed, triangle.y + 2u));
    let corners = mat3x3f(to_pixels(clip[0], view.size), to_pixels(clip[1], view.size), to_pixels(clip[2], view.size));
    // A speck that reaches behind the eye is out of view.
    if (any(transpose(corners)[2] <= vec3f())) { return; }

    let places = mat3x2f(corners[0].xy / corners[0].z, corners[1].xy / corners[1].z, corners[2].xy / corners[2].z);
    let reach = most_of(kSampleX) + 0.01;
    let first = vec2u(clamp(ceil(min(places[0], min(places[1], places[2])) - 0.5 - reach), vec2f(), view.size));
    let end = vec2u(clamp(ceil(max(places[0], max(places[1], places[2])) - 0.5 + reach), vec2f(), view.size));
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let found = cover(corners, transpose(clip)[2], vec2f(f32(x), f32(y)) + 0.5);
            // Pixels run downward, so a front face is anticlockwise with a winding of -1.
            let shown = Samples(found.winding < Samples(0.0)) * Samples(found.depth == saturate(found.depth));
            for (var sample = 0u; sample < kSamples; sample++) {
                if (vec4f(shown)[sample] != 0.0) { note_sample(word_of(vec2u(x, y), sample), vec4f(found.depth)[sample], number); }
            }
        }
    }
}
