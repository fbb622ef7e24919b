// Lights the G-buffer, with one thread for each pixel.
//!include core/ranges.h
//!include gpu/dispatch.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/math/flags.wgsl

@group(0) @binding(auto) var depths: texture_depth_2d;
@group(0) @binding(auto) var surfaces: texture_2d<u32>;
@group(0) @binding(auto) var<storage, read_write> shaded: array<vec2u>;

// From normalised device coordinates back to a position: each fixes a plane, and this is where the three meet.
fn position_at(clip: vec3f) -> vec3f {
    let rows = transpose(view.clip_from_world);
    let a = rows[0] - clip.x * rows[3];
    let b = rows[1] - clip.y * rows[3];
    let c = rows[2] - clip.z * rows[3];
    return -(a.w * cross(b.xyz, c.xyz) + b.w * cross(c.xyz, a.xyz) + c.w * cross(a.xyz, b.xyz)) / dot(a.xyz, cross(b.xyz, c.xyz));
}

@compute @workgroup_size(kShadedSide, kShadedSide)
fn shade_surfaces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let size = vec2u(view.size);
    let columns = groups_for(size.x, kShadedSide);
    let pixel = vec2u(workgroup_number(group) % columns, workgroup_number(group) / columns) * kShadedSide + thread.xy;
    if (any(pixel >= size)) { return; }
    let depth = textureLoad(depths, pixel, 0);
    if (depth == select(1.0, 0.0, has(view.flags, SceneryFlag_ReversedDepth))) { return; }

    let center = vec2f(pixel) + 0.5;
    let position = position_at(vec3f((center / view.size - 0.5) * vec2f(2.0, -2.0), depth));
    let light = light_material(unpack_material_sample(textureLoad(surfaces, pixel, 0)), position, center, kMaxLights);
    shaded[pixel.y * size.x + pixel.x] = vec2u(pack2x16float(light.rg), pack2x16float(light.bb));
}
