// How a surface reflects light: Lambert and GGX, with the approximations in Guy and Agopian, "Physically Based
// Rendering in Filament".

struct Surface {
    position: vec3f,
    normal: vec3f,
    geometric_normal: vec3f,  // Without bumps.
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
}

// The light that goes toward the eye, from a light with an intensity of 1.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let facing = saturate(dot(surface.normal, to_light));
    let seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    let halfway = (to_light + surface.to_eye) * inverseSqrt(max(2.0 + 2.0 * dot(to_light, surface.to_eye), 1e-8));
    let aligned = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let lobe = alpha / (1.0 + aligned * aligned * (alpha * alpha - 1.0));
    let grazing = 1.0 - saturate(dot(halfway, to_light));
    let fresnel = mix(surface.specular, vec3f(1.0), grazing * grazing * grazing * grazing * grazing);
    return (surface.diffuse + fresnel * (0.5 * lobe * lobe / mix(2.0 * facing * seen, facing + seen, alpha))) * facing;
}
