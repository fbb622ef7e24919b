import type { Material, Texture } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { Table } from '../instances/data/table.js';
import { type Driver, isShadowPass } from '../instances/drawing/content.js';
import { Draw, type DrawPlace } from '../instances/drawing/draw.js';
import { uploadByGl } from '../instances/drawing/gl_upload.js';
import { variantOf } from '../instances/drawing/glue.js';
import { InstanceNodes } from './instance_nodes.js';
import { type Node, nodeKitOf } from './node_classes.js';

/** Of WebGPU, or of WebGL. */
interface Backend {
  device: GPUDevice;
  gl?: WebGL2RenderingContext;
  get(texture: Texture): { texture?: GPUTexture; textureGPU?: WebGLTexture };
}

/** Shadow maps and mirrors are drawn after a draw's hook and before the draw, so each must leave things as they were. */
const underWay: (() => void)[] = [];

class NodeDraw extends Draw {
  /** With this, three.js multiplies a material's colour by the varying that the shader fills. */
  readonly instanceColor = true;
  readonly #nodes: InstanceNodes;

  constructor(place: DrawPlace, nodes: InstanceNodes) {
    super(place);
    this.#nodes = nodes;
  }

  override onBeforeRender(...values: Parameters<Draw['onBeforeRender']>): void {
    const [, scene, camera] = values;
    this.place.content.owner.onBeforeRender(...values);
    const list = this.place.listFor(camera, isShadowPass(scene));
    underWay.push(() => this.take(list));
    this.take(list);
  }

  override onAfterRender(...[, scene]: Parameters<Draw['onAfterRender']>): void {
    // Some releases leave it in a plain overriding material, which would then misplace the game's own meshes.
    const [own, overriding] = [this.material, scene.overrideMaterial] as ({ positionNode?: unknown } | null)[];
    if (overriding && overriding.positionNode === own?.positionNode) overriding.positionNode = null;
    if (InstanceNodes.needOrder.has(this.original)) this.place.content.keepOrder();
    underWay.pop();
    underWay.at(-1)?.();
  }

  protected membersFor(material: Material): object {
    const { kind } = this.place.part;
    const { records } = this.place.content.population;
    const own = material as Partial<Record<'positionNode' | 'castShadowPositionNode', Node | null>>;
    const placing = (node: Node | null | undefined) => this.#nodes.place(node, kind, records);
    return {
      // Some releases tell plain materials apart by their strings, and not by their nodes.
      instancing: variantOf(kind, records.values, records.stride),
      get positionNode() {
        return placing(own.positionNode);
      },
      set positionNode(node) {
        own.positionNode = node;
      },
      get castShadowPositionNode() {
        return own.castShadowPositionNode ? placing(own.castShadowPositionNode) : null;
      },
      set castShadowPositionNode(node) {
        own.castShadowPositionNode = node;
      },
    };
  }
}

export class NodeInstancing implements Driver {
  readonly renderer: WebGPURenderer;
  readonly #backend: Backend;
  #nodes: InstanceNodes | undefined;

  constructor(renderer: WebGPURenderer) {
    this.renderer = renderer;
    this.#backend = renderer.backend as unknown as Backend;
  }

  get isCompiling(): boolean {
    return Boolean((this.renderer as { _compilationPromises?: unknown })._compilationPromises);
  }

  newDraw(place: DrawPlace): Draw {
    return new NodeDraw(
      place,
      (this.#nodes ??= new InstanceNodes(nodeKitOf(this.renderer), Boolean(this.#backend.gl))),
    );
  }

  upload(table: Table): void {
    if (!table.hasChanged) return;
    const { gl, device } = this.#backend;
    // Until it has one, three.js will upload it all.
    const { texture, textureGPU } = this.#backend.get(table.texture);
    if (gl && textureGPU) uploadByGl(gl, textureGPU, table);
    if (gl || !texture) return;
    table.takeChanges((x, y, width, height, offset) => {
      const words = table.words.subarray(offset, offset + width * height * table.channels);
      const layout = { bytesPerRow: 4 * table.channels * width };
      device.queue.writeTexture({ texture, origin: [x, y] }, words, layout, [width, height]);
    });
  }
}
