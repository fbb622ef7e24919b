// Filtered samples of `coarse`, for the bloom's dual filter (Bjørge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015).

@group(0) @binding(auto) var coarse: texture_2d<f32>;
@group(0) @binding(auto) var smooth_sampler: sampler;

// An infinite texel would spread over the whole picture.
const kBrightest = 4096.0;

fn coarse_at(uv: vec2f, offset: vec2f) -> vec3f {
    let texel = textureSampleLevel(coarse, smooth_sampler, uv + offset / vec2f(textureDimensions(coarse)), 0.0);
    return min(texel.rgb, vec3f(kBrightest));
}

fn diagonals(uv: vec2f, reach: f32) -> vec3f {
    return coarse_at(uv, vec2f(reach, reach)) + coarse_at(uv, vec2f(-reach, reach)) +
           coarse_at(uv, vec2f(reach, -reach)) + coarse_at(uv, vec2f(-reach, -reach));
}
