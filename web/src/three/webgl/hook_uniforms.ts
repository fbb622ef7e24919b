import type { IUniform, Material, WebGLRenderer } from 'three';

type Uniforms = Record<string, IUniform>;

/**
 * The uniforms that a material's `onBeforeCompile` adds. Games keep the last shader that it was given and change those, so
 * the material and all its twins must read the same ones.
 */
export class HookUniforms {
  static readonly #all = new WeakMap<Material, HookUniforms>();
  readonly #latest: Uniforms = {};
  /** The material's own, which three.js replaces when it compiles that. */
  #own: Uniforms | undefined;

  static of(material: Material): HookUniforms {
    const known = this.#all.get(material) ?? new HookUniforms();
    this.#all.set(material, known);
    return known;
  }

  /** Takes the uniforms that a twin's compile has added, and has `into` read the latest of each. */
  share(renderer: WebGLRenderer, material: Material, added: Uniforms, into: Uniforms): void {
    const ownNow = () => (renderer.properties.get(material) as { uniforms?: Uniforms }).uniforms;
    Object.assign(this.#latest, added);
    Object.assign((this.#own = ownNow()) ?? {}, added);
    for (const name of Object.keys(added)) {
      const get = () => {
        const own = ownNow();
        if (own !== this.#own) Object.assign(this.#latest, (this.#own = own));
        return this.#latest[name];
      };
      Object.defineProperty(into, name, { get });
    }
  }
}
