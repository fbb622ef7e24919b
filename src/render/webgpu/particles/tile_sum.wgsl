// Blending fragments from the front, to the same end as the hardware's blending from the back.
//!include gpu/samples.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plain_looks.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl

// Once a sample lets less than this share through, what is behind it is skipped.
const kOpaqueBelow = 1.0 / 4096.0;

struct TileSum {
    light: vec3f,  // The mean of the samples.
    shares: Samples,  // In proportion to each one's light.
    clear: Samples,  // What still shows through is this, times `tint`.
    tint: vec4f,
    ceiling: vec3f,  // The most that the pixel can come to, in a target that clamps.
}

fn empty_sum() -> TileSum {
    return TileSum(vec3f(), Samples(0.0), Samples(1.0), vec4f(1.0), vec3f(1.0));
}

fn is_opaque(sum: TileSum) -> bool {
    return most_of(sum.clear) < kOpaqueBelow;
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// `covered` is 1 for each sample that the fragment has.
fn put_behind(front: TileSum, given_light: vec3f, given_opacity: vec4f, covered: Samples) -> TileSum {
    var sum = front;
    var light = given_light;
    var opacity = given_opacity;
    if (has(view.flags, ViewFlag_Clamps)) {
        light = saturate(light);
        opacity = saturate(opacity);
        sum.ceiling = min(sum.ceiling, sum.light + sum.tint.rgb * mean_of(sum.clear));
    }
    let shown = sum.clear * covered;
    sum.light += light * sum.tint.rgb * mean_of(shown);
    sum.shares += shown * brightest(light);
    // What all channels lose goes by sample. As a power, the rest leaves no seam where two triangles share a pixel.
    let kept = brightest(1.0 - opacity.rgb);
    sum.clear -= shown * (1.0 - kept);
    if (!kIsPlain && any(opacity != opacity.aaaa)) { sum.tint *= pow(max((1.0 - opacity) / max(kept, 1e-6), vec4f(1e-6)), vec4f(mean_of(covered))); }
    return sum;
}
