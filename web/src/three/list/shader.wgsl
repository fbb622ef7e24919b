// A draw list's shading, as functions for a three.js material to call. scripts/three_shader.ts joins and translates it.
// uniforms.ts fills the two arrays. Places are in the list's own view space.
//!include effect/records.h
//!include render/cpu/list_record.wgsl
//!include render/cpu/list_uniform.h
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/fog.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/light.wgsl
//!include shaders/particle/decal.wgsl
//!include shaders/particle/diffuse.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl
//!include shaders/particle/upsample.wgsl

const kDepthRow = 0;  // Of the matrix from the list's space to clip space.
const kWRow = 1;
const kDepthCurve = 2;  // Scale and bias from a depth buffer to clip space, or a logarithmic one's gain and power.
const kLens = 3;  // That one's bias; metres in a pixel at a metre; the game's units in a metre; 1 in perspective.
const kViewport = 4;
const kSwitches = 5;  // 1 if colours are unmanaged, and 2 if unlit ones also skip encoding and fog; lights fall off linearly; the sign of a row's step; 1 if depth was copied, plus 2 for colour and 4 to project decals.
const kFog = 6;  // Its near and far, and its density.
const kFogColor = 7;  // With 1 if the list has octagons.
const kToSun = 8;  // With the count of the scene's lamps.
const kUpward = 9;  // With the count of the effects' lights.
const kSun = 10;  // With the count of the list's spot lights.
const kSky = 11;
const kGround = 12;
const kLampCells = 24;

@group(0) @binding(auto) var<uniform> brazier_view: array<vec4f, 13>;
@group(0) @binding(auto) var<uniform> brazier_lights: array<vec4f, 120>;

fn heap_cell(address: u32) -> vec4u {
    return host_cell(vec2i(vec2u(address % kLookTableWidth, address / kLookTableWidth)));
}

// The script drops the bodies of these, and each renderer's material has its own. `host_texel` stands for `atlas_texel`.
fn host_cell(place: vec2i) -> vec4u { return vec4u(); }
fn host_texel(place: vec2f, layer: u32, level: f32) -> vec4f { return vec4f(); }
fn host_depth(pixel: vec2f) -> f32 { return 0.0; }
fn host_backdrop(pixel: vec2f) -> vec4f { return vec4f(); }
fn host_sunlight(unshadowed: vec3f) -> vec3f { return unshadowed; }
fn host_tone_map(color: vec3f) -> vec3f { return color; }
fn host_encode(color: vec3f) -> vec3f { return color; }
fn host_fog_color(color: vec3f) -> vec3f { return color; }

fn brazier_corner(vertex_number: u32, a: vec4u, b: vec4u, c: vec4u, d: vec4u) -> Varyings {
    let projection = mat4x4f(vec4f(), vec4f(), vec4f(0.0, 0.0, 0.0, -brazier_view[kLens].w), vec4f());
    return record_vertex(Record(a, b, c, d), vertex_number, projection, false, brazier_view[kFogColor].w != 0.0, has(u32(brazier_view[kSwitches].w), 4u));
}

fn brazier_tests_depth(details: vec3u) -> bool {
    return has(details.z, StreamFlag_DepthTest);
}

// The step along a line of sight that goes a metre deeper.
fn sight_of(place: vec3f) -> vec3f {
    return select(vec3f(0.0, 0.0, -1.0), place / max(-place.z, 1e-9), brazier_view[kLens].w != 0.0);
}

// Metres from a place to the scene behind it. It takes whole rows of the matrix, since a mirror's near plane is askew.
fn gap_behind(place: vec3f, depth: f32) -> f32 {
    let rows = mat2x4f(brazier_view[kDepthRow], brazier_view[kWRow]);
    let here = vec4f(place, 1.0) * rows;
    let pace = vec4f(sight_of(place), 0.0) * rows;
    let curve = brazier_view[kDepthCurve];
    if (curve.w != 0.0) { return (curve.z * exp2(depth * curve.w) + brazier_view[kLens].x - here.y) / pace.y; }
    let clip = depth * curve.x + curve.y;
    let divisor = clip * pace.y - pace.x;
    let gap = (here.x - clip * here.y) / divisor;
    // Past a far plane that is askew or at infinity, the line of sight never meets that depth.
    return select(1e18, gap, divisor != 0.0 && here.y + gap * pace.y > 0.0);
}

