// What the host's own functions are given, and the calls of them by number. docs/simulation.md describes the fields.
// The renderer inserts one call for each of the host's functions.

struct MotionInput {
    position: vec3f,
    velocity: vec3f,
    age: f32,
    life: f32,
    random: f32,
}

struct LookInput {
    point: vec2f,
    color: vec4f,
    random: f32,
    scroll: vec2f,
    dissolve: f32,
}

fn call_motion(number: u32, input: MotionInput) -> vec3f {
    //!insert MotionInput
    return vec3f();
}

fn call_look(number: u32, input: LookInput) -> vec4f {
    //!insert LookInput
    return input.color;
}
