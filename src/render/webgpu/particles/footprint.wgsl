// Where on the screen a sprite, segment or triangle lies.
//!include effect/records.h
//!include gpu/triangle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/decal_box.wgsl
//!include shaders/particle/outline.wgsl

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

// Takes (x, y, 1), in pixels from `origin`, to a place across and up a sprite and 1, all over w, and then its depth. An
// origin near the sprite keeps that precise. It is zero for a sprite that is seen edge on.
fn planes_of(clip: mat3x4f, origin: vec2f) -> mat3x4f {
    let x = to_pixels(clip[0], view.size) - vec3f(origin * clip[0].w, 0.0);
    let y = to_pixels(clip[1], view.size) - vec3f(origin * clip[1].w, 0.0);
    let c = to_pixels(clip[2], view.size) - vec3f(origin * clip[2].w, 0.0);
    let determinant = dot(x, cross(y, c));
    let rows = mat3x3f(cross(y, c), cross(c, x), cross(x, y)) * select(0.0, 1.0 / determinant, abs(determinant) > 1e-30);
    return transpose(mat4x3f(rows[0], rows[1], rows[2], rows * vec3f(clip[0].z, clip[1].z, clip[2].z)));
}

// For a sprite. It is cheaper than `footprint_within`, and no larger than it must be.
fn find_footprint(clip: mat3x4f) -> Footprint {
    let spread = abs(clip[0].w) + abs(clip[1].w);
    if (clip[2].w + spread <= 0.0) { return Footprint(); }
    if (clip[2].w - spread <= 1e-6) { return Footprint(vec2u(), vec2u(view.size), false); }

    var low = vec2f(1e30);
    var high = vec2f(-1e30);
    for (var corner = 0u; corner < 4u; corner++) {
        let point = to_pixels(clip * vec3f(f32(corner & 1u) * 2.0 - 1.0, f32(corner & 2u) - 1.0, 1.0), view.size);
        low = min(low, point.xy / point.z);
        high = max(high, point.xy / point.z);
    }
    let first = clamp(ceil(low - 0.5), vec2f(), view.size);
    return Footprint(vec2u(first), vec2u(clamp(ceil(high - 0.5), first, view.size) - first), true);
}

// In view space. `flags` are its look's. A triangle's fourth corner is its third.
fn corner_of(sprite: SpriteData, flags: u32, corner: u32) -> vec3f {
    let point = point_of(corner);
    let end = select(sprite.center, sprite.right, point.x > 0.0);
    if (has(flags, LookFlag_Segment)) {
        let depths = unpack2x16float(sprite.color);
        return end + select(vec3f(unpack2x16float(sprite.details.z), depths.x), vec3f(unpack2x16float(sprite.details.w), depths.y), point.x > 0.0) * point.y;
    }
    if (has(flags, LookFlag_Triangle)) { return select(end, sprite.up, point.y > 0.0); }
    return sprite.center + sprite.right * point.x + sprite.up * point.y;
}

// Otherwise a decal is a plain sprite. `flags` are its look's.
fn is_projected(flags: u32) -> bool {
    return has(flags, LookFlag_Decal) && has(view.flags, ViewFlag_Decals);
}

// The sprite itself, or the rectangle that covers a decal.
fn rasterised(sprite: SpriteData, flags: u32) -> SpriteData {
    var result = sprite;
    if (is_projected(flags)) {
        let cover = decal_cover(load_LookRecord(look_of(sprite)), sprite.center, mat2x3f(sprite.right, sprite.up), view.projection[2].w != 0.0);
        result.right = cover[0];
        result.up = cover[1];
        result.center = cover[2];
    }
    return result;
}

// Its corners in clip space.
fn outline_of(given: SpriteData, flags: u32) -> mat4x4f {
    let sprite = rasterised(given, flags);
    return view.projection * mat4x4f(vec4f(corner_of(sprite, flags, 0u), 1.0), vec4f(corner_of(sprite, flags, 1u), 1.0),
                                     vec4f(corner_of(sprite, flags, 2u), 1.0), vec4f(corner_of(sprite, flags, 3u), 1.0));
}

// Every pixel that an outline touches, since any of its samples may be covered.
fn footprint_within(outline: mat4x4f) -> Footprint {
    let rows = transpose(outline);
    let w = rows[3];
    if (all(rows[0] > w) || all(rows[0] < -w) || all(rows[1] > w) || all(rows[1] < -w) || all(w <= vec4f())) { return Footprint(); }
    if (any(w <= vec4f(1e-6))) { return Footprint(vec2u(), vec2u(view.size), false); }
    let x = (w + rows[0]) / w;
    let y = (w - rows[1]) / w;
    let low = min(min(vec2f(x.x, y.x), vec2f(x.y, y.y)), min(vec2f(x.z, y.z), vec2f(x.w, y.w))) * view.size / 2.0;
    let high = max(max(vec2f(x.x, y.x), vec2f(x.y, y.y)), max(vec2f(x.z, y.z), vec2f(x.w, y.w))) * view.size / 2.0;
    let first = clamp(floor(low), vec2f(), view.size);
    return Footprint(vec2u(first), vec2u(clamp(ceil(high), first, view.size) - first), true);
}

const kGrid = vec2u(kGridColumns, kGridRows);

// Of a grid over the view.
fn cell_at(pixel: vec2u, grid: vec2u) -> vec2u {
    return min(vec2u(vec2f(pixel) * vec2f(grid) / view.size), grid - 1u);
}

// The first and the last cell of a footprint that is not empty.
fn cells_of(footprint: Footprint, grid: vec2u) -> vec4u {
    return vec4u(cell_at(footprint.first, grid), cell_at(footprint.first + footprint.size - 1u, grid));
}
