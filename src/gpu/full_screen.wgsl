// A vertex shader for one triangle that covers the viewport.

struct ScreenPoint {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> ScreenPoint {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
