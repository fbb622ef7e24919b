// The values of the particle at hand, such as its size and colour, which its program fills in. See Slot in
// effect/bytecode.h.
//!include effect/bytecode.h

// Drawing needs only the first cells, and fewer cells leave a kernel more registers.
//!if SIMULATING
const kOwnSlotCells = kSlotCells;
//!else
const kOwnSlotCells = kDrawingCells;
//!endif

var<private> slots: array<vec4f, kOwnSlotCells>;

fn scalar(slot: u32) -> f32 {
    return slots[slot / 4u][slot % 4u];
}

fn set_scalar(slot: u32, value: f32) {
    slots[slot / 4u] = select(slots[slot / 4u], vec4f(value), vec4u(0u, 1u, 2u, 3u) == vec4u(slot % 4u));
}

fn vector(slot: u32) -> vec3f {
    return slots[slot / 4u].xyz;
}
