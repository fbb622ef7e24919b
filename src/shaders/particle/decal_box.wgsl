// The box within which a decal is projected, and the rectangle that covers it in a view.
//!include effect/records.h
//!include shaders/math/geometry.wgsl
//!include shaders/particle/outline.wgsl

// Of a line of sight at the edge of a view that is 173 degrees wide.
const kSteepestSight = 16.0;

// Half its box, along the sprite's right, its up and its normal.
fn decal_box(look: LookRecord, axes: mat2x3f) -> mat3x3f {
    let reach = 2.0 * look.decal_depth * max(length(axes[0]), length(axes[1]));
    return mat3x3f(axes[0], axes[1], unit_or(cross(axes[0], axes[1]), kUp) * reach);
}

// The rectangle's right, up and centre, in view space.
fn decal_cover(look: LookRecord, center: vec3f, axes: mat2x3f, is_perspective: bool) -> mat3x3f {
    let box = decal_box(look, axes);
    let extent = abs(box[0]) + abs(box[1]) + abs(box[2]);
    let farthest = extent.z - center.z;
    var low = center.xy - extent.xy;
    var high = center.xy + extent.xy;
    if (is_perspective) {
        if (farthest <= 0.0) { return mat3x3f(); }
        // Where the box passes beside the eye, it runs off the edge of the view.
        let passes = center.z + extent.z >= 0.0;
        low = kSteepestSight * (1.0 - vec2f(low < vec2f()) * select(0.0, 2.0, passes));
        high = kSteepestSight * (vec2f(high > vec2f()) * select(0.0, 2.0, passes) - 1.0);
        for (var corner = 0u; corner < 8u; corner++) {
            let place = center + box * vec3f(point_of(corner), select(-1.0, 1.0, corner >= 4u));
            if (place.z < 0.0) {
                let slope = clamp(place.xy / max(-place.z, 1e-9), vec2f(-kSteepestSight), vec2f(kSteepestSight));
                low = min(low, slope);
                high = max(high, slope);
            }
        }
        low *= farthest;
        high *= farthest;
    }
    let half = (high - low) / 2.0;
    return mat3x3f(half.x, 0.0, 0.0, 0.0, half.y, 0.0, low.x + half.x, low.y + half.y, -farthest);
}
