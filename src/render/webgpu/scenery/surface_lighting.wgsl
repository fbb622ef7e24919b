// Lights a material sample by the sky, the sun with its shadows and the point lights, and fogs it. The ambient term
// follows Karis, "Physically Based Shading on Mobile".
//!include render/webgpu/lighting/cluster_lookup.wgsl
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/lighting/visible_lights.wgsl
//!include render/webgpu/scenery/cascades.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/brdf.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl

@group(0) @binding(auto) var shadow_maps: texture_depth_2d;

// 1 for each of three texels in a row that the sun reaches at this depth.
fn lit_texels(first: vec2u, depth: f32) -> vec3f {
    return step(vec3f(depth), vec3f(textureLoad(shadow_maps, first, 0), textureLoad(shadow_maps, first + vec2u(1u, 0u), 0), textureLoad(shadow_maps, first + vec2u(2u, 0u), 0)));
}

// Filters over a square of two texels. It compares by itself, since some Adreno drivers get comparison samplers wrong.
fn sample_shadow(cascade: u32, point: vec3f) -> f32 {
    let corner = (vec2f(point.x, -point.y) / 2.0 + 0.5 + vec2f(f32(cascade), 0.0)) * view.shadow_texels - 1.0;
    let first = vec2u(corner);
    let past = fract(corner);
    let depth = saturate(point.z - 2.0 / 65536.0);
    let rows = mat3x3f(lit_texels(first, depth), lit_texels(first + vec2u(0u, 1u), depth), lit_texels(first + vec2u(0u, 2u), depth));
    return dot(rows * vec3f(1.0 - past.y, 1.0, past.y), vec3f(1.0 - past.x, 1.0, past.x)) / 4.0;
}

// The share of the sun that reaches a surface. Toward its edge, each cascade fades into the next.
fn sun_visibility(surface: Surface) -> f32 {
    var lit = 0.0;
    var left = 1.0;
    let slant = length(cross(surface.geometric_normal, environment.to_sun));
    for (var cascade = 0u; cascade + 1u < view.frustums && left > 0.0; cascade++) {
        let texel = 2.0 * view.cascades[cascade].w / view.shadow_texels;
        let point = in_cascade(cascade, surface.position + surface.geometric_normal * texel * (0.4 + 2.0 * slant));
        let inside = 1.0 - 6.0 / view.shadow_texels - max(abs(point.x), abs(point.y));
        let share = left * saturate(inside * 16.0) * f32(point.z < 1.0);
        if (share > 0.0) { lit += share * sample_shadow(cascade, point); }
        left -= share;
    }
    return lit + left;
}

fn ambient(surface: Surface) -> vec3f {
    let r = surface.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let grazing = min(r.x * r.x, exp2(-9.28 * saturate(dot(surface.normal, surface.to_eye)))) * r.x + r.y;
    let response = vec2f(-1.04, 1.04) * grazing + r.zw;
    let mirrored = sky_light(reflect(-surface.to_eye, surface.normal).y / max(surface.roughness, 0.05));
    return surface.diffuse * sky_light(surface.normal.y) + mirrored * max(surface.specular * response.x + response.y, vec3f());
}

fn point_lights(surface: Surface, pixel: vec2f, max_lights: u32) -> vec3f {
    let list = cluster_at(pixel / view.size, dot(surface.position, view.ahead), max_lights);
    var sum = vec3f();
    for (var next = list.y; next > list.x; next--) {
        let light = visible_lights.list[clusters[next]];
        let offset = light.position - surface.position;
        let square = max(dot(offset, offset), 1e-12);
        let strength = falloff(light, square);
        if (strength > 0.0) { sum += light.color * strength * reflected(surface, offset * inverseSqrt(square)); }
    }
    return sum;
}

fn light_surface(surface: Surface, pixel: vec2f, max_lights: u32) -> vec3f {
    var light = ambient(surface);
    if (dot(surface.normal, environment.to_sun) > 0.0 && any(environment.sun_color > vec3f())) {
        light += environment.sun_color * reflected(surface, environment.to_sun) * sun_visibility(surface);
    }
    if (has(view.flags, SceneryFlag_Lights)) { light += point_lights(surface, pixel, max_lights); }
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
                                      mix(vec3f(0.04), light, sampled.roughness_metalness.y), max(sampled.roughness_metalness.x, 0.08)), pixel, max_lights);
    }
    return to_target(fogged(light + sampled.emissive, position, to_eye));
}
