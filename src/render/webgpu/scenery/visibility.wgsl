// Whether a lens sees an instance and at what level of detail, and the lists that the answers go into.
//!include gpu/coverage.wgsl
//!include gpu/dispatch.wgsl
//!include render/webgpu/scenery/instance.wgsl

// Counts have a part for each level. kMemberSpanBytes is its size.
struct MemberSpan {
    whole: vec4u,
    specks: vec4u,
    before: vec4u,  // Instances that are drawn whole, in the lens's earlier spans.
    triangles: u32,  // Of its specks.
    first_triangle: u32,  // All ones if they do not fit.
}

const kBlendedPass = 1u + kCascades;

// Each lens has one span more than the batches fill, whose `before` is the total. kSpansHeaderBytes precede them.
struct Spans {
    blended_triangles: u32,  // The sorter reads this word.
    instances_drawn: atomic<u32>,
    patches: array<atomic<u32>, kBlendedPass + 1u>,  // That each lens covers, and last the blended triangles.
    edge_patches: atomic<u32>,  // For the camera's triangles, each of which is shaded however small it is.
    list: array<MemberSpan>,
}

struct Spaced {
    @size(512) draw: DrawSlot,  // gpu::kUniformSlotBytes.
}

@group(0) @binding(6) var<storage, read_write> spans: Spans;
@group(0) @binding(7) var<storage, read_write> triangles: array<vec2u>;  // An instance, and the word of a first index.

// The last of a run of the table whose `first` is at most `number`.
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
fn in_lens(lens: u32, center: vec3f, axes: mat3x3f) -> bool {
    if (lens != 0u) {
        let fit = view.cascades[lens - 1u];
        let sun = mat3x3f(around.sun_right, around.sun_up, around.to_sun);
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

// Whether a pass, into a viewport of this size, still has room for so many pixels.
fn afford(lens: u32, pixels: f32, size: vec2f) -> bool {
    let own = patches_in(pixels);
    let most = max_patches(size);
    return own == 0u || (own <= most && atomicLoad(&spans.patches[lens]) <= most - own && atomicAdd(&spans.patches[lens], own) <= most - own);
}

struct Sighting {
    seen: bool,
    level: u32,
    pixels: f32,  // Across its bounding sphere. Huge if the eye is close to it.
}

// Every lens takes the camera's level, so that nothing is shaded by another form of itself.
fn sight(lens: u32, cells: InstanceCells, placed: Placed, mesh: MeshRecord) -> Sighting {
    let size = abs(placed.scale);
    if (has(cells.motion_and_flags, InstanceFlag_Hidden) || !has(cells.layers, view.layers) || dot(size, size.yzx) == 0.0) { return Sighting(); }

    let center = to_world(placed, mesh.center);
    let half = mesh.extent * size;
    let axes = mat3x3f(rotate(placed.rotation, vec3f(half.x, 0.0, 0.0)), rotate(placed.rotation, vec3f(0.0, half.y, 0.0)),
                       rotate(placed.rotation, vec3f(0.0, 0.0, half.z)));
    if (has(view.flags, SceneryFlag_Cull) && !in_lens(lens, center, axes)) { return Sighting(); }

    let distance = select(max(length(center) - length(half), 1e-12), 1.0, has(view.flags, SceneryFlag_Orthographic));
    let pixels = 2.0 * length(half) * view.pixels_per_metre / distance;
    let coarser = vec3u(vec3f(pixels) < mesh.below_pixels.yzw * view.coarseness);
    return Sighting(true, coarser.x + coarser.y + coarser.z, pixels);
}
