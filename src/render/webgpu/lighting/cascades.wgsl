// Where a point lies in the sun's shadow maps. Points are in the world's axes, with the eye at the origin.
//!include render/webgpu/lighting/cascade_layout.h
//!include render/webgpu/lighting/environment.wgsl

// From -1 to 1 across a cascade's map, and from 0 at the highest caster to 1 at its far side. `cascades` is as in a
// SceneryView.
fn in_cascade(cascades: mat4x4f, cascade: u32, point: vec3f) -> vec3f {
    let fit = cascades[cascade];
    // The range of depth is limited, or 16 bits of it would be coarser than a texel is wide.
    let top = clamp(cascades[kCascades].x, fit.z + fit.w, fit.z + 24.0 * fit.w);
    let sunward = point * mat3x3f(environment.sun_right, environment.sun_up, environment.to_sun);
    return vec3f((sunward.xy - fit.xy) / fit.w, (top - sunward.z) / (top - fit.z + fit.w));
}
