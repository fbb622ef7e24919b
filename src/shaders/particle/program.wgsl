// The interpreter of a stream's stack program. Shader compilers inline every call, so a kernel should call it from one
// place only. Wide numbers are slow to compile, so it has them only with ANY_PARTICLE.
//!include core/atlas_records.h
//!include core/ticks.h
//!include effect/bytecode.h
//!include effect/records.h
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl
//!include shaders/particle/arithmetic.wgsl
//!include shaders/particle/birth.wgsl
//!include shaders/particle/history.wgsl
//!include shaders/particle/slots.wgsl
//!include shaders/particle/wide.wgsl

struct Inputs {
    age_ticks: f32,
    cycle: f32,
    birth_cycle: f32,
    clock: Int64,
    birth_clock: Int64,
    play_key: u32,
    parameters: u32,  // Addresses.
    birth_parameters: u32,
    uv: vec2f,
}

// Fills `slots` by the `parts` that are asked for, and returns whether the particle exists. It is allowed
// `spare_ticks` past its life.
fn run_program(stream: u32, birth: Birth, inputs: Inputs, parts: u32, spare_ticks: f32) -> bool {
    let record = load_StreamRecord(stream);
    let constants = stream + kStreamRecordCells + kLookRecordCells + kTailRecordCells;
    for (var cell = 0u; cell < min(record.constant_cells, kOwnSlotCells); cell++) { slots[cell] = bitcast<vec4f>(heap[constants + cell]); }
    if (birth.life > 0.0) { slots[0].x = birth.life; }

    let age = inputs.age_ticks / f32(kTicksPerSecond);
    // The stack is shifted, not indexed, so that it stays in registers.
    const_assert kStackDepth == 9u;
    var top = 0.0;
    var near = vec4f();
    var far = vec4f();
    var end = 0xffffffffu;
    for (var at = constants + record.constant_cells; at < end; at++) {
        let instruction = load_InstructionRecord(at);
        let op = instruction.code & 255u;
        let operand = instruction.operand;
        if (op >= Op_Survive) {
            if (op == Op_End) { break; }
//!if ANY_PARTICLE
            if (op > Op_End) {
                unknown_zero = bitcast<u32>(instruction.bias);
                var a = Wide(near.x, top);
                var b = a;
                if (op < Op_WideCurve) {
                    far = vec4f(near.zw, far.xy);
                    near = vec4f(0.0, top, near.xy);
                    a = wide_seconds(select(inputs.birth_clock, inputs.clock, op == Op_WideTime));
                } else if (op == Op_WideCurve) {
                    a = Wide(sample_wide_curve(stream + operand, a), 0.0);
                } else {
                    if (op >= Op_WideAdd) {
                        if (has(operand, OperandFlag_Swapped)) { b = near.zy; } else { a = near.zy; }
                        near = vec4f(near.zw, far.xy);
                        far = far.zwww;
                    }
                    a = apply_wide(op, a, b, derive(birth.key, operand));
                }
                near.x = a.x;
                top = a.y;
                continue;
            }
//!endif
            let alive = (birth.life > 0.0 && spare_ticks == 0.0 && all(record.linger == int64(0u))) || inputs.age_ticks < round(scalar(Slot_Life) * f32(kTicksPerSecond)) + spare_ticks;
            if (!alive || f32(birth.index) + 0.5 > scalar(Slot_Count)) { return false; }
            if (!has(parts, Part_Drawing)) { end = at + 1u + record.birth_instructions + record.step_instructions; }
            at += select(record.birth_instructions, 0u, has(parts, Part_Birth)) + select(record.step_instructions, 0u, has(parts, Part_Step));
            continue;
        }

        let second = near.x;
        if (op < Op_Curve) {
            far = vec4f(near.w, far.xyz);
            near = vec4f(top, near.xyz);
        } else if (op >= Op_Add) {
            near = vec4f(near.yzw, far.x);
            far = far.yzww;
        }
        switch (op) {
            case Op_Progress: { top = age / scalar(Slot_Life); }
            case Op_Age: { top = age; }
            case Op_Life: { top = scalar(Slot_Life); }
            case Op_Index: { top = f32(birth.index); }
            case Op_Cycle: { top = inputs.cycle; }
            case Op_BirthCycle: { top = inputs.birth_cycle; }
            case Op_U: { top = inputs.uv.x; }
            case Op_V: { top = inputs.uv.y; }
            case Op_Time, Op_BirthTime: { top = seconds_of(select(inputs.birth_clock, inputs.clock, op == Op_Time)); }
            case Op_Random: { top = unit_random(birth.key, operand); }
            case Op_ShotRandom, Op_PlayRandom: { top = unit_random(select(inputs.play_key, birth.shot_key, op == Op_ShotRandom), operand); }
            case Op_Parameter, Op_BirthParameter: {
                let values = select(inputs.birth_parameters, inputs.parameters, op == Op_Parameter);
                top = bitcast<f32>(heap[values + operand / 4u][operand % 4u]);
            }
            case Op_Phase, Op_BirthPhase: {
                let turns = int64_mul(select(inputs.birth_clock, inputs.clock, op == Op_Phase), heap[stream + operand].xy);
                top = f32(turns.y >> 8u) / 16777216.0;
            }
            case Op_Curve: { top = sample_curve(stream + operand, top); }
            case Op_Noise: {
                let x = clamp(top, -1e9, 1e9);
                top = noise(bitcast<u32>(i32(floor(x))), x - floor(x), derive(birth.key, operand));
            }
            case Op_Sine: { top = cos_sin(top).y; }
            case Op_Floor: { top = whole_part(top, has(operand, OperandFlag_Exact)); }
            case Op_Fract: { top = max(top - whole_part(top, has(operand, OperandFlag_Exact)), 0.0); }
            case Op_Abs: { top = abs(top); }
            case Op_Sqrt: { top = sqrt(max(top, 0.0)); }
            case Op_Reciprocal: { top = reciprocal(top); }
            case Op_Exp: { top = exp(min(top, 80.0)); }
            case Op_Log: { top = log(max(top, 1e-30)); }
            case Op_Add: { top = held(top + second); }
            case Op_Multiply: { top = held(top * second); }
            case Op_Min: { top = min(top, second); }
            case Op_Max: { top = max(top, second); }
            case Op_Step, Op_Mod, Op_Power: {
                let pair = select(vec2f(second, top), vec2f(top, second), has(operand, OperandFlag_Swapped));
                if (op == Op_Step) {
                    top = reached(pair.x, pair.y);
                } else if (op == Op_Mod) {
                    top = modulo(pair.x, pair.y);
                } else {
                    top = raised(pair.x, pair.y);
                }
            }
            default: { top = 0.0; }
        }
        top = held(top * instruction.scale + instruction.bias);
        let slot = instruction.code >> 8u;
        if (slot != 0u) { set_scalar(slot - 1u, top); }
    }
    return true;
}
