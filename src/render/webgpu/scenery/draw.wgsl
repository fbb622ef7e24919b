// The entry points of every scenery draw. Vertices are pulled from storage, so all meshes share the pipelines.
//!include gpu/coverage.wgsl
//!include render/webgpu/lighting/flicker.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/surface.wgsl

@group(0) @binding(5) var<uniform> draw: DrawSlot;
@group(0) @binding(6) var<storage, read> listed: array<u32>;
@group(0) @binding(7) var<storage, read> triangles: array<vec2u>;
@group(0) @binding(8) var<storage, read> order: array<vec2u>;
@group(0) @binding(9) var<storage, read> shining: Shining;
@group(0) @binding(10) var<storage, read> clusters: array<u32>;
@group(0) @binding(14) var shadow_maps: texture_depth_2d;
@group(0) @binding(15) var shadow_sampler: sampler_comparison;

// A triangle with all its corners here is not drawn.
const kNowhere = vec4f(0.0, 0.0, -1.0, 1.0);

// Only a material whose flags, under `mask`, are `wanted` is drawn: a model may have materials for several draws.
fn make_corner(instance: u32, index: u32, mask: u32, wanted: u32) -> Corner {
    let cells = instances[instance];
    let placed = place_instance(cells);
    let vertex = vertex_at(index);
    let address = material_of(cells, vertex);
    let material = load_MaterialRecord(address);
    let position = to_world(placed, vertex.position);

    // By cofactors, which need no division and so survive a scale of zero.
    let size = placed.scale / max(length(placed.scale), 1e-18);
    let mirrored = size.x * size.y * size.z < 0.0;
    let own_normal = vec3f(bitcast<vec3i>(vec3u(vertex.normal) << vec3u(22u, 12u, 2u)) >> vec3u(22u));
    let normal = unit_or(rotate(placed.rotation, own_normal * size.yzx * size.zxy), vec3f()) * select(1.0, -1.0, mirrored);

    var color = material.color * vec4f(to_linear(placed.tint.rgb), placed.tint.a);
    if (vertex.color != 0xffffffffu) {
        let own = unpack4x8unorm(vertex.color);
        color *= vec4f(to_linear(own.rgb), own.a);
    }
    var glow = 1.0;
    if (has(material.flags, MaterialFlag_Flickers)) { glow = flicker_at(address + kMaterialFlicker, view.now, instance); }
    let uv = vertex.uv * material.uv_scale + material.uv_offset;
    return Corner(select(kNowhere, view.clip_from_world * vec4f(position, 1.0), (material.flags & mask) == wanted), vec4f(position, uv.x),
                  vec4f(normal, uv.y), color, vec3u((address << 1u) | u32(mirrored), instance, bitcast<u32>(glow)));
}

@vertex
fn mesh_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Corner {
    return make_corner(listed[draw.first_listed + number], index, MaterialFlag_Transparent, 0u);
}

@vertex
fn speck_vertex(@builtin(vertex_index) number: u32) -> Corner {
    let triangle = triangles[number / 3u];
    return make_corner(triangle.x, index_at(triangle.y + number % 3u), MaterialFlag_Transparent, 0u);
}

@vertex
fn blended_vertex(@builtin(vertex_index) number: u32) -> Corner {
    let triangle = triangles[order[number / 3u].y];
    return make_corner(triangle.x, index_at(triangle.y + number % 3u), 0u, 0u);
}

fn shade(corner: Corner, coat: Coat) -> vec4f {
    let max_lights = affordable_lights(draw.patches, view.size);
    return vec4f(light_from(coat, corner.position_and_u.xyz, corner.clip.xy - view.corner, max_lights), 1.0);
}

