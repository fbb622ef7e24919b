// A decal is a sprite that is projected on to the scene within a box round it. What is rasterised is a rectangle that
// covers the box, with no test of depth, and each pixel finds its own point of the sprite from the scene's depth.
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/particle/decal_box.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/soft.wgsl

// From the values at a point of the sprite to those at that point of its rectangle. The centre goes in `point` and in
// the last of `color`.
fn on_decal_cover(look: LookRecord, given: Varyings, center: vec3f, is_perspective: bool) -> Varyings {
    var values = given;
    values.place = decal_cover(look, center, mat2x3f(given.normal, given.color.xyz), is_perspective) * vec3f(given.point, 1.0);
    values.point = center.xy;
    values.color.w = center.z;
    return values;
}

// `projects` says that the view's decals are more than plain sprites.
fn meets_scene(look: LookRecord, has_depth: bool, projects: bool) -> bool {
    return has_depth && has(look.flags, LookFlag_Soft | select(0u, LookFlag_Decal, projects));
}

struct Meeting {
    values: Varyings,  // For a decal, those that its sprite has at that point of the scene.
    share: f32,  // That shows. A decal fades toward the top and the bottom of its box.
}

// At a pixel of a decal or a soft particle, behind which the scene is `gap` metres deeper. `view_ray` has any length.
fn meet_scene(look: LookRecord, input: Varyings, view_ray: vec3f, gap: f32) -> Meeting {
    if (!has(look.flags, LookFlag_Decal)) { return Meeting(input, soft_share(look, gap)); }
    var values = input;
    values.place += view_ray / max(-view_ray.z, 1e-9) * clamp(gap, -1e6, 1e6);
    let box = decal_box(look, mat2x3f(input.normal, input.color.xyz));
    let across = mat3x3f(cross(box[1], box[2]), cross(box[2], box[0]), cross(box[0], box[1]));
    let own = (values.place - vec3f(input.point, input.color.w)) * across / max(dot(box[0], across[0]), 1e-25);
    values.point = own.xy;
    return Meeting(values, select(0.0, saturate(2.0 - 2.0 * abs(own.z)), all(abs(own) < vec3f(1.0))));
}
