import type { Object3D } from 'three';
import { Behavior, type Parameter } from './behavior.js';
import { enumeration } from './enumeration.js';
import type { Scribe } from './scribe.js';

export const SubParticleEmitMode = enumeration({ Death: 0, Birth: 1, Frame: 2 });
export type SubParticleEmitMode = (typeof SubParticleEmitMode)[keyof typeof SubParticleEmitMode];

type Emitter = Object3D & { system?: { onlyUsedByOther: boolean } };

export class EmitSubParticleSystem extends Behavior {
  static override readonly params: Parameter[] = [
    ['particleSystem', ['self']],
    ['useVelocityAsBasis', ['boolean']],
    ['subParticleSystem', ['particleSystem']],
    ['mode', ['number']],
    ['emitProbability', ['number']],
  ];
  readonly type = 'EmitSubParticleSystem';
  useVelocityAsBasis: boolean;
  /** While a file is being read, it is a uuid. */
  subParticleSystem: Emitter | undefined;
  mode: SubParticleEmitMode;
  emitProbability: number;

  constructor(
    _owner: unknown,
    useVelocityAsBasis: boolean,
    subParticleSystem?: Emitter,
    mode: SubParticleEmitMode = SubParticleEmitMode.Frame,
    emitProbability = 1,
  ) {
    super();
    this.useVelocityAsBasis = useVelocityAsBasis;
    this.subParticleSystem = subParticleSystem;
    this.mode = mode;
    this.emitProbability = emitProbability;
    if (subParticleSystem?.system) subParticleSystem.system.onlyUsedByOther = true;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.emitter('subParticleSystem', this.subParticleSystem?.system ? this.subParticleSystem : undefined);
    to.choice('useVelocityAsBasis', this.useVelocityAsBasis);
    to.choice('mode', this.mode);
    to.number('emitProbability', this.emitProbability);
  }
}
