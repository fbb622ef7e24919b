@group(0) @binding(9) var scene_depth: texture_depth_multisampled_2d;

fn unhidden_share(pixel: vec2u, depth: f32) -> f32 {
    var share = 0.0;
    for (var sample = 0; sample < 4; sample++) { share += nearer(depth, textureLoad(scene_depth, pixel, sample)) / 4.0; }
    return share;
}

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(scene_depth, pixel, 0);
}
