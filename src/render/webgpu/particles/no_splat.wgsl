// In place of splat.wgsl, for a frame in which every sprite is listed.

fn clear_splats() {}

fn splat_together(thread: u32, found: Expansion, wanted: bool) {}
