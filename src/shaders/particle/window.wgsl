// An emitter's window is the run of its births that may be alive now. Each birth in it is a candidate: it may turn
// out to be a living particle.
//!include shaders/math/int64.wgsl

// kWindowBytes is its size.
struct Window {
    clock: Int64,  // The play's.
    first: Int64,  // A birth's number, a round of shots, or a population's period.
    before: vec2u,  // Blended and additive candidates of the earlier emitters in its span.
    first_shot: u32,
    cycle: f32,
    share: f32,  // Of its particles, those that are drawn. At zero, they are only counted.
    fade: f32,  // Of its play's full strength, the share that is left.
    first_level: u32,  // Of its play, if it is that play's first emitter and `order` matters there.
}
