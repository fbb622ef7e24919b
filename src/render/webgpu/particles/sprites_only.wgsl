// `expand_candidate` for a frame of nothing but analytic sprites. It compiles and runs faster than the general one.

fn expand_candidate(kind: u32, number: u32) -> Expansion {
    let owner = find_owner(kind, number);
    let source = source_at(owner.source);
    let window = windows[owner.source];
    var particle = wake_particle(source, window, root_origin(source, window, owner.candidate), vec2f(), kAllParts);
    if (!particle.alive) { return Expansion(); }
    particle.body = analytic_body(source, particle);
    if (has(view.flags, ViewFlag_Count)) { count(load_StreamRecord(source.stream)); }
    if (has(view.flags, ViewFlag_Dump | ViewFlag_Lights)) { return listing_of(owner.source, source.stream, particle); }
    if (window.share == 0.0 || particle.pose.scale == 0.0) { return Expansion(); }
    return sprite_of(kind, source.stream, particle);
}
