// Calls that a game makes for hundreds of plays in every frame. They skip the marshaller, and make no garbage. Each returns
// undefined for what it cannot take, or if the engine refuses, and the ordinary call then says why.
import type { Quat, Vec3 } from '../core/values.js';
import { codecOf } from './codecs.js';
import { type Engine, nativeFunction } from './engine.js';
import type { Link } from './link.js';

type Native = NonNullable<ReturnType<typeof nativeFunction>>;

/** A position, a rotation and a scale. */
const poseBytes = 40;
/** Parameters' names stay in the engine's memory, up to so many. */
const mostNames = 1024;

const isVector = (value: unknown): value is Vec3 =>
  typeof value === 'object' && value !== null && typeof (value as Vec3).x === 'number';

export class HotCalls {
  readonly #engine: Engine;
  readonly #places: Record<'world_move' | 'world_teleport', Native>;
  readonly #set: Native;
  readonly #pose: number;
  /** A BrazierValue that is a number. */
  readonly #value: number;
  readonly #names = new Map<string, number>();

  constructor(engine: Engine) {
    const native = (name: string) => nativeFunction(engine, name) as Native;
    const { size } = codecOf('Value');
    this.#engine = engine;
    this.#places = { world_move: native('world_move_scaled'), world_teleport: native('world_teleport_scaled') };
    this.#set = native('world_set');
    this.#pose = engine.memory.allocate(poseBytes + size);
    this.#value = this.#pose + poseBytes;
    engine.memory.bytes.fill(0, this.#value, this.#value + size);
  }

  /** It takes objects, and not arrays. */
  place(
    link: Link,
    how: 'world_move' | 'world_teleport',
    play: bigint,
    position: unknown,
    rotation: unknown,
    scale: unknown,
  ): boolean | undefined {
    if (!isVector(position) || !isVector(rotation) || !('w' in rotation) || !isVector(scale) || this.#engine.caller)
      return undefined;
    const at = this.#pose;
    this.#write(at, position);
    this.#write(at + 12, rotation);
    this.#engine.memory.view.setFloat32(at + 24, (rotation as Quat).w, true);
    this.#write(at + 28, scale);
    const world = link.world.pointer;
    this.#engine.caller = link;
    return this.#end(this.#places[how](world, play, at, at + 12, at + 28));
  }

  /** `name` is that of a parameter that takes a number. */
  set(link: Link, play: bigint, name: string, value: number): boolean | undefined {
    const { memory, caller } = this.#engine;
    let address = this.#names.get(name);
    if (caller || (address === undefined && this.#names.size === mostNames)) return undefined;
    if (address === undefined) {
      const bytes = new TextEncoder().encode(`${name}\0`);
      this.#names.set(name, (address = memory.allocate(bytes.length)));
      memory.bytes.set(bytes, address);
    }
    memory.view.setFloat32(this.#value, value, true);
    const world = link.world.pointer;
    this.#engine.caller = link;
    return this.#end(this.#set(world, play, address, this.#value));
  }

  #write(at: number, { x, y, z }: Vec3): void {
    const { view } = this.#engine.memory;
    view.setFloat32(at, x, true);
    view.setFloat32(at + 4, y, true);
    view.setFloat32(at + 8, z, true);
  }

  #end(status: number): boolean | undefined {
    this.#engine.caller = undefined;
    return status < 0 ? undefined : status === 0;
  }
}
