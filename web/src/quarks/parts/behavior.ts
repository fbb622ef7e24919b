import { ColorGeneratorFromJSON } from './colors.js';
import { Vector3 } from './maths.js';
import { type Json, Part } from './part.js';
import { cannot } from './refusals.js';
import { IntervalValue } from './values.js';
import { GeneratorFromJSON } from './vectors.js';

/** An argument of a constructor: its key in JSON, and the kinds of control that an editor may show for it. */
export type Parameter = [string, string[]];

function revive(json: unknown, kind: string | undefined): unknown {
  if (typeof json !== 'object' || json === null) return json ?? undefined;
  if (kind === 'vec3') return new Vector3().fromArray(json as number[]);
  if (kind === 'range') return IntervalValue.fromJSON(json);
  return kind === 'colorFunc' ? ColorGeneratorFromJSON(json) : GeneratorFromJSON(json);
}

/** Something that happens to each particle. */
export abstract class Behavior extends Part {
  static readonly params: Parameter[] = [];
  abstract readonly type: string;

  static fromJSON<Kind>(
    this: (new (...values: never[]) => Kind) & { params: Parameter[] },
    json: Json,
    system?: unknown,
  ): Kind {
    const given: Json = { magnitude: json.force as unknown, ...json };
    const valueOf = ([key, [kind]]: Parameter): unknown => (kind === 'self' ? system : revive(given[key], kind));
    return new this(...(this.params.map(valueOf) as never[]));
  }

  initialize(): never {
    return cannot('a call of initialize() on a behaviour', 'behavior');
  }

  update(): never {
    return cannot('a call of update() on a behaviour', 'behavior');
  }

  frameUpdate(): never {
    return cannot('a call of frameUpdate() on a behaviour', 'behavior');
  }

  reset(): void {
    // A description has no state.
  }
}
