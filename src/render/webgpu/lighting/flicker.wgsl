// The brightness of a flickering light or material at a time: two waves and some noise.
//!include runtime/lights/records.h
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/int64.wgsl

// The noise takes a new value every 2^16 ticks: about 15 times a second.
const kNoiseBits = 16u;

// `owner` is the number of the light or instance, so that no two flicker in step.
fn flicker_at(address: u32, now: Int64, owner: u32) -> f32 {
    let flicker = load_FlickerRecord(address);
    let time = int64_sub(now, flicker.start);
    let turns = vec2f(vec2u(int64_mul(time, flicker.first_rate).y, int64_mul(time, flicker.second_rate).y)) / 4294967296.0 +
                flicker.phases * unit_random(owner, 0u);
    let beat = int64_shift_right(time, kNoiseBits).x;
    let into = f32(time.x % (1u << kNoiseBits)) / f32(1u << kNoiseBits);
    let noise = mix(unit_random(scramble(owner), beat), unit_random(scramble(owner), beat + 1u), smoothstep(0.0, 1.0, into));
    return max(flicker.base + dot(flicker.amplitudes, vec2f(cos_sin(turns.x).y, cos_sin(turns.y).y)) + flicker.noise * noise, 0.0);
}
