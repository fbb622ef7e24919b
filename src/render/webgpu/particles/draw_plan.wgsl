// The buffer that says how the listed sprites are drawn, for the passes that write it.
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/particle_layout.h

struct WritableDraw {
    plan: DrawPlan,
    // For each cell of the grid, the quads up to the last that multiplies there.
    multiplied: array<atomic<u32>, kGridColumns * kGridRows>,
}

@group(0) @binding(auto) var<storage, read_write> draw: WritableDraw;

fn arguments_for(quads: u32) -> DrawArguments {
    return DrawArguments(vec4u(6u * kQuadsPerInstance, groups_for(quads, kQuadsPerInstance), 0u, 0u), vec4u());
}
