// What splats and tiles, the two compute rasterisers, share: which pixels a sprite covers, and its colour at one.
//!include effect/records.h
//!include render/webgpu/lighting/layer_lookup.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

// A sprite, ready for its pixels. Each row gives a value from (x, y, 1), relative to `corner`.
struct Splat {
    across: vec3f,  // Position across the sprite, over w.
    corner: u32,
    upward: vec3f,
    size: u32,
    inverse_w: vec3f,
    key: u32,
    depths: vec3f,  // Clip z of the two axes and the centre.
    flags: u32,  // StreamFlag_DepthTest and kFacesCamera.
    paint: vec3u,
    details: vec2u,
    more_color: vec4u,
}

// A flag of a splat that is all at one depth.
const kFacesCamera = 1u;

fn prepare_splat(sprite: SpriteData, clip: mat3x4f, footprint: Footprint, key: u32) -> Splat {
    // Measuring from the first pixel's centre keeps the inverse precise for a small sprite.
    let origin = vec3f(vec2f(footprint.first) + 0.5, 0.0);
    let x = to_pixels(clip[0]) - origin * clip[0].w;
    let y = to_pixels(clip[1]) - origin * clip[1].w;
    let c = to_pixels(clip[2]) - origin * clip[2].w;
    let determinant = dot(x, cross(y, c));
    let scale = select(0.0, 1.0 / determinant, abs(determinant) > 1e-30);
    let level = all(vec4f(clip[0].zw, clip[1].zw) == vec4f()) && scale != 0.0;
    let flags = (stream_of(sprite).flags & StreamFlag_DepthTest) | select(0u, kFacesCamera, level);
    return Splat(cross(y, c) * scale, footprint.first.x | (footprint.first.y << 16u),
                 cross(c, x) * scale, footprint.size.x | (footprint.size.y << 16u),
                 cross(x, y) * scale, key,
                 vec3f(clip[0].z, clip[1].z, clip[2].z), flags,
                 paint_words(sprite), sprite.details.xy, sprite.more_color);
}

struct Fragment {
    color: vec4f,  // Premultiplied. Zero where the sprite is not seen.
    point: vec2f,
    depth: f32,
}

// `offset` is from the splat's corner.
fn fragment_of(splat: Splat, paint: Paint, look: LookRecord, offset: vec2u) -> Fragment {
    let at = vec3f(vec2f(offset), 1.0);
    let over_w = vec3f(dot(splat.across, at), dot(splat.upward, at), dot(splat.inverse_w, at));
    if (over_w.z <= 0.0 || any(abs(over_w.xy) > over_w.zz)) { return Fragment(); }

    let pixel = halves(splat.corner) + offset + vec2u(view.corner);
    let depth = dot(splat.depths, over_w);
    var seen = 1.0;
    if (has(splat.flags, StreamFlag_DepthTest)) {
        if (depth < 0.0 || depth > 1.0) { return Fragment(); }
        if (has(view.flags, ViewFlag_Depth)) { seen = unhidden_share(pixel, depth); }
        if (seen == 0.0) { return Fragment(); }
    }
    if (has(look.flags, LookFlag_Soft)) { seen *= softness(look, pixel, distance_of(depth)); }
    let point = over_w.xy / over_w.z;
    return Fragment(shade(look, paint, point, has(view.flags, ViewFlag_DisplaySpace)) * seen, point, depth);
}

// A fragment's colour, as seen through any transparent scenery in front of it.
fn behind_scenery(splat: Splat, fragment: Fragment, offset: vec2u) -> vec4f {
    if (!has(view.flags, ViewFlag_Layers) || !has(splat.flags, StreamFlag_DepthTest) || all(fragment.color == vec4f())) { return fragment.color; }
    let front = layers_before(halves(splat.corner) + offset, distance_of(fragment.depth), kAllTriangles);
    return vec4f(seen_through(front, fragment.color.rgb, vec3f(fragment.color.a)), fragment.color.a);
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// In the units of the sums. Rounding at random keeps the sum of many faint sprites right.
fn to_fixed_point(color: vec3f, random: f32) -> vec3u {
    return vec3u(min(color, vec3f(65504.0)) * f32(kSplatUnit) + random);
}

// A sum that has this bit is saturated.
const kFull = 0x80000000u;
