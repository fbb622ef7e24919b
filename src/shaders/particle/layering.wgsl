// A layered look: images that pan, bend and mask each other, and then erosion and a ramp. Images are put together in
// the numbers that they store, so that a look is the same in any target.
//!include core/atlas_records.h
//!include effect/layer_records.h
//!include effect/records.h
//!include shaders/math/atlas.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl
//!include shaders/particle/shade.wgsl

const kLayerCells = kTextureLayerRecordCells + kTailRecordCells;

// What a look's layers come to at one pixel.
struct LayerSum {
    point: vec2f,  // Once it has been warped.
    image: vec4f,
    mask: f32,
    erosion: f32,
    positive: vec3f,  // The texel of a normal map, or of the first six-way map.
    negative: vec3f,
}

fn no_layers(point: vec2f) -> LayerSum {
    return LayerSum(point, vec4f(1.0), 1.0, 0.0, vec3f(), vec3f());
}

fn grey_of(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// From 0 to 1 through kPanSeconds.
fn pan_of(paint: Paint) -> f32 {
    return paint.scroll + floor(paint.frame / f32(kMaxLayeredFrames)) / 65536.0;
}

// Two looks at an image are blended: at two frames, or at two stages of a flow.
struct Taps {
    count: u32,
    frame: u32,
    shifts: vec2f,  // By which `way` moves each.
    way: vec2f,
    share: f32,  // Of the second.
}

fn frame_taps(look: LookRecord, paint: Paint, motion: vec2f) -> Taps {
    let share = select(0.0, fract(paint.frame), has(look.flags, LookFlag_BlendFrames));
    return Taps(select(1u, 2u, share > 0.0), u32(paint.frame) % kMaxLayeredFrames, vec2f(share, share - 1.0), motion, share);
}

// Each stage jumps back while only the other shows.
fn flow_taps(cycle: f32, flow: vec2f) -> Taps {
    if (all(flow == vec2f())) { return Taps(1u, 0u, vec2f(), flow, 0.0); }
    return Taps(2u, 0u, fract(cycle + vec2f(0.0, 0.5)) - 0.5, flow, abs(2.0 * fract(cycle) - 1.0));
}

fn layer_uv(layer: TextureLayerRecord, paint: Paint, point: vec2f) -> vec2f {
    var uv = point * vec2f(0.5, -0.5) + 0.5;
    if (has(layer.flags, LayerFlag_Polar)) { uv = vec2f(atan2(point.x, point.y + 1e-20) / 6.28318531 + 0.5 + layer.twist * length(point), length(point)); }
    uv = uv * layer.tiling + layer.pan * pan_of(paint) + select(vec2f(), 2.0 * paint.shift, has(layer.flags, LayerFlag_Scrolled));
    if (has(layer.flags, LayerFlag_Repeat)) { uv = fract(uv); }
    if (has(layer.flags, LayerFlag_Mirror)) { uv = 1.0 - abs(2.0 * fract(uv / 2.0) - 1.0); }
    return uv;
}

fn sample_layer(address: u32, look: LookRecord, paint: Paint, point: vec2f, taps: Taps, display_space: bool) -> vec4f {
    let layer = load_TextureLayerRecord(address);
    let biases = layer.level_bias - paint.finer;
    let level = clamp(paint.level + max(biases.x, biases.y), 0.0, layer.last_level);
    let sheet = sheet_at(layer.corner, layer.layer, layer.tile, address + kTextureLayerRecordCells, level, false);
    var sum = vec4f();
    var weights = 0.0;
    for (var tap = 0u; tap < taps.count; tap++) {
        let uv = layer_uv(layer, paint, point - 2.0 * taps.way * select(taps.shifts.x, taps.shifts.y, tap == 1u));
        let frame = select(0u, (taps.frame + tap) % look.frames, has(layer.flags, LayerFlag_Frames));
        let texel = sample_frame(look, sheet, frame, within_frame(sheet, uv, has(layer.flags, LayerFlag_Nearest) && level == 0.0));
        let share = select(1.0 - taps.share, taps.share, tap == 1u);
        let weight = share * select(1.0, texel.a + 1e-3, has(layer.flags, LayerFlag_Blends));
        sum += vec4f(texel.rgb * weight, texel.a * share);
        weights += weight;
    }
    return vec4f(select(to_display(sum.rgb / weights), sum.rgb / weights, display_space), sum.a);
}

// A warp dies away at a sprite's border, or it would push the picture out and cut it off.
fn room_to_warp(look: LookRecord, point: vec2f) -> f32 {
    let reach = abs(masked_point(look, point));
    let is_mesh = (look.flags & (LookFlag_Triangle | LookFlag_Strips)) == LookFlag_Triangle;
    return select(saturate(3.0 - 3.0 * max(reach.x, reach.y)), 1.0, is_mesh);
}

fn sum_layers(look: LookRecord, paint: Paint, point: vec2f, display_space: bool) -> LayerSum {
    let head = load_LayeringRecord(paint.look + look.layering);
    var sum = no_layers(point);
    var flow = vec2f();
    var motion = vec2f();
    for (var number = 0u; number < head.layers; number++) {
        let address = paint.look + look.layering + kLayeringRecordCells + number * kLayerCells;
        let layer = load_TextureLayerRecord(address);
        var taps = flow_taps(pan_of(paint) * head.flow_cycles, flow);
        if (has(layer.flags, LayerFlag_Frames)) { taps = frame_taps(look, paint, motion); }
        let texel = sample_layer(address, look, paint, sum.point, taps, display_space);
        let way = (2.0 * texel.rg - 256.0 / 255.0) * layer.range;
        let ranged = max(mix(layer.range.xxx, layer.range.yyy, texel.rgb), vec3f());
        let grey = max(mix(layer.range.x, layer.range.y, grey_of(texel.rgb) * texel.a), 0.0);
        if (layer.kind == LayerUse_Warp) { sum.point -= 2.0 * way * room_to_warp(look, point); }
        if (layer.kind == LayerUse_Flow) { flow = way; }
        if (layer.kind == LayerUse_MotionVectors) { motion = way; }
        if (layer.kind == LayerUse_Multiply) { sum.image *= vec4f(ranged, texel.a); }
        if (layer.kind == LayerUse_Add) { sum.image += vec4f(ranged * texel.a, 0.0); }
        if (layer.kind == LayerUse_Mask) { sum.mask *= grey; }
        if (layer.kind == LayerUse_Erosion) { sum.erosion = grey; }
        if (layer.kind == LayerUse_Normals || layer.kind == LayerUse_PositiveLight) { sum.positive = texel.rgb; }
        if (layer.kind == LayerUse_PositiveLight) { sum.mask *= mix(layer.range.x, 1.0, texel.a); }
        if (layer.kind == LayerUse_NegativeLight) { sum.negative = texel.rgb; }
    }
    return sum;
}

// Light and opacity. `own` is the particle's light.
fn ramp_at(first: u32, stops: u32, grey: f32, own: vec3f) -> vec4f {
    let peak = max(own.r, max(own.g, own.b));
    var result = vec4f();
    var before = -1e9;
    for (var number = 0u; number < stops && before < grey; number++) {
        let stop = load_RampStopRecord(first + number * kRampStopRecordCells);
        let share = select(saturate((grey - before) / max(stop.grey - before, 1e-6)), 1.0, number == 0u);
        result = mix(result, vec4f(stop.color * peak + own * stop.own, stop.opacity), share);
        before = stop.grey;
    }
    return result;
}

// The colour and the alpha, from those of `look_color`. `facing` is 1 where a mesh faces the camera, and 0 at its outline.
fn layered_color(look: LookRecord, paint: Paint, sum: LayerSum, own: vec4f, facing: f32, display_space: bool) -> vec4f {
    let head = load_LayeringRecord(paint.look + look.layering);
    let is_premultiplied = has(look.flags, LookFlag_Premultiplied);
    var cover = own.a * sum.mask * mix(head.edge_on, head.face_on, fade(facing, head.fresnel_power)) * select(sum.image.a, 1.0, is_premultiplied);
    var grey = cover;
    var opacity = paint.opacity;
    var edge = 0.0;
    if (has(head.flags, LayeringFlag_Erodes)) {
        var eroded = paint.dissolve;
        if (has(head.flags, LayeringFlag_ErodesByOpacity)) {
            eroded = 1.0 - opacity;
            opacity = 1.0;
        }
        var left = min(cover, 1.0) - eroded;
        if (has(head.flags, LayeringFlag_ErodesByImage)) {
            left = min(sum.erosion, 1.0) - mix(-max(head.softness, head.edge_width), 1.0, eroded);
        } else {
            grey = max(left, 0.0);
            cover = 1.0;
        }
        cover *= smoothstep(0.0, 1.0, left / head.softness);
        edge = saturate(1.0 - left / max(head.edge_width, 1e-6));
    }

    let light = select(own.rgb, to_linear(own.rgb), display_space);
    var color = vec4f(light * to_linear(sum.image.rgb), 1.0);
    if (head.stops != 0u) {
        color = ramp_at(paint.look + look.layering + kLayeringRecordCells + head.layers * kLayerCells, head.stops, grey * grey_of(sum.image.rgb), light);
    }
    let glow = select(color.rgb, head.edge_color, has(head.flags, LayeringFlag_HasEdgeColor)) * head.edge_brightness;
    let mixed = min(mix(color.rgb, glow, edge * edge), vec3f(65504.0));
    let shown = select(mixed, to_display(mixed), display_space);
    let alpha = saturate(cover) * color.a;
    return select(vec4f(shown, alpha * opacity), vec4f(shown, saturate(sum.image.a) * opacity) * alpha, is_premultiplied);
}
