import {
  type Camera,
  type IUniform,
  type Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  type Scene,
  type Texture,
  type WebGLProgram,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import type { Table } from '../instances/data/table.js';
import type { Driver } from '../instances/drawing/content.js';
import { Draw, type DrawPlace } from '../instances/drawing/draw.js';
import { uploadByGl } from '../instances/drawing/gl_upload.js';
import { variantOf } from '../instances/drawing/glue.js';
import type { List } from '../instances/drawing/list.js';
import { type Twin, freshId } from '../instances/drawing/twin.js';
import { release } from '../scene/release.js';
import { HookUniforms } from './hook_uniforms.js';
import { addInstancing } from './instance_shader.js';

class WebGlDraw extends Draw {
  #program: WebGLProgram | undefined;

  constructor(place: DrawPlace) {
    super(place);
    const { source } = place.part;
    const caster = (key: 'customDepthMaterial' | 'customDistanceMaterial', make: () => Material) => {
      let own: Material | undefined;
      const get = () => {
        // Early releases draw the shadow of a cut-out with a clone, which they keep by this id.
        const unique = () => ({ uuid: `twin ${freshId()}`, clone: () => material });
        const { material }: Twin = this.twinOf(source[key] ?? place.content.owner[key] ?? (own ??= make()), unique);
        // Earlier releases do not say which shadow they are about to draw.
        if (release < 159) this.#takeFor(material, place.listFor(undefined, true));
        return material;
      };
      Object.defineProperty(this, key, { get, set: (material?: Material) => (source[key] = material) });
    };
    caster('customDepthMaterial', () => new MeshDepthMaterial({ depthPacking: RGBADepthPacking }));
    caster('customDistanceMaterial', () => new MeshDistanceMaterial());
  }

  override onBeforeShadow(...[, , , camera, , material]: Parameters<Draw['onBeforeShadow']>): void {
    this.#takeFor(material, this.place.listFor(camera, true));
  }

  override onBeforeRender(...values: Parameters<Draw['onBeforeRender']>): void {
    const [renderer, scene, camera, geometry, material] = values;
    this.place.content.owner.onBeforeRender(...values);
    this.take(this.place.listFor(camera));
    if (material === this.material || geometry !== this.geometry) return;
    this.#drawInstead(renderer, scene, camera, material);
  }

  /** An attribute that is declared in a chunk cannot be rewritten, and shows only in the linked program. */
  override onAfterRender(renderer: WebGLRenderer): void {
    const { currentProgram: program } = renderer.properties.get(this.material) as { currentProgram?: WebGLProgram };
    if (!program || program === this.#program) return;
    this.#program = program;
    const isInstanced = (attribute: object) =>
      'meshPerAttribute' in ((attribute as { data?: object }).data ?? attribute);
    const used = Object.keys(program.getAttributes() as object).map((name) => this.geometry.attributes[name] ?? {});
    if (used.some(isInstanced)) this.place.content.keepOrder();
  }

  protected membersFor(material: Material): object {
    const { content, part } = this.place;
    const { records } = content.population;
    const { inputs } = this;
    const uniforms = Object.keys(inputs).map((name) => {
      const get = () => inputs[name as keyof typeof inputs];
      return [`bz_${name}`, Object.defineProperty({} as IUniform, 'value', { get })] as const;
    });
    return {
      customProgramCacheKey: () =>
        material.customProgramCacheKey() + variantOf(part.kind, records.values, records.stride),
      onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer) {
        const before = { ...shader.uniforms };
        material.onBeforeCompile(shader, renderer);
        const added = Object.entries(shader.uniforms).filter(([name, uniform]) => uniform !== before[name]);
        // A `ShaderMaterial` gives its own object, which its other meshes use too.
        shader.uniforms = Object.assign(Object.create(shader.uniforms) as object, Object.fromEntries(uniforms));
        HookUniforms.of(material).share(renderer, material, Object.fromEntries(added), shader.uniforms);
        addInstancing(shader, part.kind, records, 'isRawShaderMaterial' in material);
      },
    };
  }

  /** A point light's faces have one camera, and its list may get another texture between them. */
  #takeFor(material: Material, list: List | undefined): void {
    const before = this.inputs.list;
    this.take(list);
    if (this.inputs.list !== before) Object.assign(material, { id: freshId() });
  }

  /** A material that overrides the scene's knows nothing of instances, so its twin draws them, and it draws none. */
  #drawInstead(renderer: WebGLRenderer, scene: Scene, camera: Camera, material: Material): void {
    this.normalMatrix.getNormalMatrix(
      this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld),
    );
    renderer.renderBufferDirect(camera, scene, this.geometry, this.twinOf(material).material, this, null as never);
    this.take(undefined);
  }
}

export class WebGlInstancing implements Driver {
  readonly renderer: WebGLRenderer;
  /** Of the tables that have been drawn with. */
  readonly #textures = new Set<Texture>();

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  newDraw(place: DrawPlace): Draw {
    return new WebGlDraw(place);
  }

  upload(table: Table): void {
    if (!this.#textures.has(table.texture)) {
      this.#textures.add(table.texture);
      table.texture.addEventListener('dispose', this.#forget);
      this.renderer.domElement.addEventListener('webglcontextlost', this.#disposeTextures);
    }
    if (!table.hasChanged) return;
    const { __webglTexture: handle } = this.renderer.properties.get(table.texture) as { __webglTexture?: WebGLTexture };
    // Until it has one, as after a lost context, three.js will upload it all.
    if (handle) uploadByGl(this.renderer.getContext() as WebGL2RenderingContext, handle, table);
  }

  /** If a table grew after the context was restored, three.js would delete its old texture from the wrong context. */
  readonly #disposeTextures = (): void => {
    for (const texture of this.#textures) texture.dispose();
  };

  readonly #forget = ({ target }: { target: Texture }): void => {
    this.#textures.delete(target);
    if (this.#textures.size === 0)
      this.renderer.domElement.removeEventListener('webglcontextlost', this.#disposeTextures);
  };
}
