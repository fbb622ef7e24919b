// Draws the depth of shadow casters into one cascade of the sun's shadow maps.
//!include render/webgpu/lighting/cascades.wgsl
//!include render/webgpu/scenery/mesh_draw.wgsl
//!include render/webgpu/scenery/mesh_vertex.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/maps.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
    @location(1) @interpolate(flat) material: u32,
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Caster {
    let varyings = make_vertex(listed[draw.first_listed + number], index, 0u, 0u);
    let material = varyings.owner.x >> 1u;
    let place = in_cascade(view.cascades, draw.frustum - 1u, varyings.position_and_u.xyz);
    let clip = vec4f(place.xy, max(place.z, 0.0), 1.0);  // What is too near the sun is flattened, and still casts.
    var uv = vec2f(varyings.position_and_u.w, varyings.normal_and_v.w);
//!if EXTENDED
    if (has(load_MaterialRecord(material).second_uv_maps, 1u << MapKind_Color)) { uv = varyings.second_uv; }
//!endif
    return Caster(select(kNowhere, clip, has(load_MaterialRecord(material).flags, MaterialFlag_CastsShadow)),
                  vec3f(uv, varyings.color.a), material);
}

@fragment
fn shadow_fragment(caster: Caster) {
    let uv = UvFootprint(caster.uv_and_alpha.xy, dpdx(caster.uv_and_alpha.xy), dpdy(caster.uv_and_alpha.xy));
    let material = load_MaterialRecord(caster.material);
    var alpha = saturate(caster.uv_and_alpha.z);
    if (material.cutoff > 0.0 && has(material.maps, 1u << MapKind_Color)) { alpha *= sample_map(caster.material, MapKind_Color, uv).a; }
    if (alpha < material.cutoff) { discard; }
}
