// Shades what each sample sees, with one thread for each pixel. As in hardware, a triangle is shaded once for all its
// samples, at the pixel's centre.
//!include core/ranges.h
//!include gpu/dispatch.wgsl
//!include gpu/samples.wgsl
//!include gpu/triangle.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/sample_depths.wgsl
//!include render/webgpu/scenery/scenery_layout.h
//!include render/webgpu/scenery/surface_lighting.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include shaders/material/evaluate.wgsl
//!include shaders/material/maps.wgsl
//!include shaders/math/flags.wgsl

//!if MULTISAMPLED
@group(0) @binding(auto) var drawn_depths: texture_depth_multisampled_2d;
@group(0) @binding(auto) var drawn_owners: texture_multisampled_2d<u32>;
//!else
@group(0) @binding(auto) var drawn_depths: texture_depth_2d;
@group(0) @binding(auto) var drawn_owners: texture_2d<u32>;
//!endif
@group(0) @binding(auto) var<storage, read> triangles: array<vec2u>;
@group(0) @binding(auto) var<storage, read> owners: array<u32>;
// It has the specks' keys, and takes those of whatever is nearer.
@group(0) @binding(auto) var<storage, read_write> depths: array<u32>;
@group(0) @binding(auto) var shaded: texture_storage_2d_array<rgba16float, write>;  // A layer for each sample.

const kNoOwner = vec2u(~0u);

// The instance that a sample sees, and the place of the triangle's indices.
fn owner_at(pixel: vec2u, sample: u32) -> vec2u {
    let word = word_of(pixel, sample);
    let drawn = key_of(textureLoad(drawn_depths, pixel, i32(sample)));
    var owner = kNoOwner;
    if (drawn > depths[word]) {
        let halves = textureLoad(drawn_owners, pixel, i32(sample));
        owner = halves.xy | (halves.zw << vec2u(16u));
        depths[word] = drawn;
    } else if (depths[word] != 0u) {
        owner = triangles[owners[word] - 1u];
    }
    return owner;
}

fn shade_triangle(owner: vec2u, center: vec2f) -> vec3f {
    let a = make_vertex(owner.x, index_at(owner.y), 0u, 0u);
    let b = make_vertex(owner.x, index_at(owner.y + 1u), 0u, 0u);
    let c = make_vertex(owner.x, index_at(owner.y + 2u), 0u, 0u);
    let corners = mat3x3f(to_pixels(a.clip, view.size), to_pixels(b.clip, view.size), to_pixels(c.clip, view.size));
    let shares = shares_at(corners, center);
    let positions = mat3x4f(a.position_and_u, b.position_and_u, c.position_and_u);
    let normals = mat3x4f(a.normal_and_v, b.normal_and_v, c.normal_and_v);
    let input = Varyings(vec4f(), positions * shares, normals * shares, mat3x4f(a.color, b.color, c.color) * shares, a.owner,
//!if EXTENDED
                         mat3x4f(a.tangent, b.tangent, c.tangent) * shares, mat3x2f(a.second_uv, b.second_uv, c.second_uv) * shares,
//!endif
    );

    // From the first corner, since positions may be far larger than the triangle.
    let edges = mat3x4f(vec4f(), b.position_and_u - a.position_and_u, c.position_and_u - a.position_and_u);
    let right = shares_at(corners, center + vec2f(1.0, 0.0)) - shares;
    let below = shares_at(corners, center + vec2f(0.0, 1.0)) - shares;
    let across = edges * right;
    let down = edges * below;
    let v = transpose(normals)[3] - a.normal_and_v.w;
    let uv = UvFootprint(vec2f(input.position_and_u.w, input.normal_and_v.w), vec2f(across.w, dot(v, right)), vec2f(down.w, dot(v, below)));
//!if EXTENDED
    let second_edges = mat3x2f(vec2f(), b.second_uv - a.second_uv, c.second_uv - a.second_uv);
    let gradients = Gradients(across.xyz, down.xyz, uv, UvFootprint(input.second_uv, second_edges * right, second_edges * below));
//!else
    let gradients = Gradients(across.xyz, down.xyz, uv);
//!endif

    let position = input.position_and_u.xyz;
    let to_eye = to_eye_from(position);
    let shows_back = (dot(cross(edges[1].xyz, edges[2].xyz), to_eye) < 0.0) != has(a.owner.x, 1u);
    let side = select(1.0, -1.0, shows_back && has(load_MaterialRecord(a.owner.x >> 1u).flags, MaterialFlag_TwoSided));
    return light_material(sample_material(input, gradients, side, view.eye, to_eye), position, center, kMaxLights);
}

@compute @workgroup_size(kShadedSide, kShadedSide)
fn shade_surfaces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let columns = groups_for(u32(view.size.x), kShadedSide);
    let pixel = vec2u(workgroup_number(group) % columns, workgroup_number(group) / columns) * kShadedSide + thread.xy;
    if (any(pixel >= vec2u(view.size))) { return; }
    var seen: array<vec2u, kSamples>;
    var left = 0u;  // A bit for each sample that is yet to be shaded.
    for (var sample = 0u; sample < kSamples; sample++) {
        seen[sample] = owner_at(pixel, sample);
        left |= u32(seen[sample].x != kNoOwner.x) << sample;
    }
    while (left != 0u) {
        let owner = seen[firstTrailingBit(left)];
        let light = vec4f(shade_triangle(owner, vec2f(pixel) + 0.5), 1.0);
        for (var sample = 0u; sample < kSamples; sample++) {
            if (any(seen[sample] != owner)) { continue; }
            textureStore(shaded, pixel, sample, light);
            left &= ~(1u << sample);
        }
    }
}
