// The buffer that says how the listed sprites are drawn, for the passes that write it.
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl

struct WritableDraw {
    plan: DrawPlan,
    // For each cell of the grid, the quads up to the last that multiplies there.
    multiplied: array<atomic<u32>, kGridColumns * kGridRows>,
}

@group(0) @binding(auto) var<storage, read_write> draw: WritableDraw;

// For each of the view's parts. QuadPass has the indices of quads, and then those of octagons.
fn arguments_for(quads: u32, cuts_corners: bool) -> DrawArguments {
    let instances = groups_for(quads, kQuadsPerInstance * max(view.parts, 1u));
    return DrawArguments(vec4u(select(6u, 18u, cuts_corners) * kQuadsPerInstance, instances, select(0u, 6u * kQuadsPerInstance, cuts_corners), 0u), vec4u());
}
