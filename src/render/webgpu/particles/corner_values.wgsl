// What differs between the corners of a listed sprite, segment or triangle.
//!include effect/records.h
//!include render/webgpu/particles/footprint.wgsl
//!include render/webgpu/particles/particle_layout.h
//!include render/webgpu/particles/sprite_data.wgsl
//!include render/webgpu/particles/view.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/decal.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl

// At a point of a sprite. It lacks its `position`.
fn sprite_values(sprite: SpriteData, point: vec2f) -> Varyings {
    return Varyings(vec4f(), point, paint_words(sprite), sprite.more_color, vec3u(sprite.details.xy, 0u),
                    sprite.center + sprite.right * point.x + sprite.up * point.y, sprite.right, vec4f(sprite.up, 0.0));
}

// From those, to the values at the same point of a decal's rectangle.
fn decal_values(sprite: SpriteData, values: Varyings) -> Varyings {
    return on_decal_cover(load_LookRecord(look_of(sprite)), values, sprite.center, view.projection[2].w != 0.0);
}

// As `sprite_values`, at a corner of a segment or a triangle. `flags` are its look's.
fn corner_values(sprite: SpriteData, flags: u32, corner: u32) -> Varyings {
    var values = sprite_values(sprite, point_of(corner));
    values.place = corner_of(sprite, flags, corner);
    var end = corner & 1u;
    if (has(flags, LookFlag_Segment)) {
        values.point.x = 2.0 * select(sprite.up.x, sprite.up.y, end == 1u) - 1.0;
    } else {
        end = min(corner, 2u);
        values.point = point_of_uv(load_CornerRecord(sprite.color + end * kCornerRecordCells).uv);
        values.normal = unpack_normal(select(sprite.details.z >> (16u * (end & 1u)), sprite.details.w, end == 2u));
    }
    let roots = select(select(sprite.more_color.y, sprite.more_color.z, end == 1u), sprite.more_color.w, end == 2u);
    values.color = unpack_corner_color(roots, bitcast<f32>(sprite.more_color.x));
    return values;
}
