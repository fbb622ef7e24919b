// The rules and the protocol, which bridge.cpp offers as WebAssembly. It has no socket.
import { type Figure, type GameEvent, type Look, type Member, type Sight } from './sight.js';
import { eventKinds, phases, strikes } from './sight.js';

export interface ReplicaHost {
  /** `message` lasts only for the call. */
  send(message: Uint8Array<ArrayBuffer>): void;
  /** Asked once a tick, for a sum of `Key`s. */
  keys(): number;
  look(): Look;
  restoreTiles(): void;
  /** `tiles` lasts only for the call. */
  takeTiles(tiles: Uint32Array, warnedAt: number, dropsAt: number): void;
  event(event: GameEvent, isOwn: boolean): void;
}

interface Bridge {
  memory: WebAssembly.Memory;
  _initialize(): void;
  inbox(size: number): number;
  isName(): number;
  greet(matchSize: number, token: bigint): void;
  receive(now: number): number;
  seat(): number;
  token(): bigint;
  retellFloor(): void;
  advance(now: number): void;
  show(): void;
}

type Numbers = [number, number, number, number, number, number, number, number, number, number, number];

const nth = <Name>(names: readonly [Name, ...Name[]], index: number): Name => names[index] ?? names[0];
const utf8 = (text: string) => new TextEncoder().encode(text);
const nobody: Member = { name: '', isBot: false };
/** Longer than any name, and short enough for the module's memory, which does not grow. */
const longestText = 256;

/** This page's copy of the match. It predicts its own player, and shows the others a little in the past. */
export class Replica {
  readonly #bridge: Bridge;
  readonly #members: Member[] = [];
  #figures: Figure[] = [];
  #sight: Sight | undefined;

  constructor(rules: WebAssembly.Module, host: ReplicaHost) {
    this.#bridge = new WebAssembly.Instance(rules, {
      page: this.#importsFor(host),
      wasi_snapshot_preview1: { proc_exit: () => undefined },
    }).exports as unknown as Bridge;
    this.#bridge._initialize();
  }

  /** The secret that gives this body back. It is zero until the server's welcome. */
  get token(): bigint {
    return this.#bridge.token();
  }

  /** Whether the server would take it as the name of a player or a match. */
  isName(text: string): boolean {
    this.#post(utf8(text.slice(0, longestText)));
    return this.#bridge.isName() !== 0;
  }

  /** Begins afresh, on a new connection. */
  greet(name: string, match: string, token: bigint): void {
    this.#post(utf8(match + name));
    this.#bridge.greet(utf8(match).length, token);
  }

  /** False if this copy has gone wrong. Then connect again. */
  receive(message: Uint8Array, time: number): boolean {
    this.#post(message);
    return this.#bridge.receive(time) !== 0;
  }

  /** Sends and predicts an input for each tick that has come due. */
  advance(time: number): void {
    this.#bridge.advance(time);
  }

  /** Undefined until the first snapshot. */
  sight(): Sight | undefined {
    this.#sight = undefined;
    this.#figures = [];
    this.#bridge.show();
    return this.#sight;
  }

  /** Has the host hear of the whole floor again. */
  retellFloor(): void {
    this.#bridge.retellFloor();
  }

  #post(bytes: Uint8Array): void {
    this.#bytes(this.#bridge.inbox(bytes.length), bytes.length).set(bytes);
  }

  #bytes(pointer: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#bridge.memory.buffer, pointer, size);
  }

  #importsFor(host: ReplicaHost): Record<string, (...values: Numbers) => unknown> {
    return {
      send: (pointer, size) => host.send(this.#bytes(pointer, size)),
      keys: () => host.keys(),
      yaw: () => host.look().yaw,
      pitch: () => host.look().pitch,
      member: (seat, pointer, size, isBot) =>
        (this.#members[seat] = { name: new TextDecoder().decode(this.#bytes(pointer, size)), isBot: !!isBot }),
      restoreTiles: () => host.restoreTiles(),
      takeTiles: (pointer, count, warnedAt, dropsAt) =>
        host.takeTiles(new Uint32Array(this.#bridge.memory.buffer, pointer, count), warnedAt, dropsAt),
      event: (kind, id, seed, suppress, at, seat, x, y, z, yaw, damage) =>
        host.event(
          { kind: nth(eventKinds, kind), id, seed, suppress: !!suppress, at, seat, position: { x, y, z }, yaw, damage },
          seat === this.#bridge.seat(),
        ),
      figure: (seat, x, y, z, yaw, health, strike, swing, stunned) =>
        this.#figures.push({
          ...(this.#members[seat] ?? nobody),
          seat,
          position: { x, y, z },
          yaw,
          health,
          strike: nth(strikes, strike),
          swing,
          stunned: !!stunned,
        }),
      status: (seat, phase, countdown, winner, playersLeft, ping) =>
        (this.#sight = {
          seat,
          phase: nth(phases, phase),
          countdown,
          winner,
          playersLeft,
          ping,
          figures: this.#figures,
          members: this.#members,
        }),
    };
  }
}
