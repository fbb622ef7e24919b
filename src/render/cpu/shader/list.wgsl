// The shader that draws a list with any graphics API. It asks for no more than OpenGL ES 3.0 has.
// web/scripts/list_shader.ts joins and translates it, into ../generated.
//!include effect/records.h
//!include render/cpu/list_record.wgsl
//!include render/cpu/list_uniform.h
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/light.wgsl
//!include shaders/math/projection.wgsl
//!include shaders/particle/decal.wgsl
//!include shaders/particle/diffuse.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

struct ListBlock {
    view: ListUniform,
    lights: array<ShaderLight, kMaxListLights>,
}

@group(0) @binding(auto) var<uniform> uniforms: ListBlock;
@group(0) @binding(auto) var looks: texture_2d<u32>;
@group(0) @binding(auto) var scene_depth: texture_2d<f32>;
@group(0) @binding(auto) var scene_color: texture_2d<f32>;

// The script has the records' loaders call this, in place of reading a buffer.
fn heap_cell(address: u32) -> vec4u {
    return textureLoad(looks, vec2u(address % kLookTableWidth, address / kLookTableWidth), 0);
}

fn view_has(flag: u32) -> bool {
    return has(uniforms.view.flags, flag);
}

// Clip space's z over its w, from what a depth buffer holds.
fn clip_depth(depth: f32) -> f32 {
    return select(depth, 2.0 * depth - 1.0, view_has(ListFlag_SignedDepth));
}

// A host that has no depth to give binds a texture of one texel.
fn has_depth() -> bool {
    return any(textureDimensions(scene_depth) > vec2u(1u));
}

@vertex
fn vertex(@builtin(vertex_index) vertex_number: u32, @location(0) a: vec4u, @location(1) b: vec4u, @location(2) c: vec4u, @location(3) d: vec4u) -> Varyings {
    var output = record_vertex(Record(a, b, c, d), vertex_number, uniforms.view.projection, view_has(ListFlag_DisplaySpace), view_has(ListFlag_Octagons), view_has(ListFlag_Decals) && has_depth());
    output.position = uniforms.view.projection * vec4f(output.place, 1.0);
    if (!has(output.details.z, StreamFlag_DepthTest)) { output.position.z = output.position.w * clip_depth(foremost_depth(view_has(ListFlag_ReversedDepth))); }
    return output;
}

// Metres from a fragment to the scene behind it.
fn gap_behind(input: Varyings) -> f32 {
    let depth = textureLoad(scene_depth, vec2u(input.position.xy), 0).x;
    return distance_ahead(uniforms.view.projection, clip_depth(depth)) + input.place.z;
}

fn distorted(input: Varyings, paint: Paint, cover: f32) -> vec4f {
    let view = uniforms.view;
    let shift = heat_shift(paint, input.point, cover) * vec2f(1.0, select(1.0, -1.0, view_has(ListFlag_RowsFromBottom)));
    let pixel = clamp(input.position.xy + shift / pixel_size(view.projection, view.size.y, input.place), view.corner + 0.5, view.corner + view.size - 0.5);
    return textureSampleLevel(scene_color, atlas_sampler, pixel / vec2f(textureDimensions(scene_color)), 0.0) * heat_share(cover);
}

fn sum_of_lights(place: vec3f, facet: Facet, has_spots: bool) -> vec3f {
    var sum = vec3f();
    for (var number = 0u; number < uniforms.view.light_count; number++) {
        let light = uniforms.lights[number];
        let offset = light.position - place;
        let way = unit_or(offset, facet.normal);
        var strength = point_falloff(dot(offset, offset), light.inverse_range, light.size_squared);
        if (has_spots) { strength *= cone_falloff(light.cone, way); }
        sum += light.color * strength * diffuse_share(facet, way);
    }
    return sum;
}

fn light_on(input: Varyings, facet: Facet) -> vec4f {
    let view = uniforms.view;
    var sum = hemisphere_light(view.ground_color.rgb, view.sky_color.rgb, dot(facet.normal, view.up)) * ambient_share(facet) + view.sun_color.rgb * diffuse_share(facet, view.to_sun);
    if (view_has(ListFlag_Spots)) { sum += sum_of_lights(input.place, facet, true); } else { sum += sum_of_lights(input.place, facet, false); }
    return vec4f(select(sum, to_display(sum), view_has(ListFlag_DisplaySpace)), 1.0);
}

@fragment
fn fragment(given: Varyings) -> @location(0) vec4f {
    var input = given;
    let steps = mat2x2f(dpdx(input.point), dpdy(input.point));
    var paint = unpack_paint(input.paint, input.more_color, input.details.xy);
    let look = load_LookRecord(paint.look);
    if (has(look.flags, LookFlag_Segment | LookFlag_Triangle)) { paint = paint_between_corners(paint, look, input.color, steps); }
    let view_ray = ray_to(uniforms.view.projection, input.place);
    var showing = 1.0;
    if (meets_scene(look, has_depth(), view_has(ListFlag_Decals))) {
        let met = meet_scene(look, input, view_ray, gap_behind(input));
        input = met.values;
        showing = met.share;
    }
    if (showing == 0.0) { return vec4f(); }
    let shaded = shade_any(look, paint, input, view_ray, view_has(ListFlag_DisplaySpace));
    var color = shaded.color * showing;
    if (has(look.flags, LookFlag_WritesDepth) && color.a == 0.0) { discard; }
    if (has(look.flags, LookFlag_Distort)) { return distorted(input, paint, color.a); }
    if (has(look.flags, LookFlag_Lit) && any(color != vec4f())) { color *= light_on(input, facet_of(look, input, view_ray, shaded.layers)); }
    let blending = blending_of(look, color);
    return select(color, blending.opacity, has(look.flags, LookFlag_Multiply | LookFlag_Subtract));
}
