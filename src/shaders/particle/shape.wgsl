// Where on its emitter's shape a particle starts, and which way the shape sends it.
//!include effect/bytecode.h
//!include effect/records.h
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl
//!include shaders/particle/slots.wgsl

struct Start {
    position: vec3f,
    direction: vec3f,
}

// The size of a shell, uniform by area or volume within the shape's thickness.
fn shell(dimensions: f32, draw: f32) -> f32 {
    let hollow = 1.0 - saturate(scalar(Slot_Thickness));
    return pow(max(mix(hollow * hollow * select(1.0, hollow, dimensions == 3.0), 1.0, draw), 1e-30), 1.0 / dimensions);
}

// On the outline of the unit square, anticlockwise from above, beginning at (-x, +z).
fn square_outline(along: f32, width_share: f32) -> vec3f {
    let half = fract(along * 2.0);
    var point = vec3f(half / max(width_share, 1e-30) - 0.5, 0.0, 0.5);
    if (half >= width_share) { point = vec3f(0.5, 0.0, 0.5 - (half - width_share) / (1.0 - width_share)); }
    return select(point, -point, along >= 0.5);
}

fn shape_draws(key: u32) -> vec3f {
    return vec3f(unit_random(key, Salt_ShapeA), unit_random(key, Salt_ShapeB), unit_random(key, Salt_ShapeC));
}

// The number of the triangle of a SurfaceRecord that a draw picks.
fn pick_triangle(surface: u32, draw: f32) -> u32 {
    var low = 0u;
    var high = load_SurfaceRecord(surface).triangles;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (triangle_at(surface, middle).share_before <= draw) { low = middle; } else { high = middle; }
    }
    return low;
}

fn triangle_at(surface: u32, number: u32) -> TriangleRecord {
    return load_TriangleRecord(surface + kSurfaceRecordCells + number * kTriangleRecordCells);
}

fn start_within(corner: vec3f, edge_a: vec3f, edge_b: vec3f, draws: vec2f) -> Start {
    let weights = select(draws, 1.0 - draws, draws.x + draws.y > 1.0);
    return Start(corner + weights.x * edge_a + weights.y * edge_b, unit_or(cross(edge_a, edge_b), kUp));
}

fn find_start(stream: StreamRecord, surface: u32, key: u32) -> Start {
    let draws = shape_draws(key);
    let extent = vector(Slot_Extent);
    let along = fract(scalar(Slot_Along));
    let azimuth = cos_sin(along);
    let outward = vec3f(azimuth.x, 0.0, -azimuth.y);
    switch (stream.shape) {
        case ShapeKind_Cone, ShapeKind_Circle: {
            let reach = shell(2.0, draws.x);
            let tilt = cos_sin(scalar(Slot_Angle) * reach);
            return Start(outward * extent.x * reach, select(outward, kUp * tilt.x + outward * tilt.y, stream.shape == ShapeKind_Cone));
        }
        case ShapeKind_Torus: {
            let tube = cos_sin(draws.y);
            let direction = outward * tube.x + kUp * tube.y;
            return Start(outward * extent.x + direction * extent.y * shell(2.0, draws.x), direction);
        }
        case ShapeKind_Box: {
            // The six pyramids from the centre to the faces have equal volumes.
            let face = u32(along * 6.0);
            var point = vec3f(f32(face & 1u), draws.yz) - 0.5;
            if (face >= 2u) { point = select(point.zxy, point.yzx, face >= 4u); }
            return Start(point * extent * shell(3.0, draws.x), kUp);
        }
        case ShapeKind_Rectangle: {
            // An outline is even by length; a filled rectangle's four triangles have equal areas.
            let by_length = abs(extent.x) / max(abs(extent.x) + abs(extent.z), 1e-30);
            let rim = square_outline(along, mix(by_length, 0.5, saturate(scalar(Slot_Thickness)))) * extent;
            return Start(rim * shell(2.0, draws.x), unit_or(rim, vec3f()));
        }
        case ShapeKind_Grid: {
            let cells = stream.columns * stream.rows;
            let cell = u32(along * f32(cells) + 0.01) % cells;
            let place = (vec2f(f32(cell % stream.columns), f32(cell / stream.columns)) + 0.5) / vec2f(f32(stream.columns), f32(stream.rows)) - 0.5;
            return Start(vec3f(place.x, 0.0, place.y) * extent, kUp);
        }
        case ShapeKind_Surface: {
            let triangle = triangle_at(surface, pick_triangle(surface, draws.x));
            return start_within(triangle.corner, triangle.edge_a, triangle.edge_b, draws.yz);
        }
        default: {
            let height = select(2.0 * draws.y - 1.0, draws.y, stream.shape == ShapeKind_Hemisphere);
            let direction = outward * sqrt(1.0 - height * height) + kUp * height;
            return Start(select(direction * extent.x * shell(3.0, draws.x), extent, stream.shape == ShapeKind_Path), direction);
        }
    }
}
