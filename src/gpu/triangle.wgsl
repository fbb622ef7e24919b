// Rasterising a triangle in a kernel. A corner is (x, y, 1) * w, in pixels, so none need be clipped to the near plane.
//!include gpu/samples.wgsl

// From clip space, for a viewport of this size.
fn to_pixels(clip: vec4f, size: vec2f) -> vec3f {
    return vec3f(vec2f(clip.w + clip.x, clip.w - clip.y) * size / 2.0, clip.w);
}

// A corner, from each sample.
struct Offsets {
    x: Samples,
    y: Samples,
}

fn offsets_of(corner: vec3f, center: vec2f) -> Offsets {
    return Offsets(corner.x - (center.x + kSampleX) * corner.z, corner.y - (center.y + kSampleY) * corner.z);
}

// 1 or 0, for the two sides of an edge. It compares the products and does not subtract them, which a compiler might fuse:
// so the two triangles at an edge always agree. A sample on the edge goes to the right and down, as in hardware.
fn side_of(a: Offsets, b: Offsets) -> Samples {
    let left = a.x * b.y;
    let right = a.y * b.x;
    return Samples(select(left > right, select(a.y > b.y, a.x < b.x, a.y == b.y), left == right));
}

struct Covered {
    winding: Samples,  // 1 where it covers a sample and runs clockwise on the screen, -1 if anticlockwise, and else 0.
    depth: Samples,
}

// At the pixel with this centre. `z` is that of each corner in clip space.
fn cover(corners: mat3x3f, z: vec3f, center: vec2f) -> Covered {
    let a = offsets_of(corners[0], center);
    let b = offsets_of(corners[1], center);
    let c = offsets_of(corners[2], center);
    let sides = side_of(b, c) + side_of(c, a) + side_of(a, b);
    let weights = array(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    let w = weights[0] * corners[0].z + weights[1] * corners[1].z + weights[2] * corners[2].z;
    let winding = select(Samples(sides == Samples(3.0)), -Samples(sides == Samples(0.0)), w < Samples(0.0)) * abs(sign(w));
    return Covered(winding, (weights[0] * z.x + weights[1] * z.y + weights[2] * z.z) / select(w, Samples(1.0), w == Samples(0.0)));
}

// How much each corner counts at a point, in perspective. The point may lie outside.
fn shares_at(corners: mat3x3f, point: vec2f) -> vec3f {
    let rows = transpose(corners);
    let weights = cross(rows[0] - point.x * rows[2], rows[1] - point.y * rows[2]);
    return weights / dot(weights, vec3f(1.0));
}
