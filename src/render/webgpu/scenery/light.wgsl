// The light that leaves a surface, and what the air does to it. Lambert and GGX, with the approximations in
// Guy and Agopian, "Physically Based Rendering in Filament", and Karis, "Physically Based Shading on Mobile".
// Its includer binds `shining`, `clusters`, `shadow_maps` and `shadow_sampler`.
//!include shaders/math/color.wgsl
//!include render/webgpu/lighting/air.wgsl
//!include render/webgpu/lighting/shining.wgsl
//!include render/webgpu/scenery/coat.wgsl
//!include render/webgpu/scenery/view_layout.h

struct Surface {
    position: vec3f,
    normal: vec3f,
    level_normal: vec3f,  // Without bumps.
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
}

// Of a light with an intensity of 1.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let facing = saturate(dot(surface.normal, to_light));
    let seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    let halfway = (to_light + surface.to_eye) * inverseSqrt(max(2.0 + 2.0 * dot(to_light, surface.to_eye), 1e-8));
    let aligned = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let lobe = alpha / (1.0 + aligned * aligned * (alpha * alpha - 1.0));
    let grazing = 1.0 - saturate(dot(halfway, to_light));
    let fresnel = mix(surface.specular, vec3f(1.0), grazing * grazing * grazing * grazing * grazing);
    return (surface.diffuse + fresnel * (0.5 * lobe * lobe / mix(2.0 * facing * seen, facing + seen, alpha))) * facing;
}

// From -1 to 1 across a cascade's map, and from 0 at the highest caster to 1 at its far side.
fn in_cascade(cascade: u32, point: vec3f) -> vec3f {
    let fit = view.cascades[cascade];
    // Any farther, and 16 bits of depth would be coarser than a texel is wide.
    let top = clamp(view.cascades[kCascades].x, fit.z + fit.w, fit.z + 24.0 * fit.w);
    let sunward = point * mat3x3f(around.sun_right, around.sun_up, around.to_sun);
    return vec3f((sunward.xy - fit.xy) / fit.w, (top - sunward.z) / (top - fit.z + fit.w));
}

fn sunlit_in(cascade: u32, point: vec3f) -> f32 {
    let texel = 1.0 / view.shadow_texels;
    let place = vec2f(point.x, -point.y) / 2.0 + 0.5;
    var sum = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let at = place + (vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5) * texel * 1.2;
        sum += textureSampleCompareLevel(shadow_maps, shadow_sampler, vec2f((f32(cascade) + at.x) / f32(kCascades), at.y), point.z - 2.0 / 65536.0);
    }
    return sum / 4.0;
}

// The share of the sun that reaches a surface. Toward its edge, each cascade fades into the next.
fn sunlit(surface: Surface) -> f32 {
    var lit = 0.0;
    var left = 1.0;
    let slant = length(cross(surface.level_normal, around.to_sun));
    for (var cascade = 0u; cascade + 1u < view.lenses && left > 0.0; cascade++) {
        let texel = 2.0 * view.cascades[cascade].w / view.shadow_texels;
        let point = in_cascade(cascade, surface.position + surface.level_normal * texel * (0.4 + 2.0 * slant));
        let inside = 1.0 - 6.0 / view.shadow_texels - max(abs(point.x), abs(point.y));
        let share = left * saturate(inside * 16.0) * f32(point.z < 1.0);
        if (share > 0.0) { lit += share * sunlit_in(cascade, point); }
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
        let light = shining.lights[clusters[next]];
        let offset = light.position - surface.position;
        let square = max(dot(offset, offset), 1e-12);
        let strength = falloff(light, square);
        if (strength > 0.0) { sum += light.color * strength * reflected(surface, offset * inverseSqrt(square)); }
    }
    return sum;
}

fn light_surface(surface: Surface, pixel: vec2f, max_lights: u32) -> vec3f {
    var light = ambient(surface);
    if (dot(surface.normal, around.to_sun) > 0.0 && any(around.sun_color > vec3f())) {
        light += around.sun_color * reflected(surface, around.to_sun) * sunlit(surface);
    }
    if (has(view.flags, SceneryFlag_Lights)) { light += point_lights(surface, pixel, max_lights); }
    return light;
}

fn fogged(light: vec3f, position: vec3f, to_eye: vec3f) -> vec3f {
    if (around.fog_density == 0.0) { return light; }
    return mix(haze(-to_eye), light, clearness(view.eye.y + position.y, to_eye, max(-dot(position, to_eye), 0.0)));
}

fn to_target(light: vec3f) -> vec3f {
    if (has(view.flags, SceneryFlag_DisplaySpace)) { return to_display(light); }
    return min(light, vec3f(65504.0));
}

fn to_eye_from(position: vec3f) -> vec3f {
    return select(unit_or(-position, -view.ahead), -view.ahead, has(view.flags, SceneryFlag_Orthographic));
}

// In the target's numbers, and not premultiplied. `pixel` is counted from the viewport's corner.
fn light_from(coat: Coat, position: vec3f, pixel: vec2f, max_lights: u32) -> vec3f {
    let to_eye = to_eye_from(position);
    var light = coat.color.rgb;
    if (coat.lit) {
        light = light_surface(Surface(position, coat.normal, coat.level_normal, to_eye, light * (1.0 - coat.finish.y),
                                      mix(vec3f(0.04), light, coat.finish.y), max(coat.finish.x, 0.08)), pixel, max_lights);
    }
    return to_target(fogged(light + coat.glow, position, to_eye));
}
