// What a listed sprite, segment or triangle gives at one pixel of a tile, as the hardware would find it.
//!include effect/records.h
//!include gpu/samples.wgsl
//!include gpu/triangle.wgsl
//!include render/webgpu/particles/corner_values.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/particle/fragment.wgsl

// What is worked out once for each tile, whose corner is `origin`. For a sprite, its `planes_of`. For the others, the x,
// the y and the w of four corners.
fn geometry_of(sprite: SpriteData, flags: u32, origin: vec2f) -> mat3x4f {
    if (!has(flags, LookFlag_Segment | LookFlag_Triangle)) { return planes_of(clip_space(rasterised(sprite, flags)), origin); }
    let rows = transpose(outline_of(sprite, flags));
    let w = rows[3];
    return mat3x4f((w + rows[0]) * (view.size.x / 2.0) - origin.x * w, (w - rows[1]) * (view.size.y / 2.0) - origin.y * w, w);
}

struct Fragment {
    covered: Samples,  // 1 for each sample that it has.
    depth: Samples,
    values: Varyings,  // At the pixel's centre.
    steps: mat2x2f,  // As `shade_quad` takes them. A sprite needs none.
}

// `center` is the pixel's, from the tile's corner.
fn sprite_fragment(sprite: SpriteData, planes: mat3x4f, center: vec2f) -> Fragment {
    let over_w = planes * vec3f(center, 1.0);
    let across = over_w.x + planes[0].x * kSampleX + planes[1].x * kSampleY;
    let upward = over_w.y + planes[0].y * kSampleX + planes[1].y * kSampleY;
    let one = over_w.z + planes[0].z * kSampleX + planes[1].z * kSampleY;
    let covered = Samples(max(abs(across), abs(upward)) <= one) * f32(over_w.z > 0.0);
    return Fragment(covered, over_w.w + planes[0].w * kSampleX + planes[1].w * kSampleY, sprite_values(sprite, over_w.xy / over_w.z), mat2x2f());
}

// A segment's first triangle has the corners 0, 1 and 2, and its second has 3 in the place of 0.
fn triangle_fragment(sprite: SpriteData, flags: u32, rows: mat3x4f, is_second: bool, center: vec2f) -> Fragment {
    let four = transpose(rows);
    let corners = mat3x3f(select(four[0], four[3], is_second), four[1], four[2]);
    let first = select(0u, 3u, is_second);
    let places = mat3x3f(corner_of(sprite, flags, first), corner_of(sprite, flags, 1u), corner_of(sprite, flags, 2u));
    let to_z = transpose(view.projection)[2];
    let found = cover(corners, to_z.xyz * places + to_z.w, center);
    var fragment = Fragment();
    fragment.covered = abs(found.winding);
    fragment.depth = found.depth;
    if (most_of(fragment.covered) > 0.0) {
        let a = corner_values(sprite, flags, first);
        let b = corner_values(sprite, flags, 1u);
        let c = corner_values(sprite, flags, 2u);
        let shares = shares_at(corners, center);
        let points = mat3x2f(a.point, b.point, c.point);
        fragment.values = Varyings(vec4f(), points * shares, a.paint, a.more_color, a.details, places * shares,
                                   mat3x3f(a.normal, b.normal, c.normal) * shares, mat3x4f(a.color, b.color, c.color) * shares);
        fragment.steps = mat2x2f(points * (shares_at(corners, center + vec2f(1.0, 0.0)) - shares), points * (shares_at(corners, center + vec2f(0.0, 1.0)) - shares));
    }
    return fragment;
}
