// The list's functions, joined to three.js's own chunks for clipping, depth, shadows, fog and tone mapping.
import functions from '../../generated/three_glsl.js';
import { recordAttributes } from '../list/record_geometry.js';
import { lightCells, viewCells } from '../list/uniforms.js';
import { release } from '../scene/release.js';

const varyings = Object.entries({
  point: 'varying vec2',
  paint: 'flat varying uvec3',
  more_color: 'flat varying uvec4',
  details: 'flat varying uvec3',
  place: 'varying vec3',
  normal: 'varying vec3',
  color: 'varying vec4',
});

const common = `
precision highp float;
precision highp int;
uniform vec4 brazier_view[${viewCells}];
uniform highp usampler2D brazier_looks;
${varyings.map(([name, type]) => `${type} brazier_v_${name};`).join('\n')}
#include <common>
uvec4 host_cell(ivec2 place) { return texelFetch(brazier_looks, place, 0); }
`;

export const vertexShader = `${common}
${recordAttributes.map((name) => `attribute uvec4 ${name};`).join('\n')}
uniform float brazier_foremost;
#include <shadowmap_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
${functions.vertex}
void main() {
  Varyings corner = brazier_corner(uint(gl_VertexID), ${recordAttributes.join(', ')});
  ${varyings.map(([name]) => `brazier_v_${name} = corner.${name};`).join('\n')}
  vec4 mvPosition = modelViewMatrix * vec4(corner.place, 1.0);
  vec4 worldPosition = modelMatrix * vec4(corner.place, 1.0);
  vec3 transformedNormal = vec3(0.0, 0.0, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <shadowmap_vertex>
  if (!brazier_tests_depth(corner.details)) {
    gl_Position.z = gl_Position.w * brazier_foremost;
    #if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
      vFragDepth = 1.0;
    #endif
  }
}`;

/** `brazier_sun` counts the directional lights' shadows from 0, and a sun light's is -2. */
const sunshine = `
uniform int brazier_sun;
vec3 host_sunlight(vec3 unshadowed) {
  float share = 1.0;
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    DirectionalLightShadow shadow;
    #pragma unroll_loop_start
    for ( int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i ++ ) {
      shadow = directionalLightShadows[ i ];
      if (brazier_sun == UNROLLED_LOOP_INDEX) share = getShadow(directionalShadowMap[ i ], shadow.shadowMapSize,
        ${release >= 166 ? 'shadow.shadowIntensity,' : ''} shadow.shadowBias, shadow.shadowRadius, vDirectionalShadowCoord[ i ]);
    }
    #pragma unroll_loop_end
  #endif
  #ifdef SUN_LIGHT_CASCADES
    if (brazier_sun == -2) share = getSunShadow(sunShadowMap[0], sunLightShadows[0], 0);
  #endif
  return unshadowed * share;
}`;

/** A target with several textures needs an output for each. `names` are those past the first. */
function outputsFor(names: string[], valueFor: (name: string) => string): [string, string] {
  return [
    names.map((_, at) => `layout(location = ${at + 1}) out highp vec4 brazier_output${at};`).join('\n'),
    names.map((name, at) => `brazier_output${at} = ${valueFor(name)};`).join('\n'),
  ];
}

export function fragmentShader(moreOutputs: string[]): string {
  const [outputs, assignments] = outputsFor(moreOutputs, (name) =>
    /emissive|bloom/i.test(name) ? 'shaded[1]' : 'vec4(0.0)',
  );
  return `${common}
uniform vec4 brazier_lights[${lightCells}];
uniform highp sampler2DArray brazier_atlas;
uniform highp sampler2D brazier_depth;
uniform highp sampler2D brazier_backdrop;
uniform vec4 brazier_to_target;
${outputs}
#include <packing>
#include <shadowmap_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
${sunshine}
#ifdef USE_FOG
  uniform vec3 fogColor;
  vec3 host_fog_color(vec3 color) { return fogColor; }
#else
  vec3 host_fog_color(vec3 color) { return color; }
#endif
vec3 host_tone_map(vec3 color) {
  #ifdef TONE_MAPPING
    return toneMapping(color);
  #else
    return color;
  #endif
}
vec3 host_encode(vec3 color) { return linearToOutputTexel(vec4(color, 1.0)).rgb; }
vec4 host_texel(vec2 place, uint layer, float level) {
  return textureLod(brazier_atlas, vec3(place / vec2(textureSize(brazier_atlas, 0).xy), layer), level);
}
float host_depth(vec2 pixel) { return texelFetch(brazier_depth, ivec2(pixel), 0).x; }
vec4 host_backdrop(vec2 pixel) { return textureLod(brazier_backdrop, pixel / vec2(textureSize(brazier_backdrop, 0)), 0.0); }
${functions.fragment}
void main() {
  vec4 pixel = vec4(gl_FragCoord.xy * brazier_to_target.xy + brazier_to_target.zw, gl_FragCoord.zw);
  mat3x4 shaded = brazier_shade(Varyings(pixel, ${varyings.map(([name]) => `brazier_v_${name}`).join(', ')}));
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  gl_FragColor = shaded[0];
  ${assignments}
}`;
}

export const fullScreenVertexShader = `
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;

export const coverFragmentShader = `
uniform highp sampler2D brazier_backdrop;
uniform float brazier_how;
${functions.cover}
void main() { gl_FragColor = brazier_cover(texelFetch(brazier_backdrop, ivec2(gl_FragCoord.xy), 0), brazier_how); }`;

export const upsampleFragmentShader = `
uniform vec4 brazier_view[${viewCells}];
uniform vec4 brazier_to_target;
uniform highp sampler2D brazier_depth;
uniform highp sampler2D brazier_half_depth;
uniform highp sampler2D brazier_half;
${functions.upsample}
float depth_at(highp sampler2D depths, ivec2 place) { return texelFetch(depths, place, 0).x; }
void main() {
  vec2 last = vec2(textureSize(brazier_half, 0) - 1);
  vec2 place = clamp((gl_FragCoord.xy - brazier_to_target.zw) / brazier_to_target.xy - 0.5, vec2(0.0), last);
  ivec4 ends = ivec4(place, min(floor(place) + 1.0, last));
  mat4 colors = mat4(texelFetch(brazier_half, ends.xy, 0), texelFetch(brazier_half, ends.zy, 0),
    texelFetch(brazier_half, ends.xw, 0), texelFetch(brazier_half, ends.zw, 0));
  if (colors * vec4(1.0) == vec4(0.0)) discard;
  vec4 depths = vec4(depth_at(brazier_half_depth, ends.xy), depth_at(brazier_half_depth, ends.zy),
    depth_at(brazier_half_depth, ends.xw), depth_at(brazier_half_depth, ends.zw));
  gl_FragColor = colors * brazier_weights(fract(place), depths, depth_at(brazier_depth, ivec2(gl_FragCoord.xy)));
}`;
