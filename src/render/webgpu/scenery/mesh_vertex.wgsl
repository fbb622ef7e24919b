// Transforms one vertex of an instance. Vertices are read from storage, so all meshes share the same pipelines.
//!include render/webgpu/lighting/flicker.wgsl
//!include render/webgpu/scenery/instance.wgsl
//!include render/webgpu/scenery/posing.wgsl
//!include render/webgpu/scenery/view.wgsl
//!include runtime/scenery/records.h
//!include shaders/material/evaluate.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/heap.wgsl

fn detail_at(index: u32, vertex: VertexCells) -> DetailCells {
//!if EXTENDED
    let details = select(0u, load_MaterialRecord(vertex.material).details, vertex.material != 0u);
    if (details != 0u) {
        let cell = geometry[details + index];
        return DetailCells(bitcast<vec2f>(cell.xy), cell.z, cell.w);
    }
//!endif
    return DetailCells(vertex.uv, 0u, 0u);
}

// Only a material whose flags, under `mask`, are `wanted` is drawn: a model may have materials for several draws.
fn make_vertex(instance: u32, index: u32, mask: u32, wanted: u32) -> Varyings {
    let cells = instances[instance];
    let placed = place_instance(cells);
    let vertex = vertex_at(index);
    let address = material_of(cells, vertex);
    let material = load_MaterialRecord(address);
    let detail = detail_at(index, vertex);
    let posed = posed_vertex(cells, index, vertex, detail);
    let position = to_world(placed, posed.position);

    // The normal is transformed by cofactors, which need no division and so survive a scale of zero.
    let size = placed.scale / max(length(placed.scale), 1e-18);
    let mirrored = size.x * size.y * size.z < 0.0;
    let normal = unit_or(rotate(placed.rotation, posed.normal * size.yzx * size.zxy), vec3f()) * select(1.0, -1.0, mirrored);

    var color = material.color * vec4f(to_linear(placed.tint.rgb), placed.tint.a);
    if (vertex.color != 0xffffffffu) {
        let own = unpack4x8unorm(vertex.color);
        color *= vec4f(to_linear(own.rgb), own.a);
    }
    var glow = 1.0;
    if (has(material.flags, MaterialFlag_Flickers)) { glow = flicker_at(address + kMaterialFlicker, view.now, instance); }
    let uv = vertex.uv * material.uv_scale + material.uv_offset;
    return Varyings(select(kNowhere, view.clip_from_world * vec4f(position, 1.0), (material.flags & mask) == wanted), vec4f(position, uv.x),
                  vec4f(normal, uv.y), color, vec3u((address << 1u) | u32(mirrored), instance, bitcast<u32>(glow)),
//!if EXTENDED
                  vec4f(unit_or(rotate(placed.rotation, posed.tangent * size), vec3f()), select(1.0, -1.0, has(detail.tangent, 1u << 31u) != mirrored)),
                  detail.second_uv * material.uv_scale + material.uv_offset,
//!endif
    );
}
