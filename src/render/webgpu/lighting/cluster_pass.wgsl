// Finds the lights in view, and lists those that reach each cluster. Lists keep the lights' own order.
//!include core/ranges.h
//!include gpu/dispatch.wgsl
//!include gpu/scan.wgsl
//!include render/webgpu/lighting/cluster_layout.h
//!include render/webgpu/lighting/flicker.wgsl
//!include render/webgpu/lighting/visible_lights.wgsl
//!include runtime/lights/records.h
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(slot) var<uniform> view: ClusterView;
@group(0) @binding(auto) var<storage, read_write> visible_lights: VisibleLights;
@group(0) @binding(auto) var<storage, read_write> clusters: array<u32>;
@group(0) @binding(auto) var<storage, read_write> full_clusters: atomic<u32>;
@group(0) @binding(auto) var<storage, read> listed_records: array<vec4f>;
@group(0) @binding(auto) var<storage, read> listed_order: array<vec2u>;
@group(0) @binding(auto) var<storage, read> listed_count: array<u32>;

// Of a StoredLight.
fn address_of(number: u32) -> u32 {
    return view.lights + number * (kLightRecordCells + kFlickerRecordCells + kConeRecordCells);
}

// A light as it is now. The world's own lights are numbered first, then those of particles. Past both, its range is zero.
fn light_at(number: u32) -> LightRecord {
    if (number < view.light_count) {
        let address = address_of(number);
        var light = load_LightRecord(address);
        light.color *= flicker_at(address + kLightRecordCells, view.now, number);
        return light;
    }
    var listed = number - view.light_count;
    if (listed >= view.max_listed) { return LightRecord(); }
    if (view.is_ordered != 0u) {
        if (listed >= listed_count[view.count_word]) { return LightRecord(); }
        listed = listed_order[listed].y;
    }
    let first = listed * view.record_cells;
    return LightRecord(listed_records[first].xyz, listed_records[first].w, listed_records[first + 1u].xyz, listed_records[first + 1u].w);
}

fn cone_at(number: u32) -> vec4f {
    if (number >= view.light_count) { return vec4f(0.0, 0.0, 0.0, 1.0); }
    return load_ConeRecord(address_of(number) + kLightRecordCells + kFlickerRecordCells).plane;
}

fn is_spot(cone: vec4f) -> bool {
    return any(cone.xyz != vec3f());
}

fn to_view(position: vec3f) -> vec3f {
    return (view.view * vec4f(position, 0.0)).xyz;
}

// Whether a sphere in view space may touch the part of the view between two corners in clip space.
fn touches(low: vec2f, high: vec2f, center: vec3f, radius: f32) -> bool {
    let rows = transpose(view.projection);
    let planes = mat4x4f(rows[0] - low.x * rows[3], high.x * rows[3] - rows[0], rows[1] - low.y * rows[3], high.y * rows[3] - rows[1]);
    let lengths = vec4f(length(planes[0].xyz), length(planes[1].xyz), length(planes[2].xyz), length(planes[3].xyz));
    return all(vec4f(center, 1.0) * planes >= -radius * lengths);
}

var<workgroup> depth_ranges: array<vec2f, kScanSize>;

// One workgroup lists the lights that touch the view, and fits the slices to their depths.
@compute @workgroup_size(kScanSize)
fn cull_lights(@builtin(local_invocation_index) thread: u32) {
    var counts = vec2u();  // Of lights, and of the spot lights among them.
    var depths = vec2f(1e30, -1e30);
    let total = view.light_count + view.max_listed;
    for (var row = 0u; row < total; row += kScanSize) {
        let light = light_at(row + thread);
        let position = light.position - view.eye;
        let center = to_view(position);
        let seen = light.range > 0.0 && touches(vec2f(-1.0), vec2f(1.0), center, light.range);

        let cone = cone_at(row + thread);
        let sums = scan(thread, vec2u(u32(seen), u32(seen && is_spot(cone))));
        if (seen) {
            visible_lights.list[counts.x + sums.before.x] = VisibleLight(position, 1.0 / light.range, light.color, light.size_squared, cone);
            depths = vec2f(min(depths.x, -center.z - light.range), max(depths.y, -center.z + light.range));
        }
        counts += sums.total;
    }

    depth_ranges[thread] = depths;
    workgroupBarrier();
    if (thread != 0u) { return; }
    for (var other = 1u; other < min(total, kScanSize); other++) {
        depths = vec2f(min(depths.x, depth_ranges[other].x), max(depths.y, depth_ranges[other].y));
    }
    let nearest = select(0.0, select(depths.x, max(depths.x, 0.0), view.projection[2].w != 0.0), counts.x > 0u);
    let span = max(depths.y - nearest, 1e-3);
    let knee = max(nearest, span / 16.0);
    visible_lights.grid = ClusterGrid(counts.x, view.per_cluster + 1u, nearest, knee, f32(kSlices) / log2(1.0 + span / knee), counts.y);
}

