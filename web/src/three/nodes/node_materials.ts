import { DoubleSide, type Light, type Material, NoBlending, type Texture } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { DrawCommand } from '../../index.js';
import { setBlending } from '../list/blending.js';
import { recordAttributes } from '../list/record_geometry.js';
import { lightCells, viewCells } from '../list/uniforms.js';
import { type Language, varyings } from './languages.js';
import { type Builder, type Node, type NodeKit, type NodeMaterial, nodeKitOf } from './node_classes.js';

/** What the materials read, just before each draw. */
export interface Bindings {
  view: Float32Array;
  lights: Float32Array;
  looks: Texture;
  atlas: Texture;
  depth: Texture;
  backdrop: Texture;
  how: number;
}

/** three.js's description of a target with several textures. Only recent releases blend each in its own way. */
interface Outputs {
  constructor: new (outputs: Record<string, Node>) => unknown;
  outputNodes: Record<string, unknown>;
  getBlendMode?(name: string): unknown;
  setBlendMode?(name: string, mode: unknown): void;
}

/** Makes node materials round the list's functions. */
export class NodeMaterials {
  readonly #renderer: WebGPURenderer;
  readonly #language: Language;
  readonly #kit: NodeKit;
  readonly #nodes: Record<keyof Bindings, Node>;
  /** Each names one varying to three.js. */
  readonly #varyings: Node[];

  constructor(renderer: WebGPURenderer, language: Language, bindings: Bindings) {
    const kit = (this.#kit = nodeKitOf(renderer));
    this.#renderer = renderer;
    this.#language = language;
    this.#nodes = {
      view: kit.reference(bindings, 'view', 'vec4', viewCells),
      lights: kit.reference(bindings, 'lights', 'vec4', lightCells),
      looks: kit.reference(bindings, 'looks', 'texture'),
      atlas: kit.reference(bindings, 'atlas', 'texture'),
      depth: kit.reference(bindings, 'depth', 'texture'),
      backdrop: kit.reference(bindings, 'backdrop', 'texture'),
      how: kit.reference(bindings, 'how', 'float'),
    };
    this.#varyings = varyings.map(([, type]) => kit.snippet(type, [], () => ''));
  }

  /** With a `sun`, lit particles take its shadow. `foremost` is the depth in clip space of the near plane. */
  forCommands(command: Pick<DrawCommand, 'blend' | 'writesDepth'>, sun: Light | undefined, foremost: number): Material {
    const kit = this.#kit;
    const material = this.#plain();
    setBlending(material, command);
    material.positionNode = this.#place();
    const vertexStage = material.setupVertex ? 'setupVertex' : 'setupPosition';
    const project = (material[vertexStage] as (builder: Builder) => Node).bind(material);
    material[vertexStage] = (builder) => this.#call('vec4', 'brazier_clip', project(builder), foremost.toFixed(6));
    material.setupOutput = (_, lit) => this.#color(sun && lit);

    if (sun) {
      // All that three.js's lighting then gives is the sun's colour, in its shadow or not.
      const model = material.setupLightingModel();
      model.direct = ({ lightColor, reflectedLight }) => reflectedLight.directDiffuse.addAssign(lightColor);
      Object.assign(material, { lights: true, lightsNode: kit.lights([sun]), setupLightingModel: () => model });
    }
    const setUp = material.setup.bind(material);
    material.setup = (builder) => {
      this.#takeOutputs(material, builder);
      material.depthWrite = true; // Some releases give a logarithmic depth only to a material that writes it.
      setUp(builder);
      material.depthWrite = command.writesDepth;
    };
    return material;
  }

