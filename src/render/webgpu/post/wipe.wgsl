// Clears a viewport by drawing over it, since a render pass can clear only a whole target.
//!include gpu/full_screen.wgsl

@fragment
fn wipe() -> @location(0) vec4f {
    return vec4f();
}
