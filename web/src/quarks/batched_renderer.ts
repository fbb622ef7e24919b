import { Object3D, type Texture } from 'three';
import { refuse } from '../core/errors.js';
import type { ParticleSystem } from './particle_system.js';
import { Company } from './playing/company.js';

/** A longer step is cut to this, as in three.quarks. */
const longestStep = 0.1;
/** Systems that show no sign of change are read in turns, so many in an update. */
const mostReadAtOnce = 32;

/** Plays and draws the systems that are added to it. */
export class BatchedRenderer extends Object3D {
  override readonly type = 'BatchedRenderer';
  /** Always empty, since all systems share their draws. */
  readonly batches: never[] = [];
  /** Its keys are the systems. */
  readonly systemToBatchIndex = new Map<ParticleSystem, number>();
  depthTexture: Texture | null = null;
  /** @internal Vue then leaves it unwrapped. Private members cannot be reached through a proxy. */
  readonly __v_skip = true;
  #company: Company | undefined;
  #updates = 0;

  constructor() {
    super();
    this.addEventListener('added', () => this.company.screen.attend());
  }

  /** @internal It is made when it is first needed. */
  get company(): Company {
    return (this.#company ??= new Company(this));
  }

  addSystem(system: ParticleSystem): void {
    if (!('join' in Object(system))) refuse('a system', 'a ParticleSystem, such as `emitter.system`', system);
    system.join(this);
    this.systemToBatchIndex.set(system, 0);
  }

  /** Its particles vanish. */
  deleteSystem(system: ParticleSystem): void {
    if (this.systemToBatchIndex.delete(system)) system.leave();
  }

  /** Has a system's material read again. */
  updateSystem(system: ParticleSystem): void {
    this.addSystem(system);
    system.neededToUpdateRender = true;
  }

  /** Soft particles need none, since Brazier copies the depth of the view itself. */
  setDepthTexture(depthTexture: Texture | null): void {
    this.depthTexture = depthTexture;
  }

  /** If a system throws, the others still go on, and the first error is thrown at the end. */
  update(delta: number): void {
    if (typeof delta !== 'number' || Number.isNaN(delta)) refuse('the time step', 'a number of seconds', delta);
    const step = Math.min(Math.max(delta, 0), longestStep);
    const { company } = this;
    const errors: unknown[] = [];
    let parent: Object3D | null | undefined;
    let isInScene = false;
    let hasReporters = company.hasUntoldDeaths();
    const turns = Math.ceil(company.performers.size / mostReadAtOnce);
    let turn = this.#updates++;
    for (const system of company.performers.keys()) {
      const { emitter } = system;
      // Neighbours often share their parent.
      if (emitter.parent !== parent) {
        parent = emitter.parent;
        parent?.updateWorldMatrix(true, false);
        let root: Object3D = emitter;
        while (root.parent) root = root.parent;
        isInScene = 'isScene' in root;
      }
      emitter.updateWorldMatrix(false, false);
      hasReporters ||= system.reportsDeaths;
      try {
        system.step(step, isInScene, turn++ % turns === 0);
      } catch (error) {
        errors.push(error);
      }
    }
    if (company !== this.#company) return; // A listener has disposed of it.
    company.world.update(step);
    company.screen.beginFrame();
    if (hasReporters) company.tellOfDeaths();
    if (errors.length > 0) throw errors[0];
  }

  /** Frees all that it holds at once. Otherwise that happens when it is collected. It can still be used. */
  override dispose(): void {
    for (const system of this.systemToBatchIndex.keys()) this.deleteSystem(system);
    this.#company?.dispose();
    this.#company = undefined;
  }

  override updateMatrixWorld(force?: boolean): void {
    this.#company?.screen.attend();
    super.updateMatrixWorld(force);
  }
}

export const BatchedParticleRenderer = BatchedRenderer;
export type BatchedParticleRenderer = BatchedRenderer;
