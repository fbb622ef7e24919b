// What quads and tiles share: the list of sprites in drawing order, and the light on them.
//!include render/webgpu/lighting/cluster_lookup.wgsl
//!include render/webgpu/lighting/environment.wgsl
//!include render/webgpu/lighting/sky_and_fog.wgsl
//!include render/webgpu/lighting/visible_lights.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl

@group(0) @binding(auto) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(auto) var<storage, read> order: array<vec2u>;
@group(0) @binding(auto) var<uniform> draw: Draw;

// As in draw_plan.wgsl.
struct Draw {
    plan: DrawPlan,
    multiplied: array<vec4u, kGridColumns * kGridRows / 4u>,
}

// Of the draw's quads.
fn sprite_at(quad: u32) -> SpriteData {
    return sprites[order[draw.plan.first + quad].y];
}

// The diffuse light at a pixel of the viewport and a place in view space. A `solid` uses `own_normal`. A sprite takes
// its normal from `point`, as if it were a ball, and light wraps round it as it does through smoke.
fn light_on(pixel: vec2f, place: vec3f, point: vec2f, own_normal: vec3f, solid: bool) -> vec4f {
    let axes = mat3x3f(view.view[0].xyz, view.view[1].xyz, view.view[2].xyz);
    let view_ray = select(place, vec3f(0.0, 0.0, -1.0), view.projection[2].w == 0.0);
    let facing = select(vec3f(point, 0.8), own_normal * select(1.0, -1.0, dot(own_normal, view_ray) > 0.3 * length(view_ray)), solid);
    let normal = unit_or(facing, vec3f(0.0, 0.0, 1.0)) * axes;
    let wrap = select(0.6, 0.0, solid);
    var sum = sky_light(normal.y) + environment.sun_color * saturate((dot(normal, environment.to_sun) + wrap) / (1.0 + wrap));
    var list = vec2u();
    if (has(view.flags, ViewFlag_Lit)) { list = cluster_at(pixel / view.size, -place.z, draw.plan.max_lights); }
    for (var next = list.y; next > list.x; next--) {
        let point_light = visible_lights.list[clusters[next]];
        let offset = point_light.position - place * axes;
        sum += point_light.color * falloff(point_light, dot(offset, offset)) * saturate((dot(normal, unit_or(offset, normal)) + wrap) / (1.0 + wrap));
    }
    return vec4f(select(sum, to_display(sum), has(view.flags, ViewFlag_DisplaySpace)), 1.0);
}