  forCover(): Material {
    const { vec4, cover } = this.#language;
    const { backdrop, how } = this.#nodes;
    const material = Object.assign(this.#plain(), { blending: NoBlending, depthTest: false, depthWrite: false });
    material.vertexNode = this.#kit.snippet('vec4', [], (builder) => {
      const [number, float] = [builder.getVertexIndex(), vec4 === 'vec4' ? 'float' : 'f32'];
      return `${vec4}(${float}(${number} & 1u) * 4.0 - 1.0, ${float}(${number} >> 1u) * 4.0 - 1.0, 0.0, 1.0)`;
    });
    material.fragmentNode = this.#kit.snippet('vec4', [backdrop, how], (builder, addCode) => {
      addCode(this.#bind(cover, builder, 'fragment'));
      return `brazier_covered(${builder.getFragCoord()}, ${how.build(builder, 'float')})`;
    });
    return material;
  }

  #plain(): NodeMaterial {
    const settings = { name: 'Brazier', transparent: true, side: DoubleSide, forceSinglePass: true };
    const material = this.#kit.material();
    const setUp = material.setup.bind(material);
    return Object.assign(material, settings, {
      setup: (builder: Builder) => {
        builder.context.getUV = () => this.#kit.anyVec2; // Some releases would warn that the geometry has no UVs.
        setUp(builder);
      },
      fog: false,
      lights: false,
      flatShading: true,
      setupEnvironment: () => null,
      setupHardwareClipping: () => undefined, // In r171 it clips nothing that a `positionNode` has placed.
    });
  }

  #call(type: string, name: string, input: Node, ...more: string[]): Node {
    return this.#kit.snippet(
      type,
      [input],
      (builder) => `${name}(${[input.build(builder, 'vec4'), ...more].join(', ')})`,
    );
  }

  #place(): Node {
    return this.#kit.snippet('vec3', [this.#nodes.view, this.#nodes.looks], (builder, addCode) => {
      for (const name of recordAttributes) builder.getAttribute(name, 'uvec4');
      addCode(this.#bind(this.#language.vertex, builder, 'vertex'));
      return `brazier_place(${builder.getVertexIndex()}, ${recordAttributes.join(', ')})`;
    });
  }

  #color(sunlight: Node | undefined): Node {
    const { vec4, fragment } = this.#language;
    const { view, lights, looks, atlas, depth, backdrop } = this.#nodes;
    const inputs = [view, lights, looks, atlas, depth, backdrop, ...(sunlight ? [sunlight] : [])];
    const shade = this.#kit.snippet('vec4', inputs, (builder, addCode) => {
      addCode(this.#bind(fragment, builder, 'fragment'));
      const given = this.#bind(varyings.map(([name]) => `$${name}`).join(', '), builder, 'fragment');
      const sun = sunlight?.build(builder, 'vec4') ?? `${vec4}(-1.0)`;
      return `brazier_fragment(Varyings(${vec4}(${builder.getFragCoord()}, 0.0, 1.0), ${given}), ${sun})`;
    });
    return this.#kit.variable(shade);
  }

  /** Heeds what the renderer does with a material's colour: tone maps it at once, or has more targets for it. */
  #takeOutputs(material: NodeMaterial, { context }: Builder): void {
    const { getOutput } = context;
    if (getOutput) {
      context.getOutput = (color, builder) =>
        this.#call('vec4', 'brazier_weighted', getOutput(this.#call('vec4', 'brazier_straight', color), builder));
    }
    const outputs = this.#renderer.getMRT() as unknown as Outputs | null;
    material.mrtNode = null;
    if (!outputs) return;
    const own: Record<string, Node> = {};
    for (const name of Object.keys(outputs.outputNodes).filter((each) => each !== 'output')) {
      const value = /emissive|bloom/i.test(name) ? 'brazier_shaded[1]' : `${this.#language.vec4}(0.0)`;
      own[name] = this.#kit.snippet('vec4', [], () => value);
      // Unless it is blended, each sprite's whole square would wipe out what lies behind it there.
      outputs.setBlendMode?.(name, outputs.getBlendMode?.('output'));
    }
    material.mrtNode = new outputs.constructor(own);
  }

  /** Puts in three.js's names. */
  #bind(code: string, builder: Builder, stage: 'vertex' | 'fragment'): string {
    const names = new Map<string, string>();
    return code.replace(/\$(\w+)|\bbrazier_(view|lights)\b/g, (_, marked?: string, array?: string) => {
      const name = marked ?? array ?? '';
      if (!names.has(name)) names.set(name, this.#nameOf(name, builder, stage));
      return names.get(name) ?? '';
    });
  }

  #nameOf(name: string, builder: Builder, stage: 'vertex' | 'fragment'): string {
    if (name === 'sampler') return this.#nodes.atlas.build(builder, 'sampler');
    const at = varyings.findIndex(([each]) => each === name);
    if (at < 0) return this.#nodes[name as keyof Bindings].build(builder, 'property');
    const varying = builder.getVaryingFromNode(
      this.#varyings[at] as Node,
      `brazier_v_${name}`,
      varyings[at]?.[1] ?? '',
    );
    varying.needsInterpolation = true;
    return builder.getPropertyName(varying, stage);
  }
}
