// What joins the list's functions to a node material, in each of WebGPURenderer's two languages. A name that begins
// with a dollar sign stands for what three.js calls a binding or a varying.
import glsl from '../../generated/three_glsl.js';
import wgsl from '../../generated/three_wgsl.js';

/** With their types, in the order of the shader's `Varyings`. */
export const varyings = Object.entries({
  point: 'vec2',
  paint: 'uvec3',
  more_color: 'uvec4',
  details: 'uvec3',
  place: 'vec3',
  normal: 'vec3',
  color: 'vec4',
});

const passOn = varyings.map(([name]) => `$${name} = corner.${name};`).join('\n');

export interface Language {
  vertex: string;
  fragment: string;
  cover: string;
  vec4: string;
}

// Both keep an atlas's smaller levels side by side in a layer of their own. See node_textures.ts.
export const inWgsl: Language = {
  vec4: 'vec4f',
  vertex: `${wgsl.vertex}
var<private> brazier_is_foremost: bool;
fn host_cell(place: vec2i) -> vec4u { return textureLoad($looks, place, 0); }
fn brazier_place(number: u32, a: vec4u, b: vec4u, c: vec4u, d: vec4u) -> vec3f {
  let corner = brazier_corner(number, a, b, c, d);
  ${passOn}
  brazier_is_foremost = !brazier_tests_depth(corner.details);
  return corner.place;
}
fn brazier_clip(clip: vec4f, foremost: f32) -> vec4f {
  return vec4f(clip.xy, select(clip.z, clip.w * foremost, brazier_is_foremost), clip.w);
}`,
  fragment: `${wgsl.fragment}
var<private> brazier_shaded: mat3x4f;
var<private> brazier_sunlight: vec3f;
fn host_cell(place: vec2i) -> vec4u { return textureLoad($looks, place, 0); }
fn brazier_level(place: vec2f, layer: u32, level: u32) -> vec4f {
  let size = textureDimensions($atlas);
  let corner = vec2f(f32(size.x - (size.x >> (max(level, 1u) - 1u))), 0.0);
  return textureSampleLevel($atlas, $sampler, (corner + place / f32(1u << level)) / vec2f(size), 2u * layer + min(level, 1u), 0.0);
}
fn host_texel(place: vec2f, layer: u32, level: f32) -> vec4f {
  let texel = brazier_level(place, layer, u32(level));
  if (fract(level) == 0.0) { return texel; }
  return mix(texel, brazier_level(place, layer, u32(level) + 1u), fract(level));
}
fn host_depth(pixel: vec2f) -> f32 { return vec4f(textureLoad($depth, vec2i(pixel), 0)).x; }
fn host_backdrop(pixel: vec2f) -> vec4f {
  let low = vec2i(pixel - 0.5);
  let high = vec2i(ceil(pixel - 0.5));
  let share = fract(pixel - 0.5);
  return mix(mix(textureLoad($backdrop, low, 0), textureLoad($backdrop, vec2i(high.x, low.y), 0), share.x),
             mix(textureLoad($backdrop, vec2i(low.x, high.y), 0), textureLoad($backdrop, high, 0), share.x), share.y);
}
fn host_sunlight(unshadowed: vec3f) -> vec3f { return select(brazier_sunlight / 3.14159265, unshadowed, brazier_sunlight.x < 0.0); }
fn host_tone_map(color: vec3f) -> vec3f { return color; }
fn host_encode(color: vec3f) -> vec3f { return color; }
fn host_fog_color(color: vec3f) -> vec3f { return color; }
fn brazier_fragment(input: Varyings, sunlight: vec4f) -> vec4f {
  brazier_sunlight = sunlight.rgb;
  brazier_shaded = brazier_shade(input);
  return brazier_shaded[0];
}
fn brazier_straight(color: vec4f) -> vec4f { return vec4f(color.rgb / max(brazier_shaded[2].x, 1e-9), 1.0); }
fn brazier_weighted(color: vec4f) -> vec4f {
  return select(vec4f(color.rgb * brazier_shaded[2].x, brazier_shaded[0].a), brazier_shaded[0], brazier_shaded[2].x == 0.0);
}`,
  cover: `${wgsl.cover}
fn brazier_covered(pixel: vec2f, how: f32) -> vec4f { return brazier_cover(textureLoad($backdrop, vec2i(pixel), 0), how); }`,
};

export const inGlsl: Language = {
  vec4: 'vec4',
  vertex: `${glsl.vertex}
bool brazier_is_foremost;
uvec4 host_cell(ivec2 place) { return texelFetch($looks, place, 0); }
vec3 brazier_place(uint number, uvec4 a, uvec4 b, uvec4 c, uvec4 d) {
  Varyings corner = brazier_corner(number, a, b, c, d);
  ${passOn}
  brazier_is_foremost = !brazier_tests_depth(corner.details);
  return corner.place;
}
vec4 brazier_clip(vec4 clip, float foremost) { return vec4(clip.xy, brazier_is_foremost ? clip.w * foremost : clip.z, clip.w); }`,
  fragment: `${glsl.fragment}
mat3x4 brazier_shaded;
vec3 brazier_sunlight;
uvec4 host_cell(ivec2 place) { return texelFetch($looks, place, 0); }
vec4 brazier_level(vec2 place, uint layer, int level) {
  ivec2 size = textureSize($atlas, 0).xy;
  vec2 corner = vec2(size.x - (size.x >> (max(level, 1) - 1)), 0.0);
  return textureLod($atlas, vec3((corner + place / float(1 << level)) / vec2(size), 2 * int(layer) + min(level, 1)), 0.0);
}
vec4 host_texel(vec2 place, uint layer, float level) {
  vec4 texel = brazier_level(place, layer, int(level));
  return fract(level) == 0.0 ? texel : mix(texel, brazier_level(place, layer, int(level) + 1), fract(level));
}
float host_depth(vec2 pixel) { return texelFetch($depth, ivec2(pixel), 0).x; }
vec4 host_backdrop(vec2 pixel) {
  ivec2 low = ivec2(pixel - 0.5);
  ivec2 high = ivec2(ceil(pixel - 0.5));
  vec2 share = fract(pixel - 0.5);
  return mix(mix(texelFetch($backdrop, low, 0), texelFetch($backdrop, ivec2(high.x, low.y), 0), share.x),
             mix(texelFetch($backdrop, ivec2(low.x, high.y), 0), texelFetch($backdrop, high, 0), share.x), share.y);
}
vec3 host_sunlight(vec3 unshadowed) { return brazier_sunlight.x < 0.0 ? unshadowed : brazier_sunlight / 3.14159265; }
vec3 host_tone_map(vec3 color) { return color; }
vec3 host_encode(vec3 color) { return color; }
vec3 host_fog_color(vec3 color) { return color; }
vec4 brazier_fragment(Varyings given, vec4 sunlight) {
  brazier_sunlight = sunlight.rgb;
  brazier_shaded = brazier_shade(given);
  return brazier_shaded[0];
}
vec4 brazier_straight(vec4 color) { return vec4(color.rgb / max(brazier_shaded[2].x, 1e-9), 1.0); }
vec4 brazier_weighted(vec4 color) {
  return brazier_shaded[2].x == 0.0 ? brazier_shaded[0] : vec4(color.rgb * brazier_shaded[2].x, brazier_shaded[0].a);
}`,
  cover: `${glsl.cover}
vec4 brazier_covered(vec2 pixel, float how) { return brazier_cover(texelFetch($backdrop, ivec2(pixel), 0), how); }`,
};
