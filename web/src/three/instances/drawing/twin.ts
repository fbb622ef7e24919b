import type { Material } from 'three';

const originals = new WeakMap<Material, Material>();
let lastId = -1;

/** An id that no material has. three.js uploads a material's uniforms when the id differs from the last draw's. */
export const freshId = (): number => --lastId;

/**
 * The game's material, with some members of its own. Reads and writes of all others reach the original, so the two
 * cannot drift apart, and the original still serves the game's other meshes.
 */
export class Twin {
  readonly material: Material;
  /** It is disposed of with the original, too. */
  readonly dispose: () => void;

  constructor(original: Material, members: object, onDispose: () => void) {
    const own: object = Object.defineProperties(
      { id: freshId(), _listeners: {}, dispose: () => original.dispose() },
      Object.getOwnPropertyDescriptors(members),
    );
    Object.defineProperty(own, 'id', { enumerable: false }); // WebGPURenderer copies a plain material's members.
    const holder = (key: string | symbol) => (Object.hasOwn(own, key) ? own : original) as Record<typeof key, unknown>;
    this.material = new Proxy(own, {
      get: (_, key) => holder(key)[key],
      set: (_, key, value) => Reflect.set(holder(key), key, value),
      has: (_, key) => key in holder(key),
      ownKeys: () => [...new Set([...Reflect.ownKeys(original), ...Reflect.ownKeys(own)])],
      getOwnPropertyDescriptor(_, key) {
        const found = Reflect.getOwnPropertyDescriptor(holder(key), key);
        return found && { ...found, configurable: true };
      },
      getPrototypeOf: () => Reflect.getPrototypeOf(original),
    }) as Material;
    this.dispose = () => {
      original.removeEventListener('dispose', this.dispose);
      this.material.dispatchEvent({ type: 'dispose' });
      onDispose();
    };
    original.addEventListener('dispose', this.dispose);
    originals.set(this.material, original);
  }

  static originalOf(material: Material): Material {
    return originals.get(material) ?? material;
  }
}
