// Lights a material sample by the sky, the sun with its shadows and its cluster's lights, and fogs it. The ambient term
// follows Karis, "Physically Based Shading on Mobile".
//!include render/webgpu/lighting/cluster_lookup.wgsl
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/lighting/sun_shadow.wgsl
//!include render/webgpu/lighting/visible_lights.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/brdf.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl

fn ambient(surface: Surface) -> vec3f {
    let r = surface.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let grazing = min(r.x * r.x, exp2(-9.28 * saturate(dot(surface.normal, surface.to_eye)))) * r.x + r.y;
    let response = vec2f(-1.04, 1.04) * grazing + r.zw;
    let mirrored = sky_light(reflect(-surface.to_eye, surface.normal).y / max(surface.roughness, 0.05));
    return surface.diffuse * sky_light(surface.normal.y) + mirrored * max(surface.specular * response.x + response.y, vec3f());
}

fn sum_of_lights(surface: Surface, list: vec2u, has_spots: bool) -> vec3f {
    var sum = vec3f();
    for (var next = list.y; next > list.x; next--) {
        let light = visible_lights.list[clusters[next]];
        let offset = light.position - surface.position;
        let square = max(dot(offset, offset), 1e-12);
        var strength = falloff(light, square);
        if (strength > 0.0) {
            let way = offset * inverseSqrt(square);
            if (has_spots) { strength *= cone_falloff(light.cone, way); }
            sum += light.color * strength * reflected(surface, way);
        }
    }
    return sum;
}

fn cluster_lights(surface: Surface, pixel: vec2f, max_lights: u32) -> vec3f {
    let list = cluster_at(pixel / view.size, dot(surface.position, view.ahead), max_lights);
    if (visible_lights.grid.spots > 0u) { return sum_of_lights(surface, list, true); }
    return sum_of_lights(surface, list, false);
}

fn light_surface(surface: Surface, occlusion: f32, pixel: vec2f, max_lights: u32) -> vec3f {
    var light = ambient(surface) * occlusion;
    if (dot(surface.normal, environment.to_sun) > 0.0 && any(environment.sun_color > vec3f())) {
        var sun = environment.sun_color;
        if (view.frustums > 1u) { sun *= sun_visibility(view.cascades, view.shadow_texels, surface.position, surface.geometric_normal); }
        light += sun * reflected(surface, environment.to_sun);
    }
    if (has(view.flags, SceneryFlag_Lights)) { light += cluster_lights(surface, pixel, max_lights); }
    return light;
}

fn fogged(light: vec3f, position: vec3f, to_eye: vec3f) -> vec3f {
    if (environment.fog_density == 0.0) { return light; }
    return mix(fog_color_along(-to_eye), light, fog_transmittance(view.eye.y + position.y, to_eye, max(-dot(position, to_eye), 0.0)));
}

// In the target's colour space, and not premultiplied. `pixel` is counted from the viewport's corner.
fn light_material(sampled: MaterialSample, position: vec3f, pixel: vec2f, max_lights: u32) -> vec3f {
    let to_eye = to_eye_from(position);
    var light = sampled.color.rgb;
    if (sampled.lit) {
        light = light_surface(Surface(position, sampled.normal, sampled.geometric_normal, to_eye, light * (1.0 - sampled.roughness_metalness.y),
                                      mix(vec3f(0.04), light, sampled.roughness_metalness.y), max(sampled.roughness_metalness.x, 0.08)), sampled.occlusion, pixel, max_lights);
    }
    return to_target(fogged(light + sampled.emissive, position, to_eye));
}
