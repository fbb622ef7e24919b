// What the host's functions are given, and the calls of them by number. docs/effect-format.md describes the fields.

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
    //!calls MotionInput
    return vec3f();
}

fn call_look(number: u32, input: LookInput) -> vec4f {
    //!calls LookInput
    return input.color;
}

@compute @workgroup_size(1)
fn try_functions() {}
