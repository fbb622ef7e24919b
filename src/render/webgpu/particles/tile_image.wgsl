// The layers of the picture that splats and tiles leave, and what the composite does with each. The last three are
// there only for a view that may need them, and are written only in tiles with their TileFlag.
//
//   Colour  Light and opacity, as means over the pixel's samples. It is laid over the target.
//   Edges   Two layers: the opacity of each sample, and its share of the light. They take the place of the means.
//   Cap     The most that the target may add, since blending into it would have clamped what lies behind.
//   Tint    What multiplying sprites leave of each channel of the target.
//!include gpu/samples.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl

const kColorLayer = 0u;
const kOpacitiesLayer = 1u;
const kSharesLayer = 2u;
const kCapLayer = select(1u, 3u, kSamples > 1u);

fn tint_layer() -> u32 {
    return kCapLayer + u32(has(view.flags, ViewFlag_Clamps));
}
