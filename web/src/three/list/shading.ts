// What drawing a list asks of each kind of renderer.
import type { Camera, Material, Scene, Vector4 } from 'three';
import type { DrawCommand, DrawList } from '../../index.js';
import type { SceneView } from '../scene/scene_view.js';
import type { ViewUniforms } from './uniforms.js';

/** What a view is drawn into. */
export interface Target {
  /** three.js's render target, or null for the canvas. */
  handle: unknown;
  hasDepth: boolean;
  /** A projected decal's rectangle lies behind the scene. False if three.js would clip or hide it there. */
  projectsDecals: boolean;
  view: SceneView;
  /** How it is shown, as `brazier_cover` takes it, if a page may show through it. */
  cover: number | undefined;
}

/** Whether added light needs alpha of its own in a view, since the page shows through. */
export function needsCover({ scene, options }: SceneView, clearAlpha: number): boolean {
  return (
    options.coverGlow ??
    (clearAlpha < 1 && !scene.background && !(scene as { backgroundNode?: unknown }).backgroundNode)
  );
}

/** How a depth buffer's values come from clip space, as the shader's `kDepthCurve` and `kLens` have it. */
export interface DepthCurve {
  scale: number;
  bias: number;
  logarithm?: { gain: number; power: number; bias: number };
}

/** One view through one camera. It is the same object until that camera's next view. */
export interface Pass {
  scene: Scene;
  camera: Camera;
  target: Target;
  uniforms: ViewUniforms;
  /** Differs for each view and camera. */
  stamp: number;
}

export interface CommandState extends Pick<DrawCommand, 'blend' | 'writesDepth' | 'readsDepth' | 'readsColor'> {
  /** A draw with the `upsampleMaterial` follows it. */
  isHalved?: boolean;
}

export interface Shading {
  /** three.js's lights fall off in a straight line, and are π times as bright. */
  readonly hasLegacyLights: boolean;
  /** Colours go to the screen as they are given. */
  readonly isUnmanaged: boolean;
  /** A fragment's Y grows upward. */
  readonly rowsFromBottom: boolean;
  /** The `since` of the next list. */
  readonly revision: bigint | number;
  /** It calls this when a WebGL context is lost. What is freed later, three.js deletes from the wrong context. */
  onLoss?: () => void;

  /** Of the view that is beginning. */
  target(view: SceneView): Target;
  viewport(camera: Camera, into: Vector4): Vector4;
  depthCurve(camera: Camera): DepthCurve;
  takeTextures(list: DrawList, target: Target): void;

  material(command: CommandState, target: Target): Material;
  /** For what must also be drawn behind objects that refract. Without it, the renderer sees to that by itself. */
  backdropMaterial?(): Material;
  /** Those that a draw of nothing should compile, so that no play has to. */
  primers(target: Target): Material[];
  coverMaterial(target: Target): Material;
  /** For a view at half resolution, what lays a command's picture over the target. Without it, all is drawn whole. */
  upsampleMaterial?(target: Target): Material | undefined;

  /** Just before any of a pass's meshes is drawn, primers too. */
  turnTo?(pass: Pass): void;
  /** Just before a command is drawn with `material`. */
  beforeDraw(material: Material, command: CommandState, pass: Pass): void;
  afterDraw?(material: Material): void;
  /** Just before the upsample is drawn. False if the command was drawn whole after all. */
  beforeUpsample?(): boolean;
  /** Just before the cover is drawn. False if it cannot be. */
  beforeCover(pass: Pass): boolean;

  beginFrame(): void;
  dispose(): void;
}
