// The node that places instances, for any material. Node materials have no hook for their normals or attributes, so it
// also rewrites what three.js's builder makes. That depends on the names in `rewrite`, which are the same from r171 to r188.
import { BufferAttribute, type BufferGeometry, type Material } from 'three';
import wgsl from '../../generated/three_wgsl.js';
import type { Records } from '../instances/data/records.js';
import { skinnedKind } from '../instances/drawing/content.js';
import { instancesInGlsl, valueOf, variantOf } from '../instances/drawing/glue.js';
import { Twin } from '../instances/drawing/twin.js';
import type { Builder, Node, NodeKit } from './node_classes.js';

interface WholeBuilder extends Builder {
  geometry: BufferGeometry;
  vertexShader: string;
  object: { material: Material };
  attributes: { name: string }[];
  bufferAttributes: { node: { attribute?: object } }[];
  addLineFlowCode(code: string): void;
  buildCode(): void;
  getInstanceIndex(): string;
  getTypeFromAttribute(attribute: unknown): string;
}

const reader = (name: string, texture: string, type: string) =>
  `fn bz_host_${name}(at: u32) -> ${type} { return textureLoad($${texture}, vec2u(at & 4095u, at >> 12u), 0)`;

const instancesInWgsl = `${wgsl.instances}
var<private> bz_placed: bz_Placed;
${reader('listed', 'list', 'u32')}.x; }
${reader('record', 'records', 'vec4u')}; }
${reader('pool', 'pool', 'vec4u')}; }
`;

/** Stands for three.js's name of the position until the shader is rewritten. */
const localMark = 'bz_local_mark';

const assignmentTo = (name: string) => new RegExp(`((?:varyings\\.)?\\b${name}) = (.*);`);

/** Moves each vertex once three.js has shaped it, and passes on its instance's colour. */
function rewrite(shader: string, placedBefore: string): string {
  const local = assignmentTo('positionLocal').exec(shader)?.[1] ?? '';
  const text = shader.replace(localMark, local);
  // The next statement outside any block. Some releases add morph targets after a material's `positionNode`.
  const last = text.lastIndexOf(`\t${local} = `);
  const split = last + text.slice(last).search(/\n\t[^\s}]/);
  let [before, after] = [text.slice(0, split), text.slice(split)];
  // A `positionNode` may ask where its mesh is, as wind does. The view's matrix is kept, and used after the move.
  const toWorld = /\bmodelViewMatrix = \( \S+ \* (\S+) \)/.exec(text)?.[1];
  before = before.replace(/(?<=bz_placed = [^]*)^(?!\s*modelViewMatrix).*/gm, (line) =>
    line.replace(/[\w.]+/g, (name) => (name === toWorld ? `(${name} * bz_placed.matrix)` : name)),
  );
  for (const [name, move] of Object.entries<(value: string) => string>({
    positionLocal: (value) => `(bz_placed.matrix * vec4(${value}, 1.0)).xyz`,
    normalLocal: (value) => `normalize(bz_placed.normal * ${value})`,
    tangentLocal: (value) => `(bz_placed.matrix * vec4(${value}, 0.0)).xyz`,
    positionPrevious: (value) => `(${placedBefore}.matrix * vec4(${value}, 1.0)).xyz`,
  })) {
    const known = assignmentTo(name).exec(before)?.[1];
    if (known) before += `\n${known} = ${move(known)};`;
    else after = after.replace(assignmentTo(name), (_, own: string, value: string) => `${own} = ${move(value)};`);
  }
  if (/\bvInstanceColor\b/.test(text)) {
    const isShared = /@location\([^)]*\)[^,]*\bvInstanceColor\b/.test(text);
    before += `\n${isShared ? 'varyings.' : ''}vInstanceColor = bz_placed.color;`;
  }
  return before + after;
}

/** Has the builder read the game's values, and an instance's index, from its record. */
function redirect(builder: WholeBuilder, { values, stride }: Pick<Records, 'values' | 'stride'>): void {
  const { geometry } = builder;
  const getAttribute = builder.getAttribute.bind(builder);
  builder.geometry = Object.assign(Object.create(geometry) as BufferGeometry, {
    getAttribute(name: string) {
      const size = values.get(name)?.size;
      return size ? new BufferAttribute(new Float32Array(size), size) : geometry.getAttribute(name);
    },
  });
  builder.getAttribute = (name, type) => {
    const value = values.get(name);
    return value
      ? { name: `${valueOf(stride, value.texel)}.${'xyzw'.slice(0, value.size)}` }
      : getAttribute(name, type);
  };
}

