@group(0) @binding(9) var scene_depth: texture_depth_2d;

fn unhidden_share(pixel: vec2u, depth: f32) -> f32 {
    return nearer(depth, textureLoad(scene_depth, pixel, 0));
}

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(scene_depth, pixel, 0);
}
