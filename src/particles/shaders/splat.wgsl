// The compute rasteriser: it adds a sprite's light into fixed-point sums, which need no order.

// A sprite, ready for its pixels. Each row gives a value from (x, y, 1), relative to `corner`.
struct Splat {
    across: vec3f,  // Position across the sprite, over w.
    corner: u32,
    upward: vec3f,
    size: u32,
    inverse_w: vec3f,
    key: u32,
    depths: vec3f,  // Clip z of the two axes and the centre.
    depth_test: u32,
    paint: vec3u,
    details: vec2u,
    more_color: vec4u,
}

// The pixels whose centres a sprite may cover.
struct Footprint {
    first: vec2u,
    size: vec2u,
    whole: bool,  // No corner is behind the camera.
}

// Columns: the two axes and the centre.
fn clip_space(sprite: SpriteData) -> mat3x4f {
    return view.projection * mat3x4f(vec4f(sprite.right, 0.0), vec4f(sprite.up, 0.0), vec4f(sprite.center, 1.0));
}

// (x, y, 1) * w, in pixels from the viewport's top left corner.
fn to_pixels(clip: vec4f) -> vec3f {
    return vec3f(vec2f(clip.w + clip.x, clip.w - clip.y) * view.size / 2.0, clip.w);
}

fn find_footprint(clip: mat3x4f) -> Footprint {
    let spread = abs(clip[0].w) + abs(clip[1].w);
    if (clip[2].w + spread <= 0.0) { return Footprint(); }
    if (clip[2].w - spread <= 1e-6) { return Footprint(vec2u(), vec2u(view.size), false); }

    var low = vec2f(1e30);
    var high = vec2f(-1e30);
    for (var corner = 0u; corner < 4u; corner++) {
        let point = to_pixels(clip * vec3f(f32(corner & 1u) * 2.0 - 1.0, f32(corner & 2u) - 1.0, 1.0));
        low = min(low, point.xy / point.z);
        high = max(high, point.xy / point.z);
    }
    let first = clamp(ceil(low - 0.5), vec2f(), view.size);
    return Footprint(vec2u(first), vec2u(clamp(ceil(high - 0.5), first, view.size) - first), true);
}

fn prepare_splat(sprite: SpriteData, clip: mat3x4f, footprint: Footprint, key: u32) -> Splat {
    // Measuring from the first pixel's centre keeps the inverse precise for a small sprite.
    let origin = vec3f(vec2f(footprint.first) + 0.5, 0.0);
    let x = to_pixels(clip[0]) - origin * clip[0].w;
    let y = to_pixels(clip[1]) - origin * clip[1].w;
    let c = to_pixels(clip[2]) - origin * clip[2].w;
    let determinant = dot(x, cross(y, c));
    let scale = select(0.0, 1.0 / determinant, abs(determinant) > 1e-30);
    return Splat(cross(y, c) * scale, footprint.first.x | (footprint.first.y << 16u),
                 cross(c, x) * scale, footprint.size.x | (footprint.size.y << 16u),
                 cross(x, y) * scale, key,
                 vec3f(clip[0].z, clip[1].z, clip[2].z), stream_of(sprite).flags & StreamFlag_DepthTest,
                 paint_words(sprite), sprite.details.xy, sprite.more_color);
}

fn add_light(sum: u32, amount: u32) {
    if (amount == 0u) { return; }
    // Whoever wraps a sum sets its top bit again, so it ends saturated.
    if (atomicAdd(&light[sum], amount) > 0xffffffffu - amount) { atomicOr(&light[sum], 0x80000000u); }
}

const kTeamSide = 4u;
const kTeamSize = kTeamSide * kTeamSide;

// A team of threads covers a sprite together, so that neighbouring threads add to neighbouring words.
fn draw_splat(splat: Splat, member: u32) {
    let paint = unpack_paint(splat.paint, splat.more_color, splat.details);
    let look = load_LookRecord(paint.look);
    let corner = vec2u(splat.corner & 0xffffu, splat.corner >> 16u);
    let plane = u32(view.size.x) * u32(view.size.y);
    for (var y = member / kTeamSide; y < (splat.size >> 16u); y += kTeamSide) {
        for (var x = member % kTeamSide; x < (splat.size & 0xffffu); x += kTeamSide) {
            let at = vec3f(f32(x), f32(y), 1.0);
            let over_w = vec3f(dot(splat.across, at), dot(splat.upward, at), dot(splat.inverse_w, at));
            if (over_w.z <= 0.0 || any(abs(over_w.xy) > over_w.zz)) { continue; }

            let pixel = corner + vec2u(x, y);
            var seen = 1.0;
            if (splat.depth_test != 0u) {
                let depth = dot(splat.depths, over_w);
                if (depth < 0.0 || depth > 1.0) { continue; }
                if (has(view.flags, ViewFlag_Depth)) { seen = unhidden_share(pixel + vec2u(view.corner), depth); }
                if (seen == 0.0) { continue; }
            }
            if (has(look.flags, LookFlag_Soft)) { seen *= softness(look, pixel + vec2u(view.corner), distance_of(dot(splat.depths, over_w))); }
            let color = min(shade(look, paint, over_w.xy / over_w.z).rgb * seen, vec3f(65504.0));
            // Rounding at random keeps the sum of many faint sprites right.
            let word = pixel.y * u32(view.size.x) + pixel.x;
            let amount = vec3u(color * f32(kSplatUnit) + unit_random(splat.key, word));
            add_light(word, amount.r);
            add_light(word + plane, amount.g);
            add_light(word + 2u * plane, amount.b);
        }
    }
}
