// Sampling a material's images. They lie in an atlas, so wrapping, mip levels and anisotropy are done here.
//!include runtime/scenery/records.h
//!include shaders/math/atlas.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var atlas_as_light: texture_2d_array<f32>;
@group(0) @binding(auto) var atlas_as_stored: texture_2d_array<f32>;
@group(0) @binding(auto) var atlas_sampler: sampler;

const kMaxTaps = 4.0;

// Texture coordinates, and how they change to the next pixel across and down.
struct UvFootprint {
    at: vec2f,
    across: vec2f,
    down: vec2f,
}

fn wrap_map(u: f32, wrap: u32) -> f32 {
    return select(select(u, 1.0 - abs(2.0 * fract(u / 2.0) - 1.0), wrap == MapWrap_Mirror), fract(u), wrap == MapWrap_Repeat);
}

fn sample_map(material: u32, kind: u32, uv: UvFootprint) -> vec4f {
    let address = material + kMaterialMaps + kind * kMapStride;
    let map = load_MapRecord(address);
    let lengths = max(vec2f(length(uv.across * map.size), length(uv.down * map.size)), vec2f(1.0));
    let longer = max(lengths.x, lengths.y);
    let taps = min(round(longer / min(lengths.x, lengths.y)), kMaxTaps);
    let level = min(log2(max(longer / taps, 1.0)), map.last_level);
    let stride = select(uv.down, uv.across, lengths.x > lengths.y) / taps;
    let is_cut_out = has(map.flags, MapFlag_CutOut);
    let sheet = sheet_at(map.corner, map.layer, map.size, address + kMapRecordCells, level, is_cut_out);

    var color = vec4f();  // And the sum of its weights.
    var alpha = 0.0;
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let point = uv.at + stride * (tap - taps / 2.0);
        let inside = within_frame(sheet, vec2f(wrap_map(point.x, map.wrap_u), wrap_map(point.y, map.wrap_v)), !has(map.flags, MapFlag_Smooth) && longer == 1.0);
        let place = (sheet.corner + inside) / vec2f(textureDimensions(atlas_as_light));
        var texel = vec4f();
        if (kind < MapKind_Surface) {
            texel = textureSampleLevel(atlas_as_light, atlas_sampler, place, sheet.layer, sheet.level);
        } else {
            texel = textureSampleLevel(atlas_as_stored, atlas_sampler, place, sheet.layer, sheet.level);
        }
        color += vec4f(texel.rgb, 1.0) * select(1.0, texel.a + 1e-6, has(map.flags, MapFlag_SeenByAlpha));
        // A mean of several would thin a cut-out that is seen at a slant, so it takes the middle one's alpha.
        alpha += texel.a * select(1.0 / taps, f32(floor(tap) == floor(taps / 2.0)), is_cut_out);
    }
    return vec4f(color.rgb / color.w, alpha);
}
