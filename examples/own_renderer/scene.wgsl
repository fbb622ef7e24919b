struct Camera { view: mat4x4f, projection: mat4x4f }
@group(0) @binding(0) var<uniform> camera: Camera;

fn corner(number: u32, low: vec2f, high: vec2f, z: f32) -> vec4f {
    let place = select(low, high, vec2((number & 1u) != 0u, number > 1u));
    return camera.projection * camera.view * vec4f(place, z, 1);
}

@vertex fn wall(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner(number, vec2f(-0.35, -0.05), vec2f(0, 0.7), 0.4);
}

@vertex fn glass(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return corner(number, vec2f(-0.1, 0), vec2f(0.3, 0.15), 0.5);
}

@fragment fn stone() -> @location(0) vec4f { return vec4f(0.08, 0.08, 0.08, 1); }

@fragment fn tint() -> @location(0) vec4f { return vec4f(0, 0.05, 0.2, 0.5); }
