// From a draw list's record to its vertices. list_layout.h says what the words hold, and the heap is the table of looks.
//!include core/atlas_records.h
//!include effect/records.h
//!include render/cpu/programs/list_layout.h
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/math/projection.wgsl
//!include shaders/particle/decal.wgsl
//!include shaders/particle/fit.wgsl
//!include shaders/particle/fragment.wgsl
//!include shaders/particle/outline.wgsl

// Words 0 to 3, 4 to 7, 8 to 11 and 12 to 15.
struct Record {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

// What differs between the vertices of one record. A triangle is hidden by leaving all three at zero.
struct Corner {
    place: vec3f,
    point: vec2f,
    normal: vec3f,
    color: vec4f,
}

// Of a sprite or a mesh, its right and up. Of a triangle, its edges.
fn axes_of(record: Record) -> mat2x3f {
    let between = unpack2x16snorm(record.b.y);
    return mat2x3f(vec3f(unpack2x16snorm(record.b.x), between.x), vec3f(between.y, unpack2x16snorm(record.b.z))) * bitcast<f32>(record.a.w);
}

// The corners of a quad's two triangles are 0, 1, 2 and 2, 1, 3.
fn quad_point(vertex_number: u32) -> vec2f {
    return point_of(0x312210u >> (4u * vertex_number));
}

fn sprite_corner(record: Record, vertex_number: u32, is_octagon: bool) -> Corner {
    // Twice a corner's number, plus its cut. An octagon is a quad, and then two triangles on each side of it.
    let vertex = select(select(0x624420u, 0x541140u, vertex_number >= 6u), 0x673632u, vertex_number >= 12u) >> (4u * (vertex_number % 6u));
    let point = fitted_point(load_LookRecord(record.b.w >> 9u), record.b.w, (vertex >> 1u) & 3u, select(kUncut, vertex & 1u, is_octagon));
    let axes = axes_of(record);
    return Corner(bitcast<vec3f>(record.a.xyz) + axes * point, point, axes[0], vec4f(axes[1], 0.0));
}

fn color_scale_of(record: Record) -> f32 {
    return exp2((f32(record.b.w & 511u) - 256.0) / 8.0);
}

fn segment_corner(record: Record, vertex_number: u32) -> Corner {
    let point = quad_point(vertex_number);
    let is_end = point.x > 0.0;
    let middle = bitcast<vec3f>(select(record.a.xyz, vec3u(record.a.w, record.b.xy), is_end));
    let across = vec3f(unpack2x16float(select(record.d.z, record.d.w, is_end)), unpack2x16float(record.d.y >> select(0u, 16u, is_end)).x);
    let along = unpack2x16unorm(record.b.z);
    let color = unpack_corner_color(select(record.c.y, record.c.z, is_end), color_scale_of(record));
    return Corner(middle + across * point.y, vec2f(2.0 * select(along.x, along.y, is_end) - 1.0, point.y), vec3f(), color);
}

fn mesh_corner_at(shape: ShapeRecord, triangle: u32, end: u32) -> CornerRecord {
    return load_CornerRecord(shape.corners + (3u * triangle + end) * kCornerRecordCells);
}

fn triangle_corner(record: Record, shape: ShapeRecord, end: u32) -> Corner {
    if (end > 2u) { return Corner(); }
    let place = bitcast<vec3f>(record.a.xyz) + axes_of(record) * vec2f(f32(end == 1u), f32(end == 2u));
    let normal = unpack_normal(select(record.d.z >> (16u * (end & 1u)), record.d.w, end == 2u));
    let roots = select(select(record.c.y, record.c.z, end == 1u), record.d.y, end == 2u);
    let color = unpack_corner_color(roots, color_scale_of(record));
    return Corner(place, point_of_uv(mesh_corner_at(shape, record.d.w >> 16u, end).uv), normal, color);
}

// A vertex's colour multiplies its particle's in the file's own numbers, which may not be the target's.
fn tinted(color: vec3f, tint: vec3f, srgb_numbers: bool, display_space: bool) -> vec3f {
    if (srgb_numbers == display_space || all(tint == vec3f(1.0))) { return color * tint; }
    if (srgb_numbers) { return to_linear(to_display(color) * tint); }
    return to_display(to_linear(color) * tint);
}

fn mesh_corner(record: Record, shape: ShapeRecord, vertex_number: u32, projection: mat4x4f, display_space: bool) -> Corner {
    let flat = axes_of(record);
    let axes = mat3x3f(flat[0], flat[1], vec3f(unpack2x16snorm(record.d.y), unpack2x16snorm(record.d.z).x) * bitcast<f32>(record.a.w));
    let center = bitcast<vec3f>(record.a.xyz);
    let triangle = vertex_number / 3u;

    let sides = select(record.d.w, load_LookRecord(record.b.w >> 9u).sides, record.d.w == Sides_Both);
    if (sides != Sides_Both) {
        let first = mesh_corner_at(shape, triangle, 0u).position;
        let front = cross(axes * (mesh_corner_at(shape, triangle, 1u).position - first), axes * (mesh_corner_at(shape, triangle, 2u).position - first));
        if (!is_side_shown(sides, ray_to(projection, center + axes * first), front * sign(determinant(axes)))) { return Corner(); }
    }

    let corner = mesh_corner_at(shape, triangle, vertex_number % 3u);
    let own = unpack4x8unorm(corner.color);
    let blue_and_root = unpack2x16float(record.c.z);
    let light = tinted(vec3f(unpack2x16float(record.c.y), blue_and_root.x), own.rgb, has(shape.stream_flags, StreamFlag_SrgbNumbers), display_space);
    return Corner(center + axes * corner.position, point_of_uv(corner.uv), mesh_normal(axes, corner), vec4f(light, blue_and_root.y * blue_and_root.y * own.a));
}

fn linear_halves(word: u32) -> u32 {
    return pack2x16float(min(to_linear(vec3f(unpack2x16float(word), 0.0)).xy, vec2f(65504.0)));
}

// With a sprite's or a mesh's colours in the target's space.
fn with_colors_converted(given: Record, shape: u32) -> Record {
    var record = given;
    if ((shape != RecordShape_Sprite && shape != RecordShape_WholeMesh) || !has(record.c.z, kSrgbBit)) { return record; }
    record.c.y = linear_halves(record.c.y);
    record.c.z = (linear_halves(record.c.z) & 0xffffu) | (record.c.z & 0x7fff0000u);
    if (shape == RecordShape_Sprite && any(record.d.yzw != vec3u())) {
        record.d = vec4u(record.d.x, linear_halves(record.d.y), linear_halves(record.d.z), linear_halves(record.d.w));
    }
    return record;
}

// With all but its `position`. The third of its `details` has its stream's flags. Without `projects`, a decal is
// a plain sprite.
fn record_vertex(given: Record, vertex_number: u32, projection: mat4x4f, display_space: bool, has_octagons: bool, projects: bool) -> Varyings {
    let shape = load_ShapeRecord((given.b.w >> 9u) + kLookRecordCells + kTailRecordCells);
    // Its command may have larger records, and so more vertices than it needs.
    let is_octagon = has_octagons && shape.shape == RecordShape_Sprite;
    if (vertex_number >= select(select(6u, kOctagonVertices, is_octagon), 3u * shape.triangles, shape.shape == RecordShape_WholeMesh)) { return Varyings(); }
    let record = with_colors_converted(given, shape.shape);
    var corner: Corner;
    if (shape.shape == RecordShape_Sprite) {
        corner = sprite_corner(record, vertex_number, is_octagon);
    } else if (shape.shape == RecordShape_Segment) {
        corner = segment_corner(record, vertex_number);
    } else if (shape.shape == RecordShape_Triangle) {
        corner = triangle_corner(record, shape, vertex_number);
    } else {
        corner = mesh_corner(record, shape, vertex_number, projection, display_space);
    }
    var values = Varyings(vec4f(), corner.point, vec3u(record.b.w, record.c.xy), vec4u(record.c.z, record.d.yzw),
                          vec3u(record.c.w, record.d.x, shape.stream_flags), corner.place, corner.normal, corner.color);
    let look = load_LookRecord(record.b.w >> 9u);
    if (has(look.flags, LookFlag_Decal) && projects) {
        values = on_decal_cover(look, values, bitcast<vec3f>(record.a.xyz), projection[2].w != 0.0);
        values.details.z &= ~StreamFlag_DepthTest;
    }
    return values;
}
