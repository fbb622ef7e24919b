// Reading the sun's shadow maps, for scenery and for particles.
//!include render/webgpu/lighting/cascade_layout.h
//!include render/webgpu/lighting/cascades.wgsl
//!include render/webgpu/lighting/environment.wgsl

@group(0) @binding(auto) var shadow_maps: texture_depth_2d;

// 1 for each of three texels in a row that the sun reaches at this depth.
fn lit_texels(first: vec2u, depth: f32) -> vec3f {
    return step(vec3f(depth), vec3f(textureLoad(shadow_maps, first, 0), textureLoad(shadow_maps, first + vec2u(1u, 0u), 0), textureLoad(shadow_maps, first + vec2u(2u, 0u), 0)));
}

// Filters over a square of two texels. It compares by itself, since some Adreno drivers get comparison samplers wrong.
fn sample_shadow(cascade: u32, texels: f32, point: vec3f) -> f32 {
    let corner = (vec2f(point.x, -point.y) / 2.0 + 0.5 + vec2f(f32(cascade), 0.0)) * texels - 1.0;
    let first = vec2u(corner);
    let past = fract(corner);
    let depth = saturate(point.z - 2.0 / 65536.0);
    let rows = mat3x3f(lit_texels(first, depth), lit_texels(first + vec2u(0u, 1u), depth), lit_texels(first + vec2u(0u, 2u), depth));
    return dot(rows * vec3f(1.0 - past.y, 1.0, past.y), vec3f(1.0 - past.x, 1.0, past.x)) / 4.0;
}

// The share of the sun that reaches a surface, if each map is `texels` across. Toward its edge, each cascade fades into
// the next.
fn sun_visibility(cascades: mat4x4f, texels: f32, position: vec3f, normal: vec3f) -> f32 {
    var lit = 0.0;
    var left = 1.0;
    let slant = length(cross(normal, environment.to_sun));
    for (var cascade = 0u; cascade < kCascades && left > 0.0; cascade++) {
        let texel = 2.0 * cascades[cascade].w / texels;
        let point = in_cascade(cascades, cascade, position + normal * texel * (0.4 + 2.0 * slant));
        let inside = 1.0 - 6.0 / texels - max(abs(point.x), abs(point.y));
        let share = left * saturate(inside * 16.0) * f32(point.z < 1.0);
        if (share > 0.0) { lit += share * sample_shadow(cascade, texels, point); }
        left -= share;
    }
    return lit + left;
}
