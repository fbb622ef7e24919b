import { Group, PointLight, Vector3 } from 'three';
import { refuse } from '../../core/errors.js';
import type { Viewpoint } from './viewpoint.js';

/** Particles' lights that lie close together, as one. */
interface Glow {
  position: Vector3;
  /** Linear. */
  color: Vector3;
  range: number;
  size: number;
  /** How much of the view it brightens. */
  score: number;
}

const floatsPerLight = 8;
const mostLights = 64;
/** So many more than there are lights are weighed, so that one fades out before another takes its place. */
const runnersUp = 4;

const position = new Vector3();
const color = new Vector3();
const seen = new Vector3();

/**
 * The three.js lights through which effects shine on the game's materials. Their number never changes by itself, since
 * three.js would then compile every lit material again.
 */
export class LightPool extends Group {
  declare children: PointLight[];
  readonly #glows: Glow[] = [];
  #count = 0;

  get size(): number {
    return this.children.length;
  }

  set size(count: number) {
    if (!Number.isInteger(count) || count < 0 || count > mostLights)
      refuse('lights', `a whole number from 0 to ${mostLights}`, count);
    this.darken(); // In r171, a material goes on using a light that has been removed.
    this.remove(...this.children.slice(count));
    while (this.size < count) {
      const light = new PointLight(0xffffff, 0, 1, 2);
      light.layers.enableAll();
      this.add(light);
    }
  }

  darken(): void {
    for (const light of this.children) light.intensity = 0;
  }

  /** Takes a draw list's lights. `isLegacy` says that three.js's fall off in a straight line. */
  show(lights: Float32Array, viewpoint: Viewpoint, isLegacy: boolean): void {
    this.#count = 0;
    for (let at = 0; at < lights.length && this.size > 0; at += floatsPerLight) this.#weigh(lights, at, viewpoint);
    const glows = this.#glows.slice(0, this.#count).sort((a, b) => b.score - a.score);
    const bar = glows[this.size]?.score ?? 0;
    const unit = this.matrixWorld.getMaxScaleOnAxis();
    this.children.forEach((light, rank) => {
      const glow = glows[rank];
      light.intensity = 0;
      if (!glow) return;
      const peak = Math.max(glow.color.x, glow.color.y, glow.color.z);
      // A legacy light matches at a quarter of its range.
      const gain = isLegacy ? 16 / 9 / ((glow.range / 4) ** 2 + glow.size ** 2) : Math.PI * unit * unit;
      light.intensity = peak * gain * Math.min(8 * (1 - bar / glow.score), 1);
      light.color.setRGB(glow.color.x / peak, glow.color.y / peak, glow.color.z / peak);
      light.distance = glow.range * unit;
      light.position.copy(glow.position);
      light.updateMatrixWorld();
    });
  }

  #weigh(lights: Float32Array, at: number, { view }: Viewpoint): void {
    const [range = 0, size = 0] = [lights[at + 3], lights[at + 7]];
    const strength = color.fromArray(lights, at + 4).manhattanLength();
    const away = seen.copy(position.fromArray(lights, at)).applyMatrix4(view).lengthSq();
    const score = (strength * range * range) / (away + range * range);
    if (!(score > 0)) return;

    let weakest: Glow | undefined;
    for (let number = 0; number < this.#count; number++) {
      const glow = this.#glows[number] as Glow;
      if (glow.position.distanceTo(position) < Math.min(glow.range, range) / 4) {
        glow.position.lerp(position, strength / glow.color.add(color).manhattanLength());
        glow.range = Math.max(glow.range, range);
        glow.score += score;
        return;
      }
      if (!weakest || glow.score < weakest.score) weakest = glow;
    }
    if (this.#count < this.size + runnersUp) {
      weakest = this.#glows[this.#count++] ??= { position: new Vector3(), color: new Vector3(), range, size, score };
    } else if (!weakest || weakest.score >= score) {
      return;
    }
    weakest.position.copy(position);
    weakest.color.copy(color);
    Object.assign(weakest, { range, size, score });
  }
}
