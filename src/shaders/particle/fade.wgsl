// Fading a play out, in the way that suits each look.
//!include effect/bytecode.h
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/particle/slots.wgsl

// Leaves the particle at hand this share of its strength.
fn fade_particle(look: LookRecord, share: f32) {
    slots[Slot_LightIntensity / 4u][Slot_LightIntensity % 4u] *= share;
    if (has(look.flags, LookFlag_Opaque)) {
        // Nothing shows through it, so it shrinks until it covers that share of its pixels.
        slots[Slot_Size / 4u] *= vec4f(vec3f(select(sqrt(share), share, has(look.flags, LookFlag_Segment))), 1.0);
    } else if (!has(look.flags, LookFlag_Distort) && (has(look.flags, LookFlag_Premultiplied) || look.cutoff > 0.0 || look.function != 0u)) {
        // Its pixels are not in proportion to its opacity, so `shade` fades them. See `unpack_paint`.
        slots[Slot_Distortion / 4u][Slot_Distortion % 4u] = share - 1.0;
    } else {
        slots[Slot_Opacity / 4u].w = saturate(scalar(Slot_Opacity)) * share;
    }
}
