// The share of a DepthFog's colour at a depth. `fog` has its start, end and density.
fn depth_fog_share(fog: vec3f, depth: f32) -> f32 {
    let along = saturate((depth - fog.x) / max(fog.y - fog.x, 1e-20));
    return select(1.0 - exp(-fog.z * fog.z * depth * depth), along * along * (3.0 - 2.0 * along), fog.y > fog.x);
}
