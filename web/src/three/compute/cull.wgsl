// Lists the instances that a view draws. gpu_list.ts fills `sight` and `draws`.
//
// With occlusion there are two phases. The early one lists those that were seen in the last frame. The late one tests all
// against the depth that has been drawn by then, and lists those that the early one missed. So none appears a frame late.

struct Sight {
    planes: array<vec4f, 6>,
    eye: vec4f,
    ends: array<vec4f, 2>,  // Of the levels.
    to_clip: mat4x4f,
    low: vec3f,  // The box of an instance, in its own space.
    count: u32,
    high: vec3f,
    stride: u32,
    runs: u32,
    meshes: u32,
    occludes: u32,
}

// The arguments of an indirect draw, and what they are made from.
struct Draw {
    corners: u32,
    instances: u32,
    first: u32,
    zeros: array<u32, 2>,
    run: u32,
    copies: u32,
    spare: u32,
}

struct Tally {
    counts: array<atomic<u32>, 16>,
    starts: array<u32, 16>,
    early_total: u32,
}

// What depth_pyramid.wgsl has made. Depth grows with distance here, since a reversed one is negated.
struct Pyramid {
    viewport: vec4f,
    size: vec2u,  // Of the first level. Zero if there is no depth to go by.
    sign: f32,
    depths: array<f32>,
}

@group(0) @binding(0) var<uniform> sight: Sight;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> states: array<u32>;
@group(0) @binding(3) var<storage, read_write> tally: Tally;
@group(0) @binding(4) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(5) var list: texture_storage_2d<r32uint, write>;
@group(0) @binding(6) var<storage, read> pyramid: Pyramid;

// An instance's state has its rank in its run in the lowest 24 bits, and then the run.
const kListed = 0x20000000u;
const kDrawnEarly = 0x40000000u;
const kSeen = 0x80000000u;

const kLateRuns = 16u;
const kNoRun = 16u;
const kTilePixels = 8.0;

var<workgroup> local_counts: array<atomic<u32>, 16>;
var<workgroup> local_starts: array<u32, 16>;

fn record_texel(id: u32, texel: u32) -> vec4u {
    let at = id * sight.stride + texel;
    return textureLoad(records, vec2u(at & 4095u, at >> 12u), 0);
}

fn write_list(at: u32, value: u32) {
    textureStore(list, vec2u(at & 4095u, at >> 12u), vec4u(value));
}

// As CpuList has it.
fn run_of(id: u32) -> u32 {
    if (id >= sight.count) { return kNoRun; }
    let sphere = bitcast<vec4f>(record_texel(id, 3u));
    var is_inside = sphere.w >= 0.0;
    for (var plane = 0; plane < 6; plane++) {
        is_inside = is_inside && dot(sight.planes[plane], vec4f(sphere.xyz, 1.0)) >= -sphere.w;
    }
    if (!is_inside) { return kNoRun; }
    let reach = vec4f(distance(sphere.xyz, sight.eye.xyz) - sphere.w);
    let levels = vec4u(sight.runs / 2u);
    let passed = vec4u(reach >= sight.ends[0]) * vec4u(vec4u(0u, 1u, 2u, 3u) < levels) +
                 vec4u(reach >= sight.ends[1]) * vec4u(vec4u(4u, 5u, 6u, 7u) < levels);
    let run = 2u * dot(passed, vec4u(1u)) + (record_texel(id, 4u).w & 1u);
    return select(kNoRun, run, run < sight.runs);
}

