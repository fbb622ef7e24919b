// From a point of a triangle and its material to its coat.
//!include render/webgpu/scenery/light.wgsl
//!include render/webgpu/scenery/stone.wgsl

struct Corner {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position_and_u: vec4f,
    @location(1) normal_and_v: vec4f,  // The normal is zero for flat faces.
    @location(2) color: vec4f,  // Linear: the material's, the vertex's and the tint.
    // The material << 1 | whether it is mirrored; the instance; the bits of its flicker.
    @location(3) @interpolate(flat) owner: vec3u,
}

// What needs derivatives, which must be taken before any branch.
struct Gradients {
    across: vec3f,
    down: vec3f,
    uv: Footprint,
}

fn gradients_of(corner: Corner) -> Gradients {
    let uv = vec2f(corner.position_and_u.w, corner.normal_and_v.w);
    return Gradients(dpdx(corner.position_and_u.xyz), dpdy(corner.position_and_u.xyz), Footprint(uv, dpdx(uv), dpdy(uv)));
}

// Leans a normal along the ways in which a layout's two numbers grow.
fn lean(normal: vec3f, gradients: Gradients, place: Footprint, slope: vec2f) -> vec3f {
    let turn = sign(place.across.x * place.down.y - place.across.y * place.down.x);
    let first = gradients.across * place.down.y - gradients.down * place.across.y;
    let second = gradients.down * place.across.x - gradients.across * place.down.x;
    return normalize(normal + turn * (unit_or(first, vec3f()) * slope.x + unit_or(second, vec3f()) * slope.y));
}

// A floor's layout runs along X and Z, and a wall's along its length and up.
fn lay_out(position: vec3f, normal: vec3f, gradients: Gradients) -> Footprint {
    let facing = abs(normal);
    let level = facing.y >= max(facing.x, facing.z);
    let axes = mat2x3f(select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), !level && facing.x > facing.z + 1e-3),
                       select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), level));
    return Footprint((position + view.eye) * axes, gradients.across * axes, gradients.down * axes);
}

// `side` is -1 on a face's back.
fn coat_at(corner: Corner, gradients: Gradients, side: f32) -> Coat {
    let address = corner.owner.x >> 1u;
    let material = load_MaterialRecord(address);
    let position = corner.position_and_u.xyz;
    let face = unit_or(cross(unit_or(gradients.down, vec3f()), unit_or(gradients.across, vec3f())), to_eye_from(position));
    let level_normal = unit_or(corner.normal_and_v.xyz * side, face);
    var normal = level_normal;

    var color = corner.color;
    var glow = material.emissive * bitcast<f32>(corner.owner.z);
    var finish = vec2f(material.roughness, material.metalness);
    for (var maps = material.maps; maps != 0u; maps &= maps - 1u) {
        let kind = firstTrailingBit(maps);
        let texel = sample_map(address, kind, gradients.uv);
        switch (kind) {
            case MapKind_Color: { color *= texel; }
            case MapKind_Emissive: { glow *= texel.rgb; }
            case MapKind_Surface: { finish *= texel.gb; }
            default: {
                let bump = texel.rgb * 2.0 - 1.0;
                normal = lean(normal, gradients, gradients.uv, side * vec2f(bump.x, -bump.y) / max(bump.z, 0.05));
            }
        }
    }
    if (has(material.flags, MaterialFlag_Stone)) {
        var place = gradients.uv;
        var salt = scramble(corner.owner.y);
        if (!has(material.flags, MaterialFlag_StoneByUv)) {
            place = lay_out(position, level_normal, gradients);
            salt = 0u;
        }
        let stone = stone_at(load_StoneRecord(address + kMaterialStone), place, salt);
        color *= vec4f(to_linear(stone.color), 1.0);
        finish.x = mix(finish.x, 1.0, stone.mortar);
        normal = lean(normal, gradients, place, stone.slope);
    }
    if (has(material.flags, MaterialFlag_Facing)) { glow *= smoothstep(0.0, 1.0, dot(material.facing, vec4f(level_normal, 1.0))); }
    return Coat(vec4f(color.rgb, saturate(color.a)), glow, normal, level_normal, finish, !has(material.flags, MaterialFlag_Unlit));
}
