// What joins the instances' shader to its textures, in GLSL. A name after a dollar sign stands for a binding.
import glsl from '../../../generated/three_glsl.js';

const reader = (name: string, texture: string) =>
  `bz_host_${name}(uint at) { return texelFetch($${texture}, ivec2(at & 4095u, at >> 12), 0)`;

export const instancesInGlsl = `${glsl.instances}
bz_Placed bz_placed;
uint ${reader('listed', 'list')}.x; }
uvec4 ${reader('record', 'records')}; }
uvec4 ${reader('pool', 'pool')}; }
`;

/** An expression for one of the game's values, as four floats. */
export const valueOf = (stride: number, texel: number): string =>
  `bz_record_floats(bz_placed.id * ${stride}u + ${texel}u)`;

/** Instances of one variant can share a program. */
export const variantOf = (kind: number, values: Map<string, { size: number }>, stride: number): string =>
  `brazier ${kind} ${stride} ${[...values].map(([name, { size }]) => name + String(size)).join()}`;
