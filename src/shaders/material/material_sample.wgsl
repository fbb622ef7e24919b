// A material's values at one point of a surface, before any light.
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl

struct MaterialSample {
    color: vec4f,
    emissive: vec3f,
    normal: vec3f,
    geometric_normal: vec3f,  // Without bumps.
    roughness_metalness: vec2f,
    lit: bool,
}

// Into one texel of the G-buffer. The emissive channels share an exponent, and the geometric normal need only be rough.
fn pack_material_sample(sampled: MaterialSample) -> vec4u {
    let color = min(sampled.color.rgb, vec3f(65504.0));
    let exponent = ceil(log2(max(max(sampled.emissive.r, sampled.emissive.g), max(sampled.emissive.b, 1e-6))));
    let roughness_metalness = vec2u(round(saturate(sampled.roughness_metalness) * vec2f(255.0, 127.0)));
    let normal = vec2u(round(octahedral_encode(sampled.normal) * 511.0) + 511.0);
    let level = vec2u(round(octahedral_encode(sampled.geometric_normal) * 31.0) + 31.0);
    return vec4u(pack2x16float(color.rg), pack2x16float(vec2f(color.b, 0.0)) | (roughness_metalness.x << 16u) | (roughness_metalness.y << 24u) | (u32(sampled.lit) << 31u),
                 normal.x | (normal.y << 10u) | (level.x << 20u) | (level.y << 26u),
                 pack4x8unorm(vec4f(sampled.emissive * exp2(-exponent), (exponent + 128.0) / 255.0)));
}

fn unpack_material_sample(words: vec4u) -> MaterialSample {
    let emissive = unpack4x8unorm(words.w);
    let normals = vec4f((vec4u(words.z) >> vec4u(0u, 10u, 20u, 26u)) & vec4u(1023u, 1023u, 63u, 63u));
    return MaterialSample(vec4f(unpack2x16float(words.x), unpack2x16float(words.y).x, 1.0), emissive.rgb * exp2(f32(words.w >> 24u) - 128.0),
                octahedral_decode(normals.xy / 511.0 - 1.0), octahedral_decode(normals.zw / 31.0 - 1.0),
                vec2f(f32((words.y >> 16u) & 255u) / 255.0, f32((words.y >> 24u) & 127u) / 127.0), has(words.y, 1u << 31u));
}
