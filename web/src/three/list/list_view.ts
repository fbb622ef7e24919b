import { type Camera, type Material, type Object3D, type Scene, Vector4 } from 'three';
import type { DrawCommand, DrawList } from '../../index.js';
import { OwnMesh, lastOrder } from '../scene/own_mesh.js';
import { Viewpoint } from '../scene/viewpoint.js';
import { RecordGeometry, recordWords } from './record_geometry.js';
import type { CommandState, Pass, Shading, Target } from './shading.js';
import { ViewUniforms } from './uniforms.js';

type Draw = OwnMesh<RecordGeometry>;

/** What draws one command. A mesh keeps its geometry, since some releases cannot change it. */
interface Slot {
  geometry: RecordGeometry;
  command: CommandState & { count: number };
  main: Draw;
  upsample?: Draw;
  backdrop?: Draw;
}

const viewport = new Vector4();
let stamps = 0;

/** The meshes that draw one camera's lists. Each camera has its own, since a mirror's view is drawn within another. */
export class ListView {
  readonly viewpoint = new Viewpoint();
  readonly uniforms = new ViewUniforms();
  /** Updates since it was last drawn. */
  idleFrames = 0;
  readonly #renderer: unknown;
  readonly #shading: Shading;
  readonly #camera: Camera;
  readonly #slots: Slot[] = [];
  readonly #primers = new Map<Material, Draw>();
  readonly #nothing = new RecordGeometry();
  readonly #triangle = new RecordGeometry();
  #cover: Draw | undefined;
  #meshes: Object3D[] = [];
  #pass!: Pass;
  #array: Camera | undefined;

  constructor(renderer: unknown, shading: Shading, camera: Camera) {
    this.#renderer = renderer;
    this.#shading = shading;
    this.#camera = camera;
  }

  /** What is added from now on goes into `meshes`. If its camera is one of an `array`, the others do not draw it. */
  begin(meshes: Object3D[], scene: Scene, target: Target, array?: Camera): void {
    this.#meshes = meshes;
    this.#pass = { scene, camera: this.#camera, target, uniforms: this.uniforms, stamp: 0 };
    this.#array = array;
    this.idleFrames = 0;
  }

  /** Draws nothing, but has three.js compile the material. */
  addPrimer(material: Material): void {
    let primer = this.#primers.get(material);
    if (!primer) this.#primers.set(material, (primer = this.#makeDraw(this.#nothing, material, () => 0)));
    this.#meshes.push(primer);
  }

  addCover(): void {
    const material = this.#shading.coverMaterial(this.#pass.target);
    this.#cover ??= this.#makeDraw(this.#triangle, material, (_, isAside) =>
      Number(!isAside && this.#shading.beforeCover(this.#pass)),
    );
    this.#meshes.push(Object.assign(this.#cover, { material, renderOrder: lastOrder }));
  }

  /**
   * Places each command between the same two of the game's objects as in the list, as `sorter` sees them. `splits` run
   * from the farthest. What lies past `backdropFrom` is also drawn for objects that refract it.
   */
  addCommands({ commands, records }: DrawList, splits: number[], sorter: Viewpoint, backdropFrom: number): void {
    const shading = this.#shading;
    const upsample = shading.upsampleMaterial?.(this.#pass.target);
    let passed = 0;
    commands.forEach((command, number) => {
      const { first, count, vertices, depth, blend, writesDepth, readsDepth, readsColor } = command;
      const material = shading.material(command, this.#pass.target);
      const slot = this.#slotFor(number, command, material);
      const isHalved = upsample !== undefined && blend === 'premultiplied' && !writesDepth;
      slot.command = { count, blend, writesDepth, readsDepth, readsColor, isHalved };
      slot.geometry.fill(records.subarray(recordWords * first, recordWords * (first + count)), vertices);
      slot.main.material = material;
      while ((splits[passed] ?? -Infinity) >= depth) passed++;
      slot.main.sortBetween(sorter, splits, passed, 2 * number, 2 * commands.length);
      this.#meshes.push(slot.main);
      if (isHalved) {
        slot.upsample ??= this.#makeDraw(this.#triangle, upsample, () => Number(shading.beforeUpsample?.()));
        slot.upsample.sortBetween(sorter, splits, passed, 2 * number + 1, 2 * commands.length);
        this.#meshes.push(slot.upsample);
      }

      if (!shading.backdropMaterial || !(depth > backdropFrom) || readsColor) return;
      slot.backdrop ??= this.#makeDraw(slot.geometry, shading.backdropMaterial(), (draw, isAside) =>
        isAside ? this.#ready(draw, slot) : 0,
      );
      slot.backdrop.renderOrder = lastOrder + number;
      this.#meshes.push(slot.backdrop);
    });
  }

  /** Gives back the room of one more slot past the first `used`, if that has long been too large. */
  trim(used: number): void {
    if (this.#slots.length > used && this.#slots.at(-1)?.geometry.suits(0, 0) === false) release(this.#slots.pop());
  }

  dispose(): void {
    this.#slots.forEach(release);
    for (const draw of [this.#cover, ...this.#primers.values()]) draw?.release();
    this.#nothing.dispose();
    this.#triangle.dispose();
  }

  #slotFor(number: number, command: DrawCommand, material: Material): Slot {
    const old = this.#slots[number];
    if (old?.geometry.suits(command.count, command.vertices)) return old;
    release(old);
    const geometry = new RecordGeometry(command.count, command.vertices);
    const main = this.#makeDraw(geometry, material, (draw, isAside) => (isAside ? 0 : this.#ready(draw, slot)));
    const slot: Slot = { geometry, command, main };
    return (this.#slots[number] = slot);
  }

  /** `prepare` gives the count of instances. It hears whether three.js is drawing aside, for objects that refract. */
  #makeDraw(geometry: RecordGeometry, material: Material, prepare: (draw: Draw, isAside: boolean) => number): Draw {
    const draw = new OwnMesh(geometry, material);
    draw.receiveShadow = true;
    // Both renderers ask this for each camera of an array.
    draw.layers.test = (layers) => !this.#array || layers === this.#array.layers || layers === this.#camera.layers;
    draw.onBeforeRender = (renderer, _, camera) => {
      geometry.instanceCount = 0;
      if (renderer !== this.#renderer) return;
      this.#lookThrough(this.#array ? this.#camera : camera);
      this.#shading.turnTo?.(this.#pass);
      geometry.instanceCount = prepare(draw, renderer.getRenderTarget() !== this.#pass.target.handle);
    };
    draw.onAfterRender = () => this.#shading.afterDraw?.(draw.material);
    return draw;
  }

  #lookThrough(camera: Camera): void {
    const pass = this.#pass;
    if (pass.stamp !== 0 && pass.camera === camera) return;
    pass.camera = camera;
    pass.stamp = ++stamps;
    this.uniforms.describeCamera(
      camera,
      this.viewpoint,
      this.#shading.viewport(camera, viewport),
      this.#shading.depthCurve(camera),
    );
  }

  #ready(draw: Draw, { command }: Slot): number {
    draw.matrixWorld.copy(this.viewpoint.toWorld); // It has been sorted by now.
    this.#shading.beforeDraw(draw.material, command, this.#pass);
    return command.count;
  }
}

function release(slot: Slot | undefined): void {
  slot?.geometry.dispose();
  slot?.main.release();
  slot?.upsample?.release();
  slot?.backdrop?.release();
}
