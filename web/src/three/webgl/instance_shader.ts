// Rewrites any material's GLSL so that it draws instances.
import { GLSL3, type WebGLProgramParametersWithUniforms } from 'three';
import type { Records } from '../instances/data/records.js';
import { skinnedKind } from '../instances/drawing/content.js';
import { instancesInGlsl, valueOf } from '../instances/drawing/glue.js';

const matrices = { modelMatrix: 'mat4', modelViewMatrix: 'mat4', normalMatrix: 'mat3' };

const declarationOf = (storage: string, name: string) =>
  new RegExp(`\\b(?:${storage})\\s+(?:\\w+p\\s+)?(\\w+)\\s+${name}\\s*;`, 'g');

/** A `RawShaderMaterial` may be in GLSL 1, which has no integers. */
function upgrade(shader: WebGLProgramParametersWithUniforms): void {
  const shared = '#define texture2D texture\n#define textureCube texture\n';
  shader.glslVersion = GLSL3;
  shader.vertexShader = `${shared}#define attribute in\n#define varying out\n${shader.vertexShader}`;
  shader.fragmentShader = `${shared}#define varying in\n#define gl_FragColor bz_color\nout highp vec4 bz_color;
${shader.fragmentShader.replace(/#extension GL_OES_standard_derivatives.*/, '')}`;
}

/** Has the fragment shader read an instance's own matrix, and returns whether it reads that one at all. */
function passToFragment(shader: WebGLProgramParametersWithUniforms, name: string, type: string): boolean {
  const { fragmentShader: text, transmission, normalMapObjectSpace } = shader;
  const own = `\nflat in ${type} bz_v_${name};\n#define ${name} bz_v_${name}\n`;
  const isInChunk = { modelMatrix: transmission, normalMatrix: normalMapObjectSpace }[name];
  shader.fragmentShader = isInChunk
    ? text.replace('void main', `${own}$&`)
    : text.replace(declarationOf('uniform', name), own);
  return shader.fragmentShader !== text;
}

/**
 * A shader that names `instanceMatrix` is given it, as an `InstancedMesh` would. Any other sees each instance as a mesh
 * of its own, through its model matrices.
 */
export function addInstancing(
  shader: WebGLProgramParametersWithUniforms,
  kind: number,
  { values, stride }: Records,
  isRaw: boolean,
): void {
  if (isRaw && !shader.glslVersion) upgrade(shader);
  let body = shader.vertexShader.replace(/\bgl_InstanceID\b/g, 'int(bz_placed.id)');
  let [head, start] = ['', ''];
  const given = new Map([...values].map(([name, { texel }]) => [name, valueOf(stride, texel)]));
  given.set('instanceMatrix', 'bz_placed.matrix').set('instanceColor', 'bz_placed.color');

  if (/<color_pars_vertex>|\binstanceColor\b/.test(body) && !isRaw) {
    body = `#define USE_INSTANCING_COLOR\nin vec3 instanceColor;\n${body}`;
    if (body.includes('<color_pars_vertex>'))
      shader.fragmentShader = `#ifndef USE_COLOR\n#define USE_COLOR\n#endif\n${shader.fragmentShader}`;
  }
  if (/\binstanceMatrix\b/.test(body)) {
    if (!isRaw) body = `#define USE_INSTANCING\nin mat4 instanceMatrix;\n${body}`;
  } else {
    for (const [name, type] of Object.entries(matrices)) {
      body = body.replace(declarationOf('uniform', name), '');
      head += `${isRaw ? `uniform ${type} ${name};` : ''}\n${type} bz_${name};\n#define ${name} bz_${name}\n`;
      start += `#undef ${name}\nbz_${name} = ${name} * bz_placed.${type === 'mat3' ? 'normal' : 'matrix'};\n`;
      if (!passToFragment(shader, name, type)) continue;
      head += `flat out ${type} bz_v_${name};\n`;
      start += `bz_v_${name} = bz_${name};\n`;
    }
  }
  // An attribute becomes a variable. Its declaration may be in a branch that is left out.
  for (const [name, value] of given) {
    body = body.replace(declarationOf('attribute|in', name), `$1 ${name};\n#define bz_${name} $1\n`);
    start += `#ifdef bz_${name}\n${name} = bz_${name}(${value});\n#endif\n`;
  }
  const isSkinned = (kind & skinnedKind) !== 0;
  if (isSkinned) {
    body = body.replace(declarationOf('attribute|in', 'skin(Index|Weight)'), '');
    head += 'in vec4 skinIndex;\nin vec4 skinWeight;\n';
  }
  const joints = isSkinned ? 'uvec4(skinIndex), skinWeight' : 'uvec4(0u), vec4(1, 0, 0, 0)';
  const precision = (level: string) => `precision ${level} float;\nprecision ${level} int;\n`;
  shader.vertexShader = `${precision('highp')}uniform highp usampler2D bz_list, bz_records, bz_pool;
uniform mat4 bz_draw;
${instancesInGlsl.replaceAll('$', 'bz_')}${head}${precision(shader.precision)}#define main bz_main
${body}
#undef main
void main() {
bz_placed = bz_place(uint(gl_InstanceID), uint(gl_VertexID), bz_draw, ${kind}u, ${joints}, false);
${start}bz_main();
}`;
}
