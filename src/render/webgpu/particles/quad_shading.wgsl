// The whole of a fragment's shading, for quads, tiles and draw lists.
//!include effect/records.h
//!include gpu/samples.wgsl
//!include render/webgpu/lighting/layer_lookup.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plain_looks.wgsl
//!include render/webgpu/particles/scene_depth.wgsl
//!include render/webgpu/particles/sprite_light.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/projection.wgsl
//!include shaders/particle/decal.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl
//!include shaders/particle/upsample.wgsl

@group(0) @binding(auto) var scene_copy: texture_2d<f32>;

fn to_clip(place: vec3f, stream_flags: u32) -> vec4f {
    var clip = view.projection * vec4f(place, 1.0);
    if (!has(stream_flags, StreamFlag_DepthTest)) { clip.z = clip.w * foremost_depth(has(view.flags, ViewFlag_ReversedDepth)); }
    return clip;
}

fn distorted(input: Varyings, center: vec2f, paint: Paint, cover: f32) -> vec4f {
    if (!has(view.flags, ViewFlag_SceneCopy)) { return vec4f(); }
    let pixel = clamp(center + heat_shift(paint, input.point, cover) / pixel_at(input.place), view.corner + 0.5, view.corner + view.size - 0.5);
    return textureSampleLevel(scene_copy, atlas_sampler, pixel / vec2f(textureDimensions(scene_copy)), 0.0) * heat_share(cover);
}

// `center` is the pixel's, in the host's target. `scale` of those lie across one of the target that is drawn into. `steps`
// are the changes of `input.point` from pixel to pixel.
fn shade_quad(given: Varyings, steps: mat2x2f, center: vec2f, scale: f32, stream_flags: u32, max_lights: u32) -> Blending {
    var input = given;
    var paint = unpack_paint(input.paint, input.more_color, input.details.xy);
    var look = load_LookRecord(paint.look);
    look.flags = heeded(look.flags);
    if (scale > 1.0) { paint.level = min(paint.level + log2(scale), look.last_level); }
    if (has(look.flags, LookFlag_Segment | LookFlag_Triangle)) { paint = paint_between_corners(paint, look, input.color, steps); }
    let view_ray = ray_to(view.projection, input.place);
    var showing = 1.0;
    if (meets_scene(look, has(view.flags, ViewFlag_Depth), has(view.flags, ViewFlag_Decals))) {
        let met = meet_scene(look, input, view_ray, distance_of(depth_at(vec2u(center))) + input.place.z);
        if (met.share == 0.0) { return Blending(); }
        input = met.values;
        showing = met.share;
    }
    let shaded = shade_any(look, paint, input, view_ray, has(view.flags, ViewFlag_DisplaySpace));
    var color = shaded.color * showing;
    if (has(look.flags, LookFlag_Distort)) { color = distorted(input, center, paint, color.a); }
    if (has(look.flags, LookFlag_Lit) && !has(look.flags, LookFlag_Distort) && any(color != vec4f())) {
        color *= light_on(center - view.corner, input.place, facet_of(look, input, view_ray, shaded.layers), max_lights);
    }
    var result = blending_of(look, color);
    // The copy of the scene has the layers in it already.
    if (has(view.flags, ViewFlag_Layers) && (has(stream_flags, StreamFlag_DepthTest) || has(look.flags, LookFlag_Decal)) && !has(look.flags, LookFlag_Distort)) {
        result.light = seen_through(layers_before(vec2u(center - view.corner), -input.place.z, kAllTriangles), result.light, result.opacity.rgb);
    }
    return result;
}

// Only a fragment shader can call this and the next.
fn steps_of(input: Varyings) -> mat2x2f {
    return mat2x2f(dpdx(input.point), dpdy(input.point));
}

// For the coarse target, which has no depth, and one opacity.
fn shade_coarse(input: Varyings, stream_flags: u32, max_lights: u32) -> vec4f {
    let center = view.corner + vec2f(depth_pixel(vec2u(input.position.xy), view.coarse_scale, view.size)) + 0.5;
    let blending = shade_quad(input, steps_of(input), center, f32(view.coarse_scale), stream_flags, max_lights);
    var seen = 1.0;
    if (has(view.flags, ViewFlag_Depth)) { seen = mean_of(nearer(Samples(input.position.z), Samples(depth_at(vec2u(center))))); }
    return vec4f(blending.light, blending.opacity.a) * seen;
}
