import { type Object3D, ObjectLoader } from 'three';
import { BatchedRenderer } from './batched_renderer.js';
import { ParticleSystem } from './particle_system.js';
import type { Json } from './parts/part.js';
import { EmitSubParticleSystem } from './parts/sub_emitter.js';
import { QuarksPrefab } from './prefab.js';
import type { LoadedAssets } from './system_json.js';
import { QuarksUtil } from './util.js';

type OnLoad = (object: Object3D) => void;
type Parsed = Parameters<ObjectLoader['parseObject']>;

/** Reads three.js files that have particle systems in them. */
export class QuarksLoader extends ObjectLoader {
  /** Of the object that is being read. */
  #depth = 0;

  /** Before three.quarks 0.8, a renderer came second. */
  override load(url: string, ...others: unknown[]): void;
  override load(
    url: string,
    onLoad?: OnLoad,
    onProgress?: (event: ProgressEvent) => void,
    onError?: (error: unknown) => void,
  ): void;
  override load(url: string, ...others: unknown[]): void {
    const renderer = others[0] instanceof BatchedRenderer ? (others.shift() as BatchedRenderer) : undefined;
    const [onLoad, onProgress, onError] = others as [OnLoad?, (() => void)?, (() => void)?];
    const done: OnLoad = (object) => {
      if (renderer) QuarksUtil.addToBatchRenderer(object, renderer);
      onLoad?.(object);
    };
    super.load(url, done, onProgress, onError);
  }

  /** Before three.quarks 0.8, a renderer came last. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- As three.quarks types it.
  override parse<Root extends Object3D>(json: unknown, onLoad?: OnLoad, renderer?: BatchedRenderer): Root {
    const object = super.parse(json, onLoad);
    if (renderer) QuarksUtil.addToBatchRenderer(object, renderer);
    return object as Root;
  }

  override parseObject(...[data, geometries, materials, ...others]: Parsed): Object3D {
    const json = data as Json;
    const isOurs = json.type === 'ParticleEmitter' || json.type === 'QuarksPrefab';
    this.#depth++;
    let object;
    try {
      object = super.parseObject(isOurs ? { ...json, type: 'Object3D' } : json, geometries, materials, ...others);
    } finally {
      this.#depth--;
    }
    if (isOurs) {
      const assets = { geometries, materials, textures: others[0] } as unknown as LoadedAssets;
      const own =
        json.type === 'QuarksPrefab'
          ? QuarksPrefab.fromJSON(json)
          : ParticleSystem.fromJSON(json.ps as Json, assets).emitter;
      object = takeOver(object, own);
    }
    if (this.#depth === 0) this.linkReference(object);
    return object;
  }

  /** Gives each sub-emitter's behaviour the emitter that its file names. */
  linkReference(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => {
      for (const behavior of system.behaviors) {
        if (behavior instanceof EmitSubParticleSystem && typeof behavior.subParticleSystem === 'string')
          behavior.subParticleSystem = root.getObjectByProperty('uuid', behavior.subParticleSystem);
      }
    });
  }
}

/** Moves all that three.js has read into an object of our own class. */
function takeOver(plain: Object3D, own: Object3D): Object3D {
  own.copy(plain, false);
  Object.assign(own, { uuid: plain.uuid, animations: plain.animations });
  // A scale of zero leaves no rotation to be found.
  if (Number.isNaN(own.quaternion.x)) own.quaternion.identity();
  for (const child of [...plain.children]) own.add(child);
  if (own instanceof QuarksPrefab) own.resolveReferences(own);
  return own;
}
