// Lists each transparent triangle with a key, by which they sort from far to near. Those that are not seen sort last.
//!include gpu/coverage.wgsl
//!include gpu/dispatch.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/posing.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include render/webgpu/scenery/visibility.wgsl
//!include render/webgpu/stores/overload.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl

// The buffer of draws, as words.
@group(0) @binding(auto) var<storage, read_write> draws: array<array<atomic<u32>, 128>>;
@group(0) @binding(auto) var<storage, read_write> order: array<vec2u>;

const kUnseen = 0xffffffffu;

// Adds a triangle's pixels to those of the draw, unless that would take them past the limit.
fn afford(pixels: f32, number: u32) -> bool {
    // Even a tiny triangle has pixels shaded along its edges. Rounding at random keeps the sum of small ones right.
    let own = patches_in(pixels + 16.0 + kPixelsPerPatch * unit_random(number, 0u));
    if (own == 0u) { return true; }
    let limit = patches_in(max_pixels(view.size));
    var patches = atomicLoad(&draws[kBlendedDraw][kPatchesWord]);
    if (patches < limit) { patches = atomicAdd(&draws[kBlendedDraw][kPatchesWord], own); }
    note_light_limit(affordable_lights(f32(patches + own) * kPixelsPerPatch, view.size));
    if (patches < limit) { return true; }
    atomicMax(&overload.triangles, atomicAdd(&spans.dropped, 1u) + 1u);
    return false;
}

fn key_of(number: u32) -> u32 {
    let batch = find_batch(view.opaque_batches, view.blended_batches, number);
    let mesh = load_MeshRecord(batch.mesh);
    let triangle = (number - batch.first) % mesh.triangles.x;
    let instance = member_of(batch, (number - batch.first) / mesh.triangles.x);
    let cells = instances[instance];
    let placed = place_instance(cells);
    let visibility = visibility_of(0u, cells, placed, posed_mesh(cells, batch.mesh));
    if (!visibility.seen || triangle >= mesh.triangles[visibility.level]) { return kUnseen; }
    if (triangle == 0u && !has(cells.motion_and_flags, InstanceFlag_Opaque)) { atomicAdd(&spans.instances_drawn, 1u); }

    let word = mesh.first_index[visibility.level] + 3u * triangle;
    let first = vertex_at(index_at(word));
    if (!has(load_MaterialRecord(material_of(cells, first)).flags, MaterialFlag_Transparent)) { return kUnseen; }
    let corners = mat3x3f(to_world(placed, posed_position(cells, index_at(word))), to_world(placed, posed_position(cells, index_at(word + 1u))),
                          to_world(placed, posed_position(cells, index_at(word + 2u))));
    let clip = view.clip_from_world * mat3x4f(vec4f(corners[0], 1.0), vec4f(corners[1], 1.0), vec4f(corners[2], 1.0));
    let pixels = triangle_pixels(clip[0], clip[1], clip[2], view.size);
    if (!afford(pixels, number)) { return kUnseen; }
    triangles[view.speck_capacity + number] = vec2u(instance, word);
    atomicAdd(&draws[kBlendedDraw][0], 3u);

    let bits = bitcast<u32>(dot(corners * vec3f(1.0 / 3.0), view.ahead));
    return min(select(bits, ~bits & 0x7fffffffu, bits < 0x80000000u), kUnseen - 1u);
}

@compute @workgroup_size(kMembersPerSpan)
fn list_blended(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group) * kMembersPerSpan + thread;
    if (number < view.blended_triangles) { order[number] = vec2u(key_of(number), view.speck_capacity + number); }
}
