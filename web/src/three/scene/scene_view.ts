import type { Camera, Object3D, Scene } from 'three';
import type { Activity, DrawOptions } from '../../index.js';
import type { LightPool } from './light_pool.js';
import type { Survey } from './survey.js';

/** One call of a renderer's `render`. */
export interface SceneView {
  /** A presenter adds to these the meshes that three.js is to draw. */
  meshes: Object3D[];
  scene: Scene;
  camera: Camera;
  /** The object whose space the effects are in. */
  home: Object3D;
  survey: Survey;
  lights: LightPool;
  activity: Activity;
  options: DrawOptions;
  /** An XR headset's two eyes see one list, so that a sprite is the same to both. */
  isStereo: boolean;
  /** Unlit colours go to the target as they are given, with no encoding or fog, as those of a `ShaderMaterial` do. */
  isVerbatim?: boolean;
}
