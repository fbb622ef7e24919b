// From a candidate's number to its emitter.
//!include gpu/dispatch.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/view.wgsl
//!include shaders/particle/window.wgsl

// One for each emitter, and then one for each span, of which only `before` is used.
@group(0) @binding(auto) var<storage, read> windows: array<Window>;

struct Owner {
    emitter: u32,
    candidate: u32,
}

// The last window from `first` up to `end` that has at most `number` candidates before it.
fn window_of(kind: u32, number: u32, first: u32, end: u32) -> u32 {
    var low = first;
    var high = end;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (windows[middle].before[kind] <= number) { low = middle; } else { high = middle; }
    }
    return low;
}

fn find_owner(kind: u32, number: u32) -> Owner {
    let span = window_of(kind, number, view.emitter_count, view.emitter_count + groups_for(view.emitter_count, kSpanSize));
    let within_span = number - windows[span].before[kind];
    let first = (span - view.emitter_count) * kSpanSize;
    let emitter = window_of(kind, within_span, first, min(first + kSpanSize, view.emitter_count));
    return Owner(emitter, within_span - windows[emitter].before[kind]);
}