// For what may be mirrored, two-sided, holed or blended. Its alpha is below zero where there is nothing.
fn special_coat(corner: Corner, counter_clockwise: bool) -> Coat {
    let gradients = gradients_of(corner);
    let material = load_MaterialRecord(corner.owner.x >> 1u);
    let front = counter_clockwise != has(corner.owner.x, 1u);
    var coat = Coat();
    coat.color.a = -1.0;
    if (front || has(material.flags, MaterialFlag_TwoSided)) { coat = coat_at(corner, gradients, select(-1.0, 1.0, front)); }
    if (coat.color.a < material.cutoff) { coat.color.a = -1.0; }
    return coat;
}

@fragment
fn plain_fragment(corner: Corner) -> @location(0) vec4f {
    return shade(corner, coat_at(corner, gradients_of(corner), 1.0));
}

@fragment
fn special_fragment(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    let coat = special_coat(corner, counter_clockwise);
    if (coat.color.a < 0.0) { discard; }
    return shade(corner, coat) * select(1.0, coat.color.a, has(load_MaterialRecord(corner.owner.x >> 1u).flags, MaterialFlag_Transparent));
}

@fragment
fn plain_surface(corner: Corner) -> @location(0) vec4u {
    return pack_coat(coat_at(corner, gradients_of(corner), 1.0));
}

@fragment
fn special_surface(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4u {
    let coat = special_coat(corner, counter_clockwise);
    if (coat.color.a < 0.0) { discard; }
    return pack_coat(coat);
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
    @location(1) @interpolate(flat) material: u32,
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Caster {
    let corner = make_corner(listed[draw.first_listed + number], index, 0u, 0u);
    let material = corner.owner.x >> 1u;
    let place = in_cascade(draw.lens - 1u, corner.position_and_u.xyz);
    let clip = vec4f(place.xy, max(place.z, 0.0), 1.0);  // What is too near the sun is flattened, and still casts.
    return Caster(select(kNowhere, clip, has(load_MaterialRecord(material).flags, MaterialFlag_CastsShadow)),
                  vec3f(corner.position_and_u.w, corner.normal_and_v.w, corner.color.a), material);
}

@fragment
fn shadow_fragment(caster: Caster) {
    let uv = Footprint(caster.uv_and_alpha.xy, dpdx(caster.uv_and_alpha.xy), dpdy(caster.uv_and_alpha.xy));
    let material = load_MaterialRecord(caster.material);
    var alpha = saturate(caster.uv_and_alpha.z);
    if (material.cutoff > 0.0 && has(material.maps, 1u << MapKind_Color)) { alpha *= sample_map(caster.material, MapKind_Color, uv).a; }
    if (alpha < material.cutoff) { discard; }
}

struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) sight: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) corner: u32) -> SkyPoint {
    let point = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    let rows = transpose(view.clip_from_world);
    let sight = cross(rows[1].xyz - point.y * rows[3].xyz, rows[0].xyz - point.x * rows[3].xyz);
    return SkyPoint(vec4f(point, select(1.0, 0.0, has(view.flags, SceneryFlag_ReversedDepth)), 1.0), sight / dot(sight, view.ahead));
}

@fragment
fn backdrop_fragment(point: SkyPoint) -> @location(0) vec4f {
    let height = saturate(normalize(point.sight).y);
    return vec4f(to_target(mix(around.sky_color.rgb, haze(normalize(point.sight)), exp(-12.0 * height * sqrt(height)))), 1.0);
}

// Twelve lines, four along each axis.
@vertex
fn outline_vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) number: u32) -> @builtin(position) vec4f {
    let mesh = load_MeshRecord(draw.mesh);
    let ends = vec3f((vec3u(corner) >> ((vec3u(0u, 1u, 2u) + corner / 8u) % 3u)) & vec3u(1u)) * 2.0 - 1.0;
    let position = to_world(place_instance(instances[listed[draw.first_listed + number]]), mesh.center + mesh.extent * ends * 1.01);
    return view.clip_from_world * vec4f(position, 1.0);
}

@fragment
fn outline_fragment() -> @location(0) vec4f {
    return vec4f(0.1, 0.9, 0.3, 1.0);
}
