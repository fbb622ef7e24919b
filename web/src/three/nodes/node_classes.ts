// The classes of three.js's node system, from the renderer that has them. Importing "three/webgpu" would put it into
// every WebGL game's bundle, and would fail the build of any whose three.js is older than that file.
import type { Material, Object3D } from 'three';
import type { WebGPURenderer } from 'three/webgpu';

export interface Node {
  build(builder: Builder, output?: string): string;
}

export interface Builder {
  renderer: WebGPURenderer;
  context: { getOutput?: (color: Node, builder: Builder) => Node; getUV?: () => object };
  addCode?(node: Node): void;
  format(snippet: string, type: string, output?: string): string;
  getAttribute(name: string, type: string): unknown;
  getCodeFromNode(node: Node, type: string): { code: string };
  getFragCoord(): string;
  getPropertyName(varying: unknown, stage: 'vertex' | 'fragment'): string;
  getVaryingFromNode(node: Node, name: string, type: string): { needsInterpolation: boolean };
  getVertexIndex(): string;
}

interface MaterialNode {
  getCache(property: string, type: string): object;
  toVar(): object;
}

interface LightingModel {
  direct(light: { lightColor: Node; reflectedLight: { directDiffuse: { addAssign(node: Node): void } } }): void;
}

export interface NodeMaterial extends Material {
  fog: boolean;
  flatShading: boolean;
  lights: boolean;
  lightsNode: unknown;
  positionNode: Node | null;
  vertexNode: Node | null;
  fragmentNode: Node | null;
  mrtNode: unknown;
  setup(builder: Builder): void;
  setupEnvironment(): unknown;
  setupLightingModel(): LightingModel;
  setupNormal(): MaterialNode & { node?: MaterialNode };
  setupOutput(builder: Builder, color: Node): Node;
  setupPosition(builder: Builder): Node;
  /** From r172 on. */
  setupVertex?(builder: Builder): Node;
}

/** Gives an expression, and may add code. `inputs` have been set up. */
export type Write = (builder: Builder, addCode: (code: string) => void) => string;

export interface NodeKit {
  /** A Lambert one. */
  material(): NodeMaterial;
  /** A node that reads a property of `owner`, or else of the mesh, before each draw. With a `count`, that is an array. */
  reference<Owner>(owner: Owner | null, property: keyof Owner, type: string, count?: number): Node;
  snippet(type: string, inputs: Node[], write: Write): Node;
  /** The same value, worked out once. */
  variable(node: Node): Node;
  lights(lights: Object3D[]): unknown;
  /** For where three.js wants one whose value does not matter. */
  anyVec2: object;
}

interface Library {
  library: { getMaterialNodeClass(type: string): new () => NodeMaterial };
  lighting: { createNode(lights: Object3D[]): unknown };
}

const parentOf = (type: object) => Object.getPrototypeOf(type) as new (...values: unknown[]) => Node;

export function nodeKitOf(renderer: WebGPURenderer): NodeKit {
  const { library, lighting } = renderer as unknown as Library;
  const Lambert = library.getMaterialNodeClass('MeshLambertMaterial');
  // In r171 it is wrapped in another node.
  const given = new Lambert().setupNormal();
  const normal = given.node ?? given;
  const ReferenceNode = parentOf(normal.getCache('opacity', 'float').constructor);
  const VarNode = normal.toVar().constructor as new (node: Node) => Node;

  class Snippet extends parentOf(ReferenceNode) {
    readonly #type: string;
    readonly #write: Write;
    readonly inputs: Node[];

    constructor(type: string, inputs: Node[], write: Write) {
      super(type);
      this.#type = type;
      this.#write = write;
      this.inputs = inputs;
      // three.js may call a node through a proxy, which has no private members.
      this.generate = this.generate.bind(this);
    }

    /** Some releases call this on a `positionNode`. */
    context(): this {
      return this;
    }

    getIncludes(): Node[] {
      return [];
    }

    generate(builder: Builder, output?: string): string {
      const expression = this.#write(builder, (code) => {
        builder.getCodeFromNode(this, 'code').code = code;
        builder.addCode?.(this);
      });
      return builder.format(expression, this.#type, output);
    }
  }

  return {
    material: () => new Lambert(),
    reference: (owner, property, type, count) => new ReferenceNode(property, type, owner, count ?? null),
    snippet: (type, inputs, write) => new Snippet(type, inputs, write),
    variable: (node) => new VarNode(node),
    lights: (lights) => lighting.createNode(lights),
    anyVec2: normal.getCache('normalScale', 'vec2'),
  };
}
