// From light to display colours: mixes in the bloom, maps the tones, and puts the background behind.
//!include gpu/full_screen.wgsl
//!include render/webgpu/post/blur.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/hash.wgsl

struct Settings {
    background: vec3f,
    exposure: f32,
    bloom: f32,
    display_space: f32,
}

@group(0) @binding(auto) var<uniform> settings: Settings;
@group(0) @binding(auto) var scene: texture_2d<f32>;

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
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2u(point.pixel.xy);
    let drawn = min(textureLoad(scene, pixel, 0), vec4f(vec3f(kBrightest), 1.0));
    if (settings.display_space != 0.0) { return vec4f(drawn.rgb + settings.background * (1.0 - drawn.a), 1.0); }

    // Bloom moves light out of a pixel only as far as it is transparent. Smoke would look thin if it lost light too.
    let spread = mix(drawn.rgb, diagonals(point.uv, 0.5) / 4.0, settings.bloom);
    let toned = tone_map(mix(spread, max(spread, drawn.rgb), drawn.a) * settings.exposure);
    // The background goes behind afterward, so that it is the colour that was asked for.
    let shown = to_display(toned + to_linear(settings.background) * (1.0 - drawn.a) * (1.0 - toned));
    // Less than half a level of noise hides the bands in a glow, and leaves a flat colour flat.
    return vec4f(shown + (unit_random(pixel.x, pixel.y) - 0.5) * 0.8 / 255.0, 1.0);
}