// A bit for each light that touches the tile.
var<workgroup> in_tile: array<u32, kMaxLights / 32u>;

// Whether the sphere round a box lies outside a light's cone. The box and the light's centre are in view space.
fn misses(cone: vec4f, center: vec3f, box: mat2x3f) -> bool {
    if (!is_spot(cone)) { return false; }
    let unit = cone / length(cone.xyz);
    let to_light = center - 0.5 * (box[0] + box[1]);
    let axis = to_view(unit.xyz);
    let gap = -unit.w * length(cross(to_light, axis)) - sqrt(saturate(1.0 - unit.w * unit.w)) * dot(to_light, axis);
    return gap > 0.5 * distance(box[0], box[1]);
}

// An upper bound on a light's brightness within a box of view space.
fn strength(light: VisibleLight, box: mat2x3f) -> f32 {
    let center = to_view(light.position);
    let gap = center - clamp(center, box[0], box[1]);
    let brightest = falloff(light, dot(gap, gap)) * max(light.color.r, max(light.color.g, light.color.b));
    return select(brightest, 0.0, brightest > 0.0 && misses(light.cone, center, box));
}

// Appends to a cluster that has `listed` lights those whose strength, as the bits of a float, is within the two bounds.
// Returns the new count, which includes any that did not fit.
fn list_lights(start: u32, box: mat2x3f, min_rank: u32, max_rank: u32, listed: u32) -> u32 {
    var count = listed;
    for (var word = 0u; word < groups_for(visible_lights.grid.count, 32u); word++) {
        for (var bits = in_tile[word]; bits != 0u; bits &= bits - 1u) {
            let number = word * 32u + firstTrailingBit(bits);
            let rank = bitcast<u32>(strength(visible_lights.list[number], box));
            if (rank < min_rank || rank > max_rank) { continue; }
            if (count < view.per_cluster) { clusters[start + 1u + count] = number; }
            count++;
        }
    }
    return count;
}

// A workgroup takes a tile, and each of its threads a slice.
@compute @workgroup_size(kSlices)
fn bin_lights(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) slice: u32) {
    let grid = visible_lights.grid;
    let tile = vec2u(group.x % kTileColumns, group.x / kTileColumns);
    let tiles = vec2f(f32(kTileColumns), f32(kTileRows));
    let low = vec2f(vec2u(tile.x, kTileRows - 1u - tile.y)) / tiles * 2.0 - 1.0;
    let high = low + 2.0 / tiles;
    for (var word = slice; word < groups_for(grid.count, 32u); word += kSlices) {
        var bits = 0u;
        for (var bit = 0u; bit < min(grid.count - word * 32u, 32u); bit++) {
            let light = visible_lights.list[word * 32u + bit];
            bits |= u32(touches(low, high, to_view(light.position), 1.0 / light.inverse_range)) << bit;
        }
        in_tile[word] = bits;
    }
    workgroupBarrier();

    let near = slice_start(grid, slice);
    let far = slice_start(grid, slice + 1u);
    let corners = mat4x3f(unproject(view.projection, low, near), unproject(view.projection, high, near), unproject(view.projection, low, far), unproject(view.projection, high, far));
    let box = mat2x3f(min(min(corners[0], corners[1]), min(corners[2], corners[3])), max(max(corners[0], corners[1]), max(corners[2], corners[3])));
    let start = cluster_start(grid, tile, slice);
    let strongest = 0x7fffffffu;
    let count = list_lights(start, box, 1u, strongest, 0u);
    clusters[start] = min(count, view.per_cluster);
    if (count <= view.per_cluster) { return; }

    // Too many: find, to within a sixteenth, the strength above which they fit. Those just below fill what is left.
    atomicAdd(&full_clusters, 1u);
    let finest = 1u << 19u;
    var too_weak = 0u;
    for (var step = 1u << 30u; step >= finest; step /= 2u) {
        if (list_lights(start, box, too_weak + step, strongest, 0u) > view.per_cluster) { too_weak += step; }
    }
    _ = list_lights(start, box, max(too_weak, 1u), too_weak + finest - 1u, list_lights(start, box, too_weak + finest, strongest, 0u));
}
