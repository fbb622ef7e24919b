// Soft particles.
//!include effect/records.h

// From 0 to 1, as one stands `gap` metres in front of the scene.
fn soft_share(look: LookRecord, gap: f32) -> f32 {
    return saturate((gap - look.soft.x) / max(look.soft.y - look.soft.x, 1e-6));
}
