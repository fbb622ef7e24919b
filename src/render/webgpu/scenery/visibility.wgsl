// Whether a frustum sees an instance and at what level of detail, and the lists that the answers go into.
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

// The counts of one workgroup's instances, with a part for each level of detail. kMemberSpanBytes is its size.
struct MemberSpan {
    whole: vec4u,
    specks: vec4u,
    before: vec4u,  // Instances that are drawn whole, in the frustum's earlier spans.
    triangles: u32,  // Of its specks.
    first_triangle: u32,  // All ones if they do not fit.
}

// Each frustum has one span more than the batches fill, whose `before` is the total. kSpansHeaderBytes precede them.
struct Spans {
    blended_triangles: u32,  // The sorter reads this word.
    instances_drawn: atomic<u32>,
    dropped: atomic<u32>,  // Blended triangles, for covering too much.
    dense_triangles: atomic<u32>,  // For TriangleTally.
    list: array<MemberSpan>,
}

struct Spaced {
    @size(512) draw: DrawSlot,  // gpu::kUniformSlotBytes.
}

@group(0) @binding(auto) var<storage, read_write> spans: Spans;
@group(0) @binding(auto) var<storage, read_write> triangles: array<vec2u>;  // An instance, and where the triangle's indices are in `geometry`.

// Of `count` batches from `start`, the last whose `first` is at most `number`.
fn find_batch(start: u32, count: u32, number: u32) -> BatchRecord {
    var low = start;
    var high = start + count;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (load_BatchRecord(view.table + middle * kBatchRecordCells).first <= number) { low = middle; } else { high = middle; }
    }
    return load_BatchRecord(view.table + low * kBatchRecordCells);
}

fn member_of(batch: BatchRecord, number: u32) -> u32 {
    return heap[batch.members + number / 4u][number % 4u];
}

// `axes` are half the edges of a box round `center`.
fn in_frustum(frustum: u32, center: vec3f, axes: mat3x3f) -> bool {
    if (frustum != 0u) {
        let fit = view.cascades[frustum - 1u];
        let sun = mat3x3f(environment.sun_right, environment.sun_up, environment.to_sun);
        let offset = center * sun - fit.xyz;
        let reach = (abs(axes[0] * sun) + abs(axes[1] * sun) + abs(axes[2] * sun) + fit.w) * 1.001;
        return all(abs(offset.xy) <= reach.xy) && offset.z >= -reach.z;
    }
    let rows = transpose(view.clip_from_world);
    var planes = array(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]);
    var inside = true;
    for (var side = 0; side < 6; side++) {
        let reach = dot(abs(planes[side].xyz * axes), vec3f(1.001));
        inside &= dot(planes[side], vec4f(center, 1.0)) + reach >= 0.0;
    }
    return inside;
}

struct Visibility {
    seen: bool,
    level: u32,
    pixels: f32,  // Across its bounding sphere. Huge if the eye is close to it.
    center: vec3f,
    axes: mat3x3f,  // Half the edges of its box.
}

// Shadow cascades use the camera's level of detail, so that no mesh is shadowed by another level of itself.
fn visibility_of(frustum: u32, cells: InstanceCells, placed: Placed, mesh: MeshRecord) -> Visibility {
    let size = abs(placed.scale);
    if (has(cells.motion_and_flags, InstanceFlag_Hidden) || !has(cells.layers, view.layers) || dot(size, size.yzx) == 0.0) { return Visibility(); }

    let center = to_world(placed, mesh.center);
    let half = mesh.extent * size;
    let axes = mat3x3f(rotate(placed.rotation, vec3f(half.x, 0.0, 0.0)), rotate(placed.rotation, vec3f(0.0, half.y, 0.0)),
                       rotate(placed.rotation, vec3f(0.0, 0.0, half.z)));
    if (has(view.flags, SceneryFlag_Cull) && !in_frustum(frustum, center, axes)) { return Visibility(); }

    let distance = select(max(length(center) - length(half), 1e-12), 1.0, has(view.flags, SceneryFlag_Orthographic));
    let pixels = 2.0 * length(half) * view.pixels_per_metre / distance;
    let coarser = vec3u(vec3f(pixels) < mesh.below_pixels.yzw * view.coarseness);
    return Visibility(true, coarser.x + coarser.y + coarser.z, pixels, center, axes);
}
