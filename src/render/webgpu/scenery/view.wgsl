// The view that scenery is drawn into. Positions are in the world's axes, with the eye at the origin.
//!include render/webgpu/scenery/scenery_layout.h
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl

@group(0) @binding(slot) var<uniform> view: SceneryView;

fn to_eye_from(position: vec3f) -> vec3f {
    return select(unit_or(-position, -view.ahead), -view.ahead, has(view.flags, SceneryFlag_Orthographic));
}

// From linear light to the colour space of the target.
fn to_target(light: vec3f) -> vec3f {
    if (has(view.flags, SceneryFlag_DisplaySpace)) { return to_display(light); }
    return min(light, vec3f(65504.0));
}
