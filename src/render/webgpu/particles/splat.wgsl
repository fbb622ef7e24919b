// Splatting: adds a small additive sprite's light straight into fixed-point sums, which need no order and no list.
//!include effect/records.h
//!include gpu/coverage.wgsl
//!include render/webgpu/lighting/layer_lookup.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/light_sums.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plain_glow.wgsl
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

@group(0) @binding(auto) var<storage, read_write> light: array<atomic<u32>>;

// A sprite, ready for its pixels.
struct Splat {
    planes: mat3x4f,  // See `planes_of`, or `plain_glow_of`. The origin is the centre of its first pixel.
    corner: u32,
    size: u32,
    key: u32,
    flags: u32,  // StreamFlag_DepthTest and kIsGlow, and above kStrideShift its stride.
    more_color: vec4u,
    paint: vec3u,
    details: vec2u,
}

const kIsGlow = 1u;
const kStrideShift = 16u;

var<workgroup> splat_count: atomic<u32>;
var<workgroup> splats: array<Splat, kBatchSize>;

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// A sum must saturate and not wrap, but an atomic add whose result is read costs several times one whose result is not.
// So of the sprites fainter than kFaint, only one in kWatchEvery reads it and resets a full sum to kFull. To wrap, a
// sum would have to take kFull / kFaint unchecked adds in a row, which has a chance of e^-32.
const kWatchEvery = 1024u;
const kFaint = 4u * kSplatUnit;

// `offset` is from the splat's corner.
fn add_light(splat: Splat, offset: vec2u, color: vec3f) {
    let word = light_word(halves(splat.corner) + offset);
    // The key is random, so each pixel's dither is too, with no hash. Its bits make a float from 1 to 2.
    let dither = bitcast<f32>(0x3f800000u | ((splat.key + offset.x * 0xc13fa9a9u + offset.y * 0x91e10da5u) >> 9u)) - 1.0;
    // Rounding at random keeps the sum of many faint sprites right.
    let amount = vec3u(min(color, vec3f(65504.0)) * f32(kSplatUnit) + dither);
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
const kTeam = vec2u(4u, 4u);

fn draw_plain_glow(splat: Splat, member: vec2u) {
    let depth = splat.planes[0].z;
    if (has(splat.flags, StreamFlag_DepthTest) && depth != saturate(depth)) { return; }
    let tests_depth = has(splat.flags, StreamFlag_DepthTest) && has(view.flags, ViewFlag_Depth);
    for (var y = member.y; y < halves(splat.size).y; y += kTeam.y) {
        for (var x = member.x; x < halves(splat.size).x; x += kTeam.x) {
            var share = plain_glow_at(splat.planes, vec2f(f32(x), f32(y)));
            if (tests_depth) { share *= unhidden_share(halves(splat.corner) + vec2u(x, y) + vec2u(view.corner), depth); }
            add_light(splat, vec2u(x, y), splat.planes[2].rgb * share);
        }
    }
}

// `offset` is from the splat's corner.
fn light_at(splat: Splat, paint: Paint, look: LookRecord, offset: vec2u) -> vec3f {
    let over_w = splat.planes * vec3f(vec2f(offset), 1.0);
    if (over_w.z <= 0.0 || any(abs(over_w.xy) > over_w.zz)) { return vec3f(); }

    let pixel = halves(splat.corner) + offset;
    let depth = over_w.w;
    var seen = 1.0;
    if (has(splat.flags, StreamFlag_DepthTest)) {
        if (depth < 0.0 || depth > 1.0) { return vec3f(); }
        if (has(view.flags, ViewFlag_Depth)) { seen = unhidden_share(pixel + vec2u(view.corner), depth); }
        if (seen == 0.0) { return vec3f(); }
        if (has(view.flags, ViewFlag_Layers)) { seen *= layers_before(pixel, distance_of(depth), kAllTriangles).a; }
    }
    if (has(look.flags, LookFlag_Soft)) { seen *= softness(look, pixel + vec2u(view.corner), distance_of(depth)); }
    return shade(look, paint, over_w.xy / over_w.z, has(view.flags, ViewFlag_DisplaySpace)).rgb * seen;
}

fn draw_splat(splat: Splat, member: vec2u) {
    let paint = unpack_paint(splat.paint, splat.more_color, splat.details);
    let look = load_LookRecord(paint.look);
    let stride = splat.flags >> kStrideShift;
    // Each sprite begins at a random pixel, so that many together light them all evenly.
    let start = vec2u(splat.key >> 6u, splat.key >> 19u) % stride + member * stride;
    for (var y = start.y; y < halves(splat.size).y; y += kTeam.y * stride) {
        for (var x = start.x; x < halves(splat.size).x; x += kTeam.x * stride) {
            add_light(splat, vec2u(x, y), light_at(splat, paint, look, vec2u(x, y)) * f32(stride * stride));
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

fn prepare_splat(sprite: SpriteData, footprint: Footprint, key: u32) -> Splat {
    let clip = clip_space(sprite);
    let look = load_LookRecord(look_of(sprite));
    let stride = min(stride_for(footprint), 4096u);
    var flags = (stream_of(sprite).flags & StreamFlag_DepthTest) | (stride << kStrideShift);
    var planes = mat3x4f();
    if (stride == 1u && is_plain_glow(sprite, look, clip)) {
        planes = plain_glow_of(sprite, look, clip, vec2f(footprint.first) + 0.5);
        flags |= kIsGlow;
    } else {
        planes = planes_of(clip, vec2f(footprint.first) + 0.5);
    }
    return Splat(planes, footprint.first.x | (footprint.first.y << 16u), footprint.size.x | (footprint.size.y << 16u), key, flags,
                 sprite.more_color, paint_words(sprite), sprite.details.xy);
}

// Every thread of the workgroup must call it. `key` is any random number.
fn splat_together(thread: u32, sprite: SpriteData, footprint: Footprint, key: u32, wanted: bool) {
    if (wanted) { splats[atomicAdd(&splat_count, 1u)] = prepare_splat(sprite, footprint, key); }
    workgroupBarrier();
    let waiting = atomicLoad(&splat_count);
    let member = vec2u(thread, thread / kTeam.x) % kTeam;
    for (var next = thread / (kTeam.x * kTeam.y); next < waiting; next += kBatchSize / (kTeam.x * kTeam.y)) {
        if (has(splats[next].flags, kIsGlow)) { draw_plain_glow(splats[next], member); } else { draw_splat(splats[next], member); }
    }
}
