// The two arrays that shader.wgsl reads. It says what each cell holds.
import { type Camera, Color, type Light, Matrix4, type Object3D, type Scene, Vector3, type Vector4 } from 'three';
import type { DrawList } from '../../index.js';
import { type Survey, isSun, strengthOf } from '../scene/survey.js';
import type { Viewpoint } from '../scene/viewpoint.js';
import type { DepthCurve, Shading } from './shading.js';

const cells = {
  depthRow: 0,
  wRow: 1,
  depthCurve: 2,
  lens: 3,
  viewport: 4,
  switches: 5,
  fog: 6,
  fogColor: 7,
  toSun: 8,
  upward: 9,
  sun: 10,
  sky: 11,
  ground: 12,
};
const colorModes = { linear: 0, display: 1, verbatim: 2 };
export const viewCells = 13;
const mostLamps = 8;
/** They are the end of a list's own uniforms. */
const mostEffectLights = 32;
export const lightCells = 3 * (mostLamps + mostEffectLights);
/** An environment map cannot be read here, so it counts as a grey of about the usual brightness. */
const environmentLight = 0.6;
/** A second sun is a lamp so far away. */
const farAway = 1e5;

/** The members of all kinds of light. */
interface AnyLight extends Light {
  target?: Object3D;
  groundColor?: Color;
  sh?: { coefficients: Vector3[] };
  distance?: number;
  decay?: number;
  angle?: number;
  penumbra?: number;
}

const matrix = new Matrix4();
const [place, way] = [new Vector3(), new Vector3()];
const [color, sky, ground] = [new Color(), new Color(), new Color()];

const isLamp = (light: Light) => isSun(light) || 'isPointLight' in light || 'isSpotLight' in light;

/** Toward the light, in the view. */
function wayTo(light: AnyLight, { fromWorld }: Viewpoint): Vector3 {
  way.setFromMatrixPosition(light.matrixWorld);
  if (light.target) way.sub(place.setFromMatrixPosition(light.target.matrixWorld));
  return way.transformDirection(fromWorld);
}

function put(values: Float32Array, cell: number, x: number, y: number, z: number, w = 0): void {
  values[4 * cell] = x;
  values[4 * cell + 1] = y;
  values[4 * cell + 2] = z;
  values[4 * cell + 3] = w;
}

export class ViewUniforms {
  readonly view = new Float32Array(4 * viewCells);
  readonly lights = new Float32Array(4 * lightCells);
  /** The number of the sun's shadow among the directional lights', or -1 for none, or -2 for a `SunLight`'s. */
  sunShadow = -1;
  flatDecals = false;
  readonly #lightWords = new Uint8Array(this.lights.buffer, 16 * 3 * mostLamps);

  /** Whether the scene's depth and colour can be read. */
  describeCopies(hasDepth: boolean, hasColor: boolean): void {
    this.view[4 * cells.switches + 3] =
      Number(hasDepth) + 2 * Number(hasColor) + 4 * Number(hasDepth && !this.flatDecals);
  }

  /** What all the cameras of a view share. */
  describeScene(
    scene: Scene,
    { lights, sun }: Survey,
    list: DrawList,
    viewpoint: Viewpoint,
    shading: Shading,
    colors: keyof typeof colorModes,
  ): void {
    const { view } = this;
    put(view, cells.switches, colorModes[colors], Number(shading.hasLegacyLights), shading.rowsFromBottom ? -1 : 1);
    const fog = scene.fog as { color: Color; near?: number; far?: number; density?: number } | null | undefined;
    put(view, cells.fog, fog?.near ?? 0, fog?.far ?? 0, fog?.density ?? 0);
    fog?.color.toArray(view, 4 * cells.fogColor);
    view[4 * cells.fogColor + 3] = Number(list.hasOctagons);

    const gain = shading.hasLegacyLights ? 1 : 1 / Math.PI;
    this.#describeSky(scene, lights, viewpoint, gain);
    this.#describeLamps(lights, sun, viewpoint, gain);
    const count = Math.min(list.lights.length / 8 + list.spotLights.length, mostEffectLights);
    view[4 * cells.upward + 3] = count;
    view[4 * cells.sun + 3] = list.spotLights.length;
    if (count > 0) this.#lightWords.set(list.uniforms.subarray(-this.#lightWords.length));
  }

