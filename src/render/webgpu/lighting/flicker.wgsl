//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/wide.wgsl
//!include runtime/lights/records.h

// The noise takes a new value every 2^16 ticks: about 15 times a second.
const kNoiseBits = 16u;

// `owner` is a light's or an instance's number.
fn flicker_at(address: u32, now: Wide, owner: u32) -> f32 {
    let flicker = load_FlickerRecord(address);
    let time = wide_sub(now, flicker.start);
    let turns = vec2f(vec2u(wide_mul(time, flicker.first_rate).y, wide_mul(time, flicker.second_rate).y)) / 4294967296.0 +
                flicker.phases * unit_random(owner, 0u);
    let beat = wide_shift_right(time, kNoiseBits).x;
    let into = f32(time.x % (1u << kNoiseBits)) / f32(1u << kNoiseBits);
    let noise = mix(unit_random(scramble(owner), beat), unit_random(scramble(owner), beat + 1u), smoothstep(0.0, 1.0, into));
    return max(flicker.base + dot(flicker.amplitudes, vec2f(bearing(turns.x).y, bearing(turns.y).y)) + flicker.noise * noise, 0.0);
}
