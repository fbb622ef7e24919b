// The corners and sides of a sprite, a ribbon segment or a triangle.
//!include effect/records.h
//!include shaders/math/geometry.wgsl

// From -1 to 1 across a sprite. Corners are numbered as in a strip.
fn point_of(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u) * 2.0, f32(corner & 2u)) - 1.0;
}

// The same, at a corner of a mesh.
fn point_of_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0);
}

// Whether the side that faces the camera is among those that are drawn. `normal` points out of the front.
fn is_side_shown(sides: u32, view_ray: vec3f, normal: vec3f) -> bool {
    return sides == Sides_Both || (dot(normal, view_ray) < 0.0) == (sides == Sides_Front);
}

// The normal at a corner of a mesh, once its axes are these.
fn mesh_normal(axes: mat3x3f, corner: CornerRecord) -> vec3f {
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return unit_or(cofactors * unpack4x8snorm(corner.normal).xyz * sign(determinant(axes)), vec3f(0.0, 0.0, 1.0));
}

// Into sixteen bits.
fn pack_normal(normal: vec3f) -> u32 {
    return pack4x8snorm(vec4f(octahedral_encode(normal), 0.0, 0.0));
}

fn unpack_normal(bits: u32) -> vec3f {
    return octahedral_decode(unpack4x8snorm(bits).xy);
}

// The colour of an end or a corner, from the roots of its opacity and of its light over `scale`.
fn unpack_corner_color(roots: u32, scale: f32) -> vec4f {
    let root = unpack4x8unorm(roots);
    return root * root * vec4f(vec3f(scale), 1.0);
}

// From 0 to 1: a depth that passes any test, so that a sprite with no test needs no pipeline of its own.
fn foremost_depth(reversed: bool) -> f32 {
    return select(1e-7, 1.0 - 1e-6, reversed);
}
