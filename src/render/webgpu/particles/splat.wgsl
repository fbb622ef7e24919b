// Splatting: adds a small additive sprite's light straight into fixed-point sums, which need no order and no list.
//!include effect/records.h
//!include gpu/coverage.wgsl
//!include render/webgpu/particles/expansion.wgsl
//!include render/webgpu/particles/light_sums.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/raster.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

@group(0) @binding(auto) var<storage, read_write> light: array<atomic<u32>>;

var<workgroup> splat_count: atomic<u32>;
var<workgroup> splats: array<Splat, kBatchSize>;

// A sum must saturate and not wrap, but an atomic add whose result is read costs several times one whose result is not.
// So of the sprites fainter than kFaint, only one in kWatchEvery reads it and resets a full sum to kFull. To wrap, a
// sum would have to take kFull / kFaint unchecked adds in a row.
const kWatchEvery = 64u;
const kFaint = 4u * kSplatUnit;

// `offset` is from the splat's corner.
fn add_light(splat: Splat, offset: vec2u, color: vec3f) {
    let word = light_word(halves(splat.corner) + offset);
    // The key is random, so each pixel's dither is too, with no hash. Its bits make a float from 1 to 2.
    let dither = bitcast<f32>(0x3f800000u | ((splat.key + offset.x * 0xc13fa9a9u + offset.y * 0x91e10da5u) >> 9u)) - 1.0;
    let amount = to_fixed_point(color, dither);
    if (all(amount == vec3u())) { return; }
    let words = word + vec3u(0u, 1u, 2u) * light_plane();
    if (splat.key % kWatchEvery != 0u && (amount.r | amount.g | amount.b) < kFaint) {
        atomicAdd(&light[words.r], amount.r);
        atomicAdd(&light[words.g], amount.g);
        atomicAdd(&light[words.b], amount.b);
        return;
    }
    let before = vec3u(atomicAdd(&light[words.r], amount.r), atomicAdd(&light[words.g], amount.g), atomicAdd(&light[words.b], amount.b));
    if (before.r >= kFull) { atomicStore(&light[words.r], kFull); }
    if (before.g >= kFull) { atomicStore(&light[words.g], kFull); }
    if (before.b >= kFull) { atomicStore(&light[words.b], kFull); }
}

// A team of threads covers a sprite together, so that neighbouring threads add to neighbouring words.
const kTeamSize = 4u;
// Where a splat has its stride, in its flags.
const kStrideShift = 16u;

// A fast path for the default look when it faces the camera. It costs a fraction of `fragment_of`.
fn draw_plain_glow(splat: Splat, paint: Paint, look: LookRecord, member: u32) {
    let axes = mat2x3f(splat.across, splat.upward) * (1.0 / splat.inverse_w.z);
    let depth = splat.depths.z * splat.inverse_w.z;
    if (has(splat.flags, StreamFlag_DepthTest) && (depth < 0.0 || depth > 1.0)) { return; }
    let tests_depth = has(splat.flags, StreamFlag_DepthTest) && has(view.flags, ViewFlag_Depth);
    let color = select(paint.color, min(paint.color, vec3f(1.0)), has(view.flags, ViewFlag_DisplaySpace)) * paint.opacity;
    for (var y = 0u; y < halves(splat.size).y; y++) {
        for (var x = member; x < halves(splat.size).x; x += kTeamSize) {
            let point = vec3f(f32(x), f32(y), 1.0) * axes;
            var share = fade(inside_glow(look, dot(point, point)), look.falloff);
            if (tests_depth) { share *= unhidden_share(halves(splat.corner) + vec2u(x, y) + vec2u(view.corner), depth); }
            add_light(splat, vec2u(x, y), color * share);
        }
    }
}

fn draw_splat(splat: Splat, member: u32) {
    let paint = unpack_paint(splat.paint, splat.more_color, splat.details);
    let look = load_LookRecord(paint.look);
    let is_plain = look.kind == LookKind_Glow && look.flags == LookFlag_Additive && look.function == 0u && look.cutoff == 0.0;
    let stride = splat.flags >> kStrideShift;
    let behind_layers = has(view.flags, ViewFlag_Layers) && has(splat.flags, StreamFlag_DepthTest);
    if (is_plain && has(splat.flags, kFacesCamera) && stride == 1u && !behind_layers) {
        draw_plain_glow(splat, paint, look, member);
        return;
    }
    // Each sprite begins at a random pixel, so that many together light them all evenly.
    let start = vec2u(splat.key >> 6u, splat.key >> 19u) % stride;
    for (var y = start.y; y < halves(splat.size).y; y += stride) {
        for (var x = start.x + member * stride; x < halves(splat.size).x; x += kTeamSize * stride) {
            let fragment = fragment_of(splat, paint, look, vec2u(x, y));
            add_light(splat, vec2u(x, y), behind_scenery(splat, fragment, vec2u(x, y)).rgb * f32(stride * stride));
        }
    }
}

fn clear_splats() {
    atomicStore(&splat_count, 0u);
}

// A splat lights one pixel in so many, across and down, and that one the more. It is 1 unless the sprite is too wide
// for a team, or the view's splats are past their limit on coverage. Then all of them together stay within twice that.
fn stride_for(footprint: Footprint) -> u32 {
    let pixels = f32(footprint.size.x * footprint.size.y);
    if (pixels < kPixelsPerPatch) { return 1u; }
    var patches = atomicLoad(&plan.splat_patches);
    if (patches < 1u << 31u) { patches = atomicAdd(&plan.splat_patches, patches_in(pixels)); }
    return u32(ceil(max(f32(patches) * kPixelsPerPatch / max_pixels(view.size), sqrt(pixels) / f32(kWidestSplat))));
}

// Every thread of the workgroup must call it.
fn splat_together(thread: u32, found: Expansion, wanted: bool) {
    if (wanted) {
        var splat = prepare_splat(found.sprite, clip_space(found.sprite), found.footprint, found.key);
        splat.flags |= min(stride_for(found.footprint), 4096u) << kStrideShift;
        splats[atomicAdd(&splat_count, 1u)] = splat;
    }
    workgroupBarrier();
    let waiting = atomicLoad(&splat_count);
    for (var next = thread / kTeamSize; next < waiting; next += kBatchSize / kTeamSize) { draw_splat(splats[next], thread % kTeamSize); }
}