export class InstanceNodes {
  /** The game's materials that read an instanced attribute which is no value, as `instancedBufferAttribute` makes. */
  static readonly needOrder = new WeakSet<Material>();
  readonly #kit: NodeKit;
  readonly #isGlsl: boolean;
  /** Each reads the mesh that is being drawn, so all meshes can share a shader. */
  readonly #inputs: Record<string, Node>;
  /** By the game's own node, if it has one, and the variant. */
  readonly #made = new WeakMap<object, Map<string, Node>>();

  constructor(kit: NodeKit, isGlsl: boolean) {
    this.#kit = kit;
    this.#isGlsl = isGlsl;
    const input = (name: string, type: string) => [
      name,
      kit.reference<Record<string, 0>>(null, `inputs.${name}`, type),
    ];
    const textures = ['list', 'records', 'pool'].map((name) => input(name, 'texture'));
    this.#inputs = Object.fromEntries([...textures, input('draw', 'mat4')]) as Record<string, Node>;
  }

  /** It places what `own`, the material's `positionNode`, gives. So an instance is bent as a mesh of its own would be. */
  place(own: Node | null | undefined, kind: number, { values, stride }: Records): Node {
    const variants = this.#made.get(own ?? this) ?? new Map<string, Node>();
    const variant = variantOf(kind, values, stride);
    const node = variants.get(variant) ?? this.#make(own, kind, { values: new Map(values), stride });
    this.#made.set(own ?? this, variants.set(variant, node));
    return node;
  }

  #make(own: Node | null | undefined, kind: number, layout: Pick<Records, 'values' | 'stride'>): Node {
    const inputs = this.#inputs;
    const [uvec4, vec4] = this.#isGlsl ? ['uvec4', 'vec4'] : ['vec4u', 'vec4f'];
    const node = this.#kit.snippet('vec3', [...Object.values(inputs), ...(own ? [own] : [])], (given, addCode) => {
      const builder = given as WholeBuilder;
      const code = this.#isGlsl ? instancesInGlsl : instancesInWgsl;
      addCode(code.replace(/\$(\w+)/g, (_, name: string) => (inputs[name] as Node).build(builder, 'property')));
      const attribute = (name: string) => {
        builder.getAttribute(name, builder.getTypeFromAttribute(builder.geometry.getAttribute(name)));
        return name;
      };
      const joints =
        (kind & skinnedKind) !== 0
          ? `${uvec4}(${attribute('skinIndex')}), ${attribute('skinWeight')}`
          : `${uvec4}(0u), ${vec4}(1.0, 0.0, 0.0, 0.0)`;
      const draw = (inputs.draw as Node).build(builder, 'mat4');
      const call = `bz_place(${builder.getInstanceIndex()}, ${builder.getVertexIndex()}, ${draw}, ${kind}u, ${joints}`;
      builder.addLineFlowCode(`bz_placed = ${call}, false)`);
      builder.getInstanceIndex = () => 'bz_placed.id';
      const buildCode = builder.buildCode.bind(builder);
      builder.buildCode = () => {
        buildCode();
        const { bufferAttributes, attributes, geometry } = builder;
        const named = attributes.map(({ name }) => geometry.attributes[name] as { data?: object } | undefined);
        const isInstanced = [
          ...named.map((each) => each?.data ?? each),
          ...bufferAttributes.map(({ node }) => node.attribute),
        ].some(
          (each) =>
            'meshPerAttribute' in Object(each) ||
            (each as { isInstancedBufferAttribute?: boolean } | undefined)?.isInstancedBufferAttribute,
        );
        if (isInstanced) InstanceNodes.needOrder.add(Twin.originalOf(builder.object.material));
        builder.vertexShader = rewrite(builder.vertexShader, `${call}, true)`);
      };
      return own?.build(builder, 'vec3') ?? localMark;
    }) as Node & { setup: (this: unknown, builder: WholeBuilder) => unknown };
    const { setup } = node;
    node.setup = function (builder) {
      redirect(builder, layout);
      return setup.call(this, builder); // It may be called through a proxy, which three.js then knows it by.
    };
    return node;
  }
}
