// Bloom by the dual filter (Bjørge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015), and tone mapping.
//!include shaders/math/color.wgsl
//!include shaders/math/hash.wgsl
//!include gpu/full_screen.wgsl

struct Settings {
    background: vec3f,
    exposure: f32,
    bloom: f32,
    display_space: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var fine: texture_2d<f32>;
@group(0) @binding(2) var coarse: texture_2d<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;

// An infinite texel would spread over the whole picture.
const kBrightest = 4096.0;
// Each level of the pyramid keeps this share of the wider blur below it.
const kSpread = 0.6;

fn coarse_at(uv: vec2f, offset: vec2f) -> vec3f {
    let texel = textureSampleLevel(coarse, smooth_sampler, uv + offset / vec2f(textureDimensions(coarse)), 0.0);
    return min(texel.rgb, vec3f(kBrightest));
}

fn diagonals(uv: vec2f, reach: f32) -> vec3f {
    return coarse_at(uv, vec2f(reach, reach)) + coarse_at(uv, vec2f(-reach, reach)) +
           coarse_at(uv, vec2f(reach, -reach)) + coarse_at(uv, vec2f(-reach, -reach));
}

@fragment
fn wipe() -> @location(0) vec4f {
    return vec4f();
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f((4.0 * coarse_at(point.uv, vec2f()) + diagonals(point.uv, 1.0)) / 8.0, 1.0);
}

@fragment
fn grow(point: ScreenPoint) -> @location(0) vec4f {
    let sides = coarse_at(point.uv, vec2f(1.0, 0.0)) + coarse_at(point.uv, vec2f(-1.0, 0.0)) +
                coarse_at(point.uv, vec2f(0.0, 1.0)) + coarse_at(point.uv, vec2f(0.0, -1.0));
    let wide = (sides + 2.0 * diagonals(point.uv, 0.5)) / 12.0;
    return vec4f(mix(textureLoad(fine, vec2u(point.pixel.xy), 0).rgb, wide, kSpread), 1.0);
}

// Dim colours are unchanged. Each channel rolls off by itself, and spills into the others when it is
// overexposed, so that a flame runs from orange through yellow to white.
fn tone_map(light: vec3f) -> vec3f {
    let knee = 0.5;
    let excess = max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    let spilled = light + 0.03 * excess;
    let over = max(spilled - knee, vec3f());
    return min(spilled, vec3f(knee)) + (1.0 - knee) * over / (over + 1.0 - knee);
}

@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2u(point.pixel.xy);
    let drawn = min(textureLoad(fine, pixel, 0), vec4f(vec3f(kBrightest), 1.0));
    if (settings.display_space != 0.0) { return vec4f(drawn.rgb + settings.background * (1.0 - drawn.a), 1.0); }

    // Bloom takes light only from what glows. Smoke would look thin if it gave its share.
    let spread = mix(drawn.rgb, diagonals(point.uv, 0.5) / 4.0, settings.bloom);
    let toned = tone_map(mix(spread, max(spread, drawn.rgb), drawn.a) * settings.exposure);
    // The background goes behind afterward, so that it is the colour that was asked for.
    let shown = to_display(toned + to_linear(settings.background) * (1.0 - drawn.a) * (1.0 - toned));
    // Less than half a level of noise hides the bands in a glow, and leaves a flat colour flat.
    return vec4f(shown + (unit_random(pixel.x, pixel.y) - 0.5) * 0.8 / 255.0, 1.0);
}
