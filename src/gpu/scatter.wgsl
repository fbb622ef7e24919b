// Writes a packed list of changed cells to their places in a mirror.
//!include gpu/dispatch.wgsl

struct Change {
    address: u32,
    words: array<u32, 4>,
}

struct Changes {
    count: u32,
    list: array<Change>,
}

@group(0) @binding(auto) var<storage, read> changes: Changes;
@group(0) @binding(auto) var<storage, read_write> cells: array<vec4u>;

@compute @workgroup_size(64)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = workgroup_number(group) * 64u + thread;
    if (number >= changes.count) { return; }
    let change = changes.list[number];
    cells[change.address] = vec4u(change.words[0], change.words[1], change.words[2], change.words[3]);
}
