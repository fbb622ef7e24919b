// The buffer of 16-byte cells that only the GPU writes, and that lasts from frame to frame.

@group(0) @binding(auto) var<storage, read_write> pool: array<vec4u>;
