// Sampling a material's images. They lie in an atlas, so wrapping, mip levels and anisotropy are done here.
//!include runtime/scenery/records.h
//!include shaders/math/heap.wgsl

@group(0) @binding(auto) var atlas_as_light: texture_2d<f32>;
@group(0) @binding(auto) var atlas_as_stored: texture_2d<f32>;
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
    let map = load_MapRecord(material + kMaterialMaps + kind * kMapRecordCells);
    let lengths = max(vec2f(length(uv.across * map.size), length(uv.down * map.size)), vec2f(1.0));
    let longer = max(lengths.x, lengths.y);
    let taps = min(round(longer / min(lengths.x, lengths.y)), kMaxTaps);
    let level = min(log2(max(longer / taps, 1.0)), map.last_level);
    let stride = select(uv.down, uv.across, lengths.x > lengths.y) / taps;
    // Staying half a texel of the coarser level inside the image keeps its neighbours out.
    let inset = min(vec2f(exp2(ceil(level)) / 2.0), map.size / 2.0);

    var sum = vec4f();
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let point = uv.at + stride * (tap - taps / 2.0);
        var texel = vec2f(wrap_map(point.x, map.wrap_u), wrap_map(point.y, map.wrap_v)) * map.size;
        if (map.smoothed == 0u && longer == 1.0) { texel = floor(texel) + 0.5; }
        let place = (map.corner + clamp(texel, inset, map.size - inset)) / vec2f(textureDimensions(atlas_as_light));
        if (kind < MapKind_Surface) {
            sum += textureSampleLevel(atlas_as_light, atlas_sampler, place, level);
        } else {
            sum += textureSampleLevel(atlas_as_stored, atlas_sampler, place, level);
        }
    }
    return sum / taps;
}