  describeCamera(
    camera: Camera,
    viewpoint: Viewpoint,
    viewport: Vector4,
    { scale, bias, logarithm }: DepthCurve,
  ): void {
    const { view } = this;
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(viewpoint.toWorld).transpose();
    for (let part = 0; part < 8; part++) view[4 * cells.depthRow + part] = matrix.elements[8 + part] ?? 0;
    const curve = viewpoint.isPerspective ? logarithm : undefined;
    put(view, cells.depthCurve, scale, bias, curve?.gain ?? 0, curve?.power);
    const depthUnit = viewpoint.isPerspective ? viewpoint.unit : 1;
    const pixel = (2 * depthUnit) / Math.abs(matrix.elements[5] * viewport.w);
    put(view, cells.lens, curve?.bias ?? 0, pixel, viewpoint.unit, Number(viewpoint.isPerspective));
    viewport.toArray(view, 4 * cells.viewport);
  }

  #describeSky(scene: Scene, lights: AnyLight[], viewpoint: Viewpoint, gain: number): void {
    const { environment, environmentIntensity = 1 } = scene as Partial<Scene>;
    // With no light of any kind, a game's materials are unlit ones, and so are its effects.
    sky.setScalar(environment ? environmentLight * environmentIntensity : Number(lights.length === 0));
    ground.copy(sky);
    way.set(0, 1, 0).transformDirection(viewpoint.fromWorld);
    for (const light of lights) {
      const mean = light.sh?.coefficients[0];
      if (mean) color.setRGB(mean.x, mean.y, mean.z).multiplyScalar(Math.sqrt(Math.PI) / 2);
      else if (light.groundColor || 'isAmbientLight' in light) color.copy(light.color);
      else continue;
      sky.add(color.multiplyScalar(light.intensity * gain));
      if (light.groundColor) color.copy(light.groundColor).multiplyScalar(light.intensity * gain);
      ground.add(color);
      if (light.groundColor) wayTo(light, viewpoint);
    }
    way.toArray(this.view, 4 * cells.upward);
    sky.toArray(this.view, 4 * cells.sky);
    ground.toArray(this.view, 4 * cells.ground);
  }

  #describeLamps(lights: AnyLight[], sun: Light | undefined, viewpoint: Viewpoint, gain: number): void {
    const { view } = this;
    const lamps = lights.filter((light) => light !== sun && isLamp(light) && strengthOf(light) > 0);
    const casters = lights.filter((light) => 'isDirectionalLight' in light && light.castShadow);
    this.sunShadow = sun?.castShadow && 'isSunLight' in sun ? -2 : casters.indexOf(sun as Light);
    color.setScalar(0);
    if (sun) {
      wayTo(sun, viewpoint).toArray(view, 4 * cells.toSun);
      color.copy(sun.color).multiplyScalar(sun.intensity * gain);
    }
    color.toArray(view, 4 * cells.sun);

    const placeOf = (lamp: Light) => place.setFromMatrixPosition(lamp.matrixWorld).applyMatrix4(viewpoint.fromWorld);
    const weight = (lamp: Light) => strengthOf(lamp) / (isSun(lamp) ? 1 : 1 + placeOf(lamp).lengthSq());
    if (lamps.length > mostLamps) lamps.sort((a, b) => weight(b) - weight(a)).length = mostLamps;
    view[4 * cells.toSun + 3] = lamps.length;
    lamps.forEach((lamp, number) => {
      const { distance = 0, decay = 0, angle, penumbra = 0 } = lamp;
      const { x, y, z } = isSun(lamp) ? wayTo(lamp, viewpoint).multiplyScalar(farAway) : placeOf(lamp);
      put(this.lights, 3 * number, x, y, z, distance > 0 ? 1 / distance : 0);
      const { r, g, b } = color.copy(lamp.color).multiplyScalar(lamp.intensity * gain);
      put(this.lights, 3 * number + 1, r, g, b, decay);
      if (angle === undefined) {
        put(this.lights, 3 * number + 2, 0, 0, 0, 1);
      } else {
        const steepness = 1 / Math.max(Math.cos(angle * (1 - penumbra)) - Math.cos(angle), 1e-4);
        const axis = wayTo(lamp, viewpoint).multiplyScalar(steepness);
        put(this.lights, 3 * number + 2, axis.x, axis.y, axis.z, -Math.cos(angle) * steepness);
      }
    });
  }
}
