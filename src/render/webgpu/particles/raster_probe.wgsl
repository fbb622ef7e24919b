// Makes sprites at random places in a view, for timing the rasterisers. Its projection is the identity.
//!include effect/records.h
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/draw_plan.wgsl
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/splat.wgsl
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/particle/paint.wgsl

@group(0) @binding(auto) var<uniform> probe: ProbeUniform;
@group(0) @binding(auto) var<storage, read_write> sprites: array<SpriteData>;
@group(0) @binding(auto) var<storage, read_write> order: array<vec2u>;

// It lists them, or splats them.
@compute @workgroup_size(kBatchSize)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) { clear_splats(); }
    workgroupBarrier();
    let number = workgroup_number(group) * kBatchSize + thread;
    let half = probe.pixels / view.size;
    let center = (vec2f(unit_random(number, 0u), unit_random(number, 1u)) * 2.0 - 1.0) * (1.0 - half);
    var paint = Paint();
    paint.look = probe.look;
    paint.color = vec3f(0.01);
    paint.opacity = 1.0;
    let sprite = pack_sprite(vec3f(center, 0.5), mat2x3f(half.x, 0.0, 0.0, 0.0, half.y, 0.0), paint);
    if (number < probe.listed) {
        sprites[number] = sprite;
        order[number] = vec2u(0u, number);
    }
    if (number == 0u) {
        let whole = arguments_for(probe.listed, false);
        draw.plan = DrawPlan(probe.listed, 0u, 1u, 0u, 1u, 1u, 1u, 0u, whole, whole, DrawArguments(), DrawArguments(), DrawArguments());
    }
    splat_together(thread, sprite, find_footprint(clip_space(sprite)), scramble(number), number < probe.splatted);
}
