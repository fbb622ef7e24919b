// Fitting a sprite's outline to what shows of it, so that fewer pixels are shaded for nothing.
//!include effect/records.h
//!include shaders/particle/outline.wgsl

// An octagon has two vertices at each corner: 0 on the top or the bottom, and 1 on the side. A rectangle has this one.
const kUncut = 2u;

// From -1 to 1 across the sprite. The low bits of `look_and_level` have its mip level.
fn fitted_point(look: LookRecord, look_and_level: u32, corner: u32, cut: u32) -> vec2f {
    // Filtering spreads an image by up to two texels of the coarser level.
    let spread = select(0.0, exp2(ceil(f32(look_and_level & 511u) / 32.0) + 2.0) / min(look.tile.x, look.tile.y), look.tile.x > 0.0);
    let signs = point_of(corner);
    let insets = 2.0 * unpack4x8unorm(look.insets);
    let reach = 1.0 - max(select(insets.xz, insets.yw, signs > vec2f()) - spread, vec2f());
    let diagonal = 2.0 - max(4.0 * unpack4x8unorm(look.cuts >> (8u * corner)).x - 2.0 * spread, 0.0);
    return signs * (reach - max(reach.x + reach.y - diagonal, 0.0) * vec2f(vec2u(cut) == vec2u(0u, 1u)));
}
