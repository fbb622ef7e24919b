// Packing and reading a SpriteData, the record in which a sprite, ribbon segment or triangle waits to be drawn.
//!include effect/records.h
//!include render/webgpu/particles/particle_layout.h
//!include shaders/math/heap.wgsl
//!include shaders/particle/paint.wgsl

// The address of its LookRecord.
fn look_of(sprite: SpriteData) -> u32 {
    return sprite.look_and_level >> 9u;
}

fn stream_of(sprite: SpriteData) -> StreamRecord {
    return load_StreamRecord(look_of(sprite) - kStreamRecordCells);
}

fn pack_sprite(center: vec3f, axes: mat2x3f, paint: Paint) -> SpriteData {
    return SpriteData(
        center, (paint.look << 9u) | u32(round(paint.level * 32.0)),
        axes[0], (u32(paint.frame * 256.0) << 12u) | (u32(paint.scroll * 4096.0) & 4095u),
        axes[1], pack2x16float(paint.color.rg),
        vec4u(pack2x16float(vec2f(paint.color.b, sqrt(paint.opacity))), pack2x16float(paint.core.rg),
              pack2x16float(vec2f(paint.core.b, paint.outer.r)), pack2x16float(paint.outer.gb)),
        vec4u(pack2x16unorm(paint.shift), pack2x16float(vec2f(paint.dissolve, paint.distortion - paint.faded)), 0u, 0u));
}

// The parts of a sprite that `unpack_paint` needs besides `more_color`.
fn paint_words(sprite: SpriteData) -> vec3u {
    return vec3u(sprite.look_and_level, sprite.frame_and_scroll, sprite.color);
}
