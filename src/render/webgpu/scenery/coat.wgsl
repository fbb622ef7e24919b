// What a material comes to at one point, before any light.
//!include shaders/math/geometry.wgsl

struct Coat {
    color: vec4f,
    glow: vec3f,
    normal: vec3f,
    level_normal: vec3f,  // Without bumps.
    finish: vec2f,  // Roughness and metalness.
    lit: bool,
}

// For deferred shading. The glow's channels share an exponent, and the level normal need only be rough.
fn pack_coat(coat: Coat) -> vec4u {
    let color = min(coat.color.rgb, vec3f(65504.0));
    let exponent = ceil(log2(max(max(coat.glow.r, coat.glow.g), max(coat.glow.b, 1e-6))));
    let finish = vec2u(round(saturate(coat.finish) * vec2f(255.0, 127.0)));
    let normal = vec2u(round(fold_normal(coat.normal) * 511.0) + 511.0);
    let level = vec2u(round(fold_normal(coat.level_normal) * 31.0) + 31.0);
    return vec4u(pack2x16float(color.rg), pack2x16float(vec2f(color.b, 0.0)) | (finish.x << 16u) | (finish.y << 24u) | (u32(coat.lit) << 31u),
                 normal.x | (normal.y << 10u) | (level.x << 20u) | (level.y << 26u),
                 pack4x8unorm(vec4f(coat.glow * exp2(-exponent), (exponent + 128.0) / 255.0)));
}

fn unpack_coat(words: vec4u) -> Coat {
    let glow = unpack4x8unorm(words.w);
    let normals = vec4f((vec4u(words.z) >> vec4u(0u, 10u, 20u, 26u)) & vec4u(1023u, 1023u, 63u, 63u));
    return Coat(vec4f(unpack2x16float(words.x), unpack2x16float(words.y).x, 1.0), glow.rgb * exp2(f32(words.w >> 24u) - 128.0),
                unfold_normal(normals.xy / 511.0 - 1.0), unfold_normal(normals.zw / 31.0 - 1.0),
                vec2f(f32((words.y >> 16u) & 255u) / 255.0, f32((words.y >> 24u) & 127u) / 127.0), has(words.y, 1u << 31u));
}
