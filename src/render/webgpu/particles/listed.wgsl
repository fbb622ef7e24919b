// What quads and tiles share: the list of sprites, and the light on them.
//!include shaders/math/color.wgsl
//!include gpu/coverage.wgsl
//!include render/webgpu/lighting/air.wgsl
//!include render/webgpu/lighting/shining.wgsl
//!include render/webgpu/particles/frame.wgsl
//!include render/webgpu/particles/shade.wgsl

@group(0) @binding(2) var<storage, read> sprites: array<SpriteData>;
@group(0) @binding(3) var<storage, read> order: array<vec2u>;
@group(0) @binding(4) var<storage, read> draw: Draw;
@group(0) @binding(5) var<storage, read> shining: Shining;
@group(0) @binding(6) var<storage, read> clusters: array<u32>;

// What a matte surface is multiplied by, at a pixel of the viewport and a place in view space. A sprite is lit by its
// `point`, as a ball that light wraps round, as it does through smoke; a `solid` is lit by its normal.
fn light_on(pixel: vec2f, place: vec3f, point: vec2f, own_normal: vec3f, solid: bool) -> vec4f {
    let axes = mat3x3f(view.view[0].xyz, view.view[1].xyz, view.view[2].xyz);
    let sight = select(place, vec3f(0.0, 0.0, -1.0), view.projection[2].w == 0.0);
    let facing = select(vec3f(point, 0.8), own_normal * select(1.0, -1.0, dot(own_normal, sight) > 0.3 * length(sight)), solid);
    let normal = unit_or(facing, vec3f(0.0, 0.0, 1.0)) * axes;
    let wrap = select(0.6, 0.0, solid);
    var sum = sky_light(normal.y) + around.sun_color * saturate((dot(normal, around.to_sun) + wrap) / (1.0 + wrap));
    var list = vec2u();
    if (has(view.flags, ViewFlag_Lit)) { list = cluster_at(pixel / view.size, -place.z, affordable_lights(draw.patches, view.size)); }
    for (var next = list.y; next > list.x; next--) {
        let lamp = shining.lights[clusters[next]];
        let offset = lamp.position - place * axes;
        sum += lamp.color * falloff(lamp, dot(offset, offset)) * saturate((dot(normal, unit_or(offset, normal)) + wrap) / (1.0 + wrap));
    }
    return vec4f(select(sum, to_display(sum), has(view.flags, ViewFlag_DisplaySpace)), 1.0);
}