fn distorted(input: Varyings, paint: Paint, cover: f32) -> vec4f {
    let lens = brazier_view[kLens];
    let viewport = brazier_view[kViewport];
    let shift = heat_shift(paint, input.point, cover) * vec2f(1.0, brazier_view[kSwitches].z) / (lens.y * mix(1.0, -input.place.z, lens.w));
    return host_backdrop(clamp(input.position.xy + shift, viewport.xy + 0.5, viewport.xy + viewport.zw - 0.5)) * heat_share(cover);
}

// A lamp is a place and its inverse range, a colour and its decay, and a plane that gives how far within its cone a way is.
fn lamp_light(first: i32, place: vec3f, facet: Facet) -> vec3f {
    let spot = brazier_lights[first];
    let color = brazier_lights[first + 1];
    let way = unit_or(spot.xyz - place, facet.normal);
    let metres = distance(spot.xyz, place) * brazier_view[kLens].z;
    let share = metres * spot.w;
    let window = saturate(1.0 - share * share * share * share);
    let falloff = select(window * window / max(pow(max(metres, 1e-6), color.w), 0.01), pow(max(1.0 - share, 1e-9), color.w), brazier_view[kSwitches].y != 0.0);
    return color.rgb * falloff * cone_falloff(brazier_lights[first + 2], way) * diffuse_share(facet, way);
}

// Those of the list.
fn sum_of_lights(place: vec3f, facet: Facet, has_spots: bool) -> vec3f {
    var sum = vec3f();
    for (var first = kLampCells; first < kLampCells + 3 * i32(brazier_view[kUpward].w); first += 3) {
        let spot = brazier_lights[first];
        let color = brazier_lights[first + 1];
        let offset = spot.xyz - place;
        let way = unit_or(offset, facet.normal);
        var strength = point_falloff(dot(offset, offset), spot.w, color.w);
        if (has_spots) { strength *= cone_falloff(brazier_lights[first + 2], way); }
        sum += color.rgb * strength * diffuse_share(facet, way);
    }
    return sum;
}

fn light_on(input: Varyings, facet: Facet) -> vec3f {
    var sum = hemisphere_light(brazier_view[kGround].rgb, brazier_view[kSky].rgb, dot(facet.normal, brazier_view[kUpward].xyz)) * ambient_share(facet);
    sum += host_sunlight(brazier_view[kSun].rgb) * diffuse_share(facet, brazier_view[kToSun].xyz);
    for (var lamp = 0; lamp < i32(brazier_view[kToSun].w); lamp++) { sum += lamp_light(3 * lamp, input.place, facet); }
    if (brazier_view[kSun].w != 0.0) { return sum + sum_of_lights(input.place, facet, true); }
    return sum + sum_of_lights(input.place, facet, false);
}

