// Finding an image's texels in the atlas. runtime/memory/image_layout.h says how they are arranged.
//!include core/atlas_records.h
//!include shaders/math/heap.wgsl

// The block that has an image at some mip level. Lengths are texels of the atlas's level 0.
struct Sheet {
    corner: vec2f,
    size: vec2f,  // Of one frame.
    stride: vec2f,  // From one frame to the next.
    layer: u32,
    level: f32,  // Of the atlas.
}

fn unpack_texels(word: u32) -> vec2f {
    return vec2f(f32(word & 0xffffu), f32(word >> 16u));
}

// `tail` is the address of the image's TailRecord. A cut-out takes the nearest level alone: each has been made to show
// the right area, and a blend of two would not.
fn sheet_at(corner: u32, layer: u32, size: vec2f, tail: u32, level: f32, is_cut_out: bool) -> Sheet {
    let padding = vec2u((1u << (layer >> 16u)) - 1u);
    var sheet = Sheet(unpack_texels(corner), size, vec2f((vec2u(size) + padding) & ~padding), layer & 0xffffu, level);
    if (level > f32(layer >> 16u)) {
        let record = load_TailRecord(tail);
        sheet = Sheet(unpack_texels(record.corner), unpack_texels(record.size), unpack_texels(record.size), record.layer, level - record.first_level);
    }
    if (is_cut_out) { sheet.level = round(sheet.level); }
    return sheet;
}

// From a frame's corner to where it is sampled. Staying half a texel of the coarser level inside it keeps its
// neighbours out, with no gutter.
fn within_frame(sheet: Sheet, uv: vec2f, is_nearest: bool) -> vec2f {
    let inset = min(vec2f(exp2(ceil(sheet.level)) / 2.0), sheet.size / 2.0);
    let texel = uv * sheet.size;
    return clamp(select(texel, floor(texel) + 0.5, is_nearest), inset, sheet.size - inset);
}