fn is_hidden(id: u32) -> bool {
    if (pyramid.size.x == 0u) { return false; }
    var rows = mat3x4f(bitcast<vec4f>(record_texel(id, 0u)), bitcast<vec4f>(record_texel(id, 1u)), bitcast<vec4f>(record_texel(id, 2u)));
    var low = sight.low;
    var high = sight.high;
    // Only its sphere holds one that is being tweened.
    if ((record_texel(id, 4u).w & 2u) != 0u) {
        let sphere = bitcast<vec4f>(record_texel(id, 3u));
        rows = mat3x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
        low = sphere.xyz - sphere.w;
        high = sphere.xyz + sphere.w;
    }
    var least = vec3f(1e30);
    var most = vec2f(-1e30);
    for (var corner = 0u; corner < 8u; corner++) {
        let point = select(low, high, (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u());
        let clip = sight.to_clip * vec4f(vec4f(point, 1.0) * rows, 1.0);
        if (clip.w <= 0.0) { return false; }
        let place = vec3f(clip.x, -clip.y, clip.z * pyramid.sign) / clip.w;
        least = min(least, place);
        most = max(most, place.xy);
    }
    // In tiles from the viewport's corner, and a pixel wider.
    let last = vec2f(pyramid.size - 1u);
    let scale = 0.5 * pyramid.viewport.zw / kTilePixels;
    var first_tile = vec2u(clamp((least.xy + 1.0) * scale - 1.0 / kTilePixels, vec2f(), last));
    var last_tile = vec2u(clamp((most + 1.0) * scale + 1.0 / kTilePixels, vec2f(), last));
    var size = pyramid.size;
    var start = 0u;
    while (any(last_tile - first_tile > vec2u(3u))) {
        start += size.x * size.y;
        size = (size + 1u) / 2u;
        first_tile /= 2u;
        last_tile /= 2u;
    }
    var farthest = -1e30;
    for (var y = first_tile.y; y <= last_tile.y; y++) {
        for (var x = first_tile.x; x <= last_tile.x; x++) { farthest = max(farthest, pyramid.depths[start + y * size.x + x]); }
    }
    return least.z > farthest + 1e-6 * abs(farthest);
}

// Takes a rank in a run, with one addition to memory for each run of a workgroup. All its threads call this.
fn enlist(id: u32, thread: u32, run: u32, flags: u32) {
    if (thread < 16u) { atomicStore(&local_counts[thread], 0u); }
    workgroupBarrier();
    var rank = 0u;
    if (run != kNoRun) { rank = atomicAdd(&local_counts[run], 1u); }
    workgroupBarrier();
    if (thread < 16u) {
        let count = atomicLoad(&local_counts[thread]);
        if (count > 0u) { local_starts[thread] = atomicAdd(&tally.counts[thread], count); }
    }
    workgroupBarrier();
    var state = flags;
    if (run != kNoRun) { state |= kListed | (run << 24u) | (rank + local_starts[run]); }
    if (id < sight.count) { states[id] = state; }
}

@compute @workgroup_size(256)
fn find_early(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
    let seen = states[min(at.x, sight.count - 1u)] & kSeen;
    var run = kNoRun;
    if (sight.occludes == 0u || seen != 0u) { run = run_of(at.x); }
    enlist(at.x, thread, run, seen | select(0u, kDrawnEarly, run != kNoRun));
}

@compute @workgroup_size(256)
fn find_late(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
    let drawn = states[min(at.x, sight.count - 1u)] & kDrawnEarly;
    var run = run_of(at.x);
    if (run != kNoRun && is_hidden(at.x)) { run = kNoRun; }
    enlist(at.x, thread, select(kNoRun, run, drawn == 0u), drawn | select(0u, kSeen, run != kNoRun));
}

// Lays a phase's runs end to end, and gives their draws their counts. Returns where they end.
fn lay_out(first_run: u32, start: u32) -> u32 {
    for (var mesh = 0u; mesh < sight.meshes; mesh++) {
        let run = draws[mesh].run - first_run;
        if (run < 16u) { draws[mesh].instances = atomicLoad(&tally.counts[run]) * draws[mesh].copies; }
    }
    var end = start;
    for (var run = 0u; run < 16u; run++) {
        tally.starts[run] = end;
        write_list(first_run + run, end);
        end += atomicExchange(&tally.counts[run], 0u);
    }
    return end;
}

@compute @workgroup_size(1)
fn lay_out_early() { tally.early_total = lay_out(0u, 2u * kLateRuns); }

@compute @workgroup_size(1)
fn lay_out_late() { _ = lay_out(kLateRuns, tally.early_total); }

@compute @workgroup_size(256)
fn fill(@builtin(global_invocation_id) at: vec3u) {
    if (at.x >= sight.count) { return; }
    let state = states[at.x];
    if ((state & kListed) != 0u) { write_list(tally.starts[(state >> 24u) & 15u] + (state & 0xffffffu), at.x); }
}
