// Evaluates a material at one fragment: its maps, its masonry and its normal.
//!include runtime/scenery/records.h
//!include shaders/material/maps.wgsl
//!include shaders/material/material_sample.wgsl
//!include shaders/material/stone.wgsl
//!include shaders/math/color.wgsl
//!include shaders/math/flags.wgsl
//!include shaders/math/geometry.wgsl
//!include shaders/math/hash.wgsl
//!include shaders/math/heap.wgsl

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position_and_u: vec4f,
    @location(1) normal_and_v: vec4f,  // The normal is zero for flat faces.
    @location(2) color: vec4f,  // Linear: the material's, the vertex's and the tint.
    // The material << 1 | whether it is mirrored; the instance; the bits of its flicker.
    @location(3) @interpolate(flat) owner: vec3u,
//!if EXTENDED
    @location(4) tangent: vec4f,  // And the sign of its bitangent. With no length, normal maps go by the UVs.
    @location(5) second_uv: vec2f,
//!endif
}

// What needs derivatives, which must be taken before any branch.
struct Gradients {
    across: vec3f,
    down: vec3f,
    uv: UvFootprint,
//!if EXTENDED
    second_uv: UvFootprint,
//!endif
}

fn gradients_of(input: Varyings) -> Gradients {
    let uv = vec2f(input.position_and_u.w, input.normal_and_v.w);
    return Gradients(dpdx(input.position_and_u.xyz), dpdy(input.position_and_u.xyz), UvFootprint(uv, dpdx(uv), dpdy(uv)),
//!if EXTENDED
                     UvFootprint(input.second_uv, dpdx(input.second_uv), dpdy(input.second_uv)),
//!endif
    );
}

// Tilts a normal by `slope`, along the directions in which the two coordinates of `place` grow.
fn perturb_normal(normal: vec3f, gradients: Gradients, place: UvFootprint, slope: vec2f) -> vec3f {
    let turn = sign(place.across.x * place.down.y - place.across.y * place.down.x);
    let first = gradients.across * place.down.y - gradients.down * place.across.y;
    let second = gradients.down * place.across.x - gradients.across * place.down.x;
    return normalize(normal + turn * (unit_or(first, vec3f()) * slope.x + unit_or(second, vec3f()) * slope.y));
}

// Coordinates in metres, from the world position: along X and Z on a floor, and along and up on a wall.
fn planar_uv(position: vec3f, normal: vec3f, gradients: Gradients, eye: vec3f) -> UvFootprint {
    let facing = abs(normal);
    let level = facing.y >= max(facing.x, facing.z);
    let axes = mat2x3f(select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), !level && facing.x > facing.z + 1e-3),
                       select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), level));
    return UvFootprint((position + eye) * axes, gradients.across * axes, gradients.down * axes);
}

// `side` is -1 on a face's back. Positions are relative to `eye`, and `to_eye` is the unit direction toward it.
fn sample_material(input: Varyings, gradients: Gradients, side: f32, eye: vec3f, to_eye: vec3f) -> MaterialSample {
    let address = input.owner.x >> 1u;
    let material = load_MaterialRecord(address);
    let position = input.position_and_u.xyz;
    let face = unit_or(cross(unit_or(gradients.down, vec3f()), unit_or(gradients.across, vec3f())), to_eye);
    let geometric_normal = unit_or(input.normal_and_v.xyz * side, face);
    var normal = geometric_normal;

    var color = input.color;
    var emissive = material.emissive * bitcast<f32>(input.owner.z);
    var roughness_metalness = vec2f(material.roughness, material.metalness);
    var occlusion = 1.0;
    for (var maps = material.maps; maps != 0u; maps &= maps - 1u) {
        let kind = firstTrailingBit(maps);
        var uv = gradients.uv;
//!if EXTENDED
        if (has(material.second_uv_maps, 1u << kind)) { uv = gradients.second_uv; }
//!endif
        let texel = sample_map(address, kind, uv);
        switch (kind) {
            case MapKind_Color: { color *= texel; }
            case MapKind_Emissive: { emissive *= texel.rgb; }
            case MapKind_Surface: { roughness_metalness *= texel.gb; }
            case MapKind_Occlusion: { occlusion = mix(1.0, texel.r, material.occlusion_strength); }
            default: {
                let bump = texel.rgb * 2.0 - 1.0;
                let slope = side * bump.xy / max(bump.z, 0.05);
                normal = perturb_normal(normal, gradients, uv, vec2f(slope.x, -slope.y));
//!if EXTENDED
                let along = unit_or(input.tangent.xyz - geometric_normal * dot(input.tangent.xyz, geometric_normal), vec3f());
                let up = cross(geometric_normal, along) * select(side, -side, input.tangent.w < 0.0);
                if (any(along != vec3f())) { normal = normalize(geometric_normal + along * slope.x + up * slope.y); }
//!endif
            }
        }
    }
    if (has(material.flags, MaterialFlag_Stone)) {
        var place = gradients.uv;
        var salt = scramble(input.owner.y);
        if (!has(material.flags, MaterialFlag_StoneByUv)) {
            place = planar_uv(position, geometric_normal, gradients, eye);
            salt = 0u;
        }
        let stone = stone_at(load_StoneRecord(address + kMaterialStone), place, salt);
        color *= vec4f(to_linear(stone.color), 1.0);
        roughness_metalness.x = mix(roughness_metalness.x, 1.0, stone.mortar);
        normal = perturb_normal(normal, gradients, place, stone.slope);
    }
    if (has(material.flags, MaterialFlag_Facing)) { emissive *= smoothstep(0.0, 1.0, dot(material.facing, vec4f(geometric_normal, 1.0))); }
    return MaterialSample(vec4f(color.rgb, saturate(color.a)), emissive, normal, geometric_normal, roughness_metalness, !has(material.flags, MaterialFlag_Unlit), occlusion);
}
