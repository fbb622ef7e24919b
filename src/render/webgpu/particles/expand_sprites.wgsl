// `expand_candidate` for a frame of nothing but analytic sprites. It compiles and runs faster than the general one.
//!include effect/records.h
//!include render/webgpu/particles/expansion.wgsl
//!include render/webgpu/particles/origin.wgsl
//!include render/webgpu/particles/owner.wgsl
//!include render/webgpu/particles/particle.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/plan.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/shape.wgsl

fn expand_candidate(kind: u32, number: u32) -> Expansion {
    let owner = find_owner(kind, number);
    let emitter = emitter_at(owner.emitter);
    let window = windows[owner.emitter];
    var particle = evaluate_particle(emitter, window, root_origin(emitter, window, owner.candidate), vec2f(), kAllParts);
    if (!particle.alive) { return Expansion(); }
    let stream = load_StreamRecord(emitter.stream);
    particle.body = analytic_body(emitter, stream, particle, find_start(stream, surface_of(emitter), particle.key));
    if (is_counting()) { count(stream); }
    if (has(view.flags, ViewFlag_Dump | ViewFlag_Lights)) { return listing_of(owner.emitter, emitter.stream, particle); }
    if (window.share == 0.0 || particle.pose.scale == 0.0) { return Expansion(); }
    return sprite_of(owner.emitter, emitter.stream, particle);
}
