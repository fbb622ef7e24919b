// Blends what splats and tiles made over the target.
//!include gpu/full_screen.wgsl
//!include render/webgpu/particles/light_sums.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl

@group(0) @binding(auto) var<storage, read> light: array<u32>;

@fragment
fn fragment(point: ScreenPoint) -> @location(0) vec4f {
    let word = light_word(vec2u(point.pixel.xy - view.corner));
    let plane = light_plane();
    let sums = vec3u(light[word], light[word + plane], light[word + 2u * plane]);
    var opacity = 0.0;
    if ((view.flags & ViewFlag_Tiles) != 0u) { opacity = bitcast<f32>(light[word + 3u * plane]); }
    if (all(sums == vec3u()) && opacity == 0.0) { discard; }
    return vec4f(min(vec3f(sums) / f32(kSplatUnit), vec3f(65504.0)), opacity);
}