// The first column is the premultiplied colour, and the second the part of it that an emissive target takes. The third
// has what the colour has been multiplied by, or zero if it is not one that can be tone mapped.
fn brazier_shade(given: Varyings) -> mat3x4f {
    var input = given;
    let steps = mat2x2f(dpdx(input.point), dpdy(input.point));
    var paint = unpack_paint(input.paint, input.more_color, input.details.xy);
    var look = load_LookRecord(paint.look);
    if (has(look.flags, LookFlag_Segment | LookFlag_Triangle)) { paint = paint_between_corners(paint, look, input.color, steps); }
    let adds = has(look.flags, LookFlag_Additive);
    look.flags &= ~LookFlag_Additive;
    let copies = u32(brazier_view[kSwitches].w);
    var showing = 1.0;
    if (meets_scene(look, has(copies, 1u), has(copies, 4u))) {
        let met = meet_scene(look, input, sight_of(input.place), gap_behind(input.place, host_depth(input.position.xy)));
        input = met.values;
        showing = met.share;
    }
    if (showing == 0.0) { return mat3x4f(); }
    let whole = shade_any(look, paint, input, sight_of(input.place), false);
    let shaded = whole.color;
    if (has(look.flags, LookFlag_WritesDepth) && shaded.a == 0.0) { discard; }
    if (all(shaded == vec4f())) { return mat3x4f(); }
    if (has(look.flags, LookFlag_Distort)) { return mat3x4f(distorted(input, paint, shaded.a * showing) * f32(has(copies, 2u)), vec4f(), vec4f()); }

    // three.js maps tones and encodes a colour before it is blended, so opacity is taken out meanwhile.
    let weight = select(max(shaded.a, 1e-9), 1.0, has(look.flags, LookFlag_Premultiplied));
    let cover = select(shaded.a * showing, 0.0, adds);
    let is_verbatim = brazier_view[kSwitches].x == 2.0 && !has(look.flags, LookFlag_Lit);
    let fog = select(depth_fog_share(brazier_view[kFog].xyz, -input.place.z * brazier_view[kLens].z), 0.0, is_verbatim);
    var color = shaded.rgb / weight;
    if (brazier_view[kSwitches].x != 0.0) { color = to_display(color); }
    if (has(look.flags, LookFlag_Lit)) { color *= light_on(input, facet_of(look, input, sight_of(input.place), whole.layers)); }
    if (has(look.flags, LookFlag_Multiply | LookFlag_Subtract)) {
        let taken = blending_of(look, vec4f(select(host_encode(color), color, is_verbatim) * weight * showing, cover)).opacity * (1.0 - fog);
        return mat3x4f(taken, taken, vec4f());
    }
    let gain = weight * showing * (1.0 - fog);
    let glow = select(max(color - 1.0, vec3f()), color, adds || has(look.flags, LookFlag_Premultiplied));
    let mapped = host_tone_map(color);
    let light = select(host_encode(mapped), mapped, is_verbatim) * gain + host_fog_color(brazier_view[kFogColor].rgb) * fog * cover;
    return mat3x4f(vec4f(light, cover), vec4f(glow * gain, cover), vec4f(max(gain, cover)));
}

// Added light has no alpha, and a page shows no more of a transparent canvas than its alpha allows. This gives a pixel
// enough. `how` is 0 for a target that is shown as it is, 1 if it is encoded first, and 2 if it is divided by its alpha
// for that.
fn brazier_cover(pixel: vec4f, how: f32) -> vec4f {
    let alpha = saturate(pixel.a);
    var shown = select(to_display(pixel.rgb), pixel.rgb, how == 0.0);
    if (how == 2.0) {
        let covered = min(pixel.rgb, vec3f(alpha));
        shown = alpha * to_display(covered / max(alpha, 1e-9)) + to_display(pixel.rgb - covered);
    }
    let needed = min(max(shown.r, max(shown.g, shown.b)), 1.0);
    if (needed <= alpha) { return pixel; }
    return vec4f(select(pixel.rgb, needed * to_linear(shown / needed), how == 2.0), needed);
}

fn distance_of(depth: f32) -> f32 {
    return 1.0 + gap_behind(vec3f(0.0, 0.0, -1.0), depth);
}

// As `upsample_weights`, from what depth buffers hold.
fn brazier_weights(past: vec2f, depths: vec4f, own: f32) -> vec4f {
    let distances = vec4f(distance_of(depths.x), distance_of(depths.y), distance_of(depths.z), distance_of(depths.w));
    return upsample_weights(past, distances, distance_of(own));
}

// These only show the translator what each stage uses.
@vertex
fn vertex_stage(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return vec4f(f32(brazier_tests_depth(brazier_corner(number, vec4u(), vec4u(), vec4u(), vec4u()).details)));
}

@fragment
fn fragment_stage() -> @location(0) vec4f {
    return brazier_shade(Varyings())[0];
}

@fragment
fn cover_stage() -> @location(0) vec4f {
    return brazier_cover(vec4f(), 0.0);
}

@fragment
fn upsample_stage() -> @location(0) vec4f {
    return brazier_weights(vec2f(), vec4f(), 0.0);
}
