// What the cull pass left for one draw of one mesh.
//!include render/webgpu/scenery/scenery_layout.h

@group(0) @binding(second_slot) var<uniform> draw: DrawSlot;
@group(0) @binding(auto) var<storage, read> listed: array<u32>;  // Instances. Those of this draw begin at `draw.first_listed`.
