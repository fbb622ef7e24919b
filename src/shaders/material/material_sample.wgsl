// A material's values at one point of a surface, before any light.

struct MaterialSample {
    color: vec4f,
    emissive: vec3f,
    normal: vec3f,
    geometric_normal: vec3f,  // Without bumps.
    roughness_metalness: vec2f,
    lit: bool,
    occlusion: f32,  // The share of the sky's light that reaches it.
}
