// The light on a lit particle, from the sky, the sun with its shadows, and the lights of its cluster.
//!include render/webgpu/lighting/cluster_lookup.wgsl
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/lighting/sun_shadow.wgsl
//!include render/webgpu/lighting/visible_lights.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/particle/diffuse.wgsl

fn sum_of_lights(list: vec2u, axes: mat3x3f, place: vec3f, facet: Facet, has_spots: bool) -> vec3f {
    var sum = vec3f();
    for (var next = list.y; next > list.x; next--) {
        let lamp = visible_lights.list[clusters[next]];
        let offset = lamp.position - place * axes;
        let way = unit_or(offset, facet.normal * axes);
        var strength = falloff(lamp, dot(offset, offset));
        if (has_spots) { strength *= cone_falloff(lamp.cone, way); }
        sum += lamp.color * strength * diffuse_share(facet, axes * way);
    }
    return sum;
}

// At a pixel of the viewport and a place in view space.
fn light_on(pixel: vec2f, place: vec3f, facet: Facet, max_lights: u32) -> vec4f {
    let axes = mat3x3f(view.view[0].xyz, view.view[1].xyz, view.view[2].xyz);
    var sun = environment.sun_color * diffuse_share(facet, axes * environment.to_sun);
    // Particles cast no shadows, so they need no offset from their own.
    if (view.shadow_texels > 0.0 && any(sun > vec3f())) { sun *= sun_visibility(view.cascades, view.shadow_texels, place * axes, vec3f()); }
    var sum = sky_light(dot(facet.normal, axes[1])) * ambient_share(facet) + sun;
    if (has(view.flags, ViewFlag_Lit)) {
        let list = cluster_at(pixel / view.size, -place.z, max_lights);
        if (visible_lights.grid.spots > 0u) {
            sum += sum_of_lights(list, axes, place, facet, true);
        } else {
            sum += sum_of_lights(list, axes, place, facet, false);
        }
    }
    return vec4f(select(sum, to_display(sum), has(view.flags, ViewFlag_DisplaySpace)), 1.0);
}
