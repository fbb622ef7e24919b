// The rules and the protocol, which bridge.cpp offers, and the socket that they speak through.
import type { Vec3 } from 'brazier';

export const seats = 36;
export const Key = { forward: 1, back: 2, left: 4, right: 8, jump: 16, light: 32, heavy: 64 } as const;
const eventKinds = ['newFloor', 'quake', 'arrival', 'departure', 'lightHit', 'heavyHit'] as const;
const strikes = ['none', 'light', 'heavy'] as const;
const phases = ['waiting', 'countdown', 'fight', 'over'] as const;

/** Every time here is on this clock, in seconds. */
export const now = (): number => performance.now() / 1000;

export interface GameEvent {
  kind: (typeof eventKinds)[number];
  id: number;
  seed: number;
  suppress: boolean;
  at: number;
  /** Whether it befell this page's player. */
  isOwn: boolean;
  position: Vec3;
  yaw: number;
}

export interface Figure {
  seat: number;
  position: Vec3;
  yaw: number;
  health: number;
  strike: (typeof strikes)[number];
  /** From 0 to 1 as the strike lands, and on to 2 as it ends. */
  swing: number;
  stunned: boolean;
}

export interface Sight {
  seat: number;
  phase: (typeof phases)[number];
  countdown: number;
  winner: number;
  playersLeft: number;
  ping: number;
  figures: Figure[];
}

export interface Listener {
  /** Asked once a tick. */
  keys(): number;
  look(): { yaw: number; pitch: number };
  restoreTiles(): void;
  /** `tiles` lasts only for the call. */
  takeTiles(tiles: Uint32Array, warnedAt: number, dropsAt: number): void;
  event(event: GameEvent): void;
  /** After each message, whether or not the page gets frames. */
  heard(time: number): void;
  disconnected(reason: string, retrying: boolean): void;
}

interface Bridge {
  memory: WebAssembly.Memory;
  _initialize(): void;
  inbox(size: number): number;
  greet(matchSize: number): void;
  receive(now: number): number;
  advance(now: number): void;
  show(): void;
}

/** Close codes. From the first up to the second, the fault is ours, and to come back would not help. */
const refused = 4000;
const mayReturn = 4100;
/** Seconds. */
const longestRetry = 8;
const longestSilence = 8;

export class Game {
  /** By seat. */
  readonly names: string[] = [];
  readonly #listener: Listener;
  readonly #bridge: Bridge;
  #socket: WebSocket | undefined;
  #figures: Figure[] = [];
  #sight: Sight | undefined;

  constructor(module: WebAssembly.Module, listener: Listener) {
    this.#listener = listener;
    this.#bridge = new WebAssembly.Instance(module, {
      page: this.#imports(),
      wasi_snapshot_preview1: { proc_exit: () => undefined },
    }).exports as unknown as Bridge;
    this.#bridge._initialize();
  }

  /** Joins, and comes back to the same body if the connection breaks. */
  connect(name: string, match: string, retrySeconds = 0.5): void {
    const socket = new WebSocket(new URL('play', location.href.replace(/^http/, 'ws')));
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    const end = (code: number, reason: string): void => {
      clearTimeout(watchdog);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close(mayReturn);
      const retrying = code < refused || code >= mayReturn;
      this.#listener.disconnected(reason || 'the server cannot be reached', retrying);
      if (retrying)
        setTimeout(() => this.connect(name, match, Math.min(2 * retrySeconds, longestRetry)), 1000 * retrySeconds);
    };
    // A connection whose packets merely stop would take minutes to close by itself.
    const watch = () => setTimeout(() => end(mayReturn, 'the server is silent'), 1000 * longestSilence);
    let watchdog = watch();

    socket.onopen = () => {
      const encoder = new TextEncoder();
      this.#post(encoder.encode(match + name));
      this.#bridge.greet(encoder.encode(match).length);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      clearTimeout(watchdog);
      watchdog = watch();
      this.#post(new Uint8Array(data));
      if (!this.#bridge.receive(now())) {
        end(mayReturn, 'out of step with the server');
        return;
      }
      retrySeconds = 0.5;
      // A hidden page gets no frames, and would fall silent.
      this.#bridge.advance(now());
      this.#listener.heard(now());
    };
    socket.onclose = ({ code, reason }) => end(code, reason);
  }

  /** Plays on to this time. Undefined while there is no match. */
  advance(time: number): Sight | undefined {
    this.#sight = undefined;
    this.#figures = [];
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#bridge.advance(time);
      this.#bridge.show();
    }
    return this.#sight;
  }

  #post(bytes: Uint8Array): void {
    this.#bytes(this.#bridge.inbox(bytes.length), bytes.length).set(bytes);
  }

  #bytes(pointer: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#bridge.memory.buffer, pointer, size);
  }

  #imports(): Record<string, (...values: Numbers) => unknown> {
    const listener = this.#listener;
    return {
      send: (pointer, size) => {
        if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(this.#bytes(pointer, size));
      },
      keys: () => listener.keys(),
      yaw: () => listener.look().yaw,
      pitch: () => listener.look().pitch,
      name: (seat, pointer, size) => (this.names[seat] = new TextDecoder().decode(this.#bytes(pointer, size))),
      restoreTiles: () => listener.restoreTiles(),
      takeTiles: (pointer, count, warnedAt, dropsAt) =>
        listener.takeTiles(new Uint32Array(this.#bridge.memory.buffer, pointer, count), warnedAt, dropsAt),
      event: (kind, id, seed, suppress, at, own, x, y, z, yaw) =>
        listener.event({
          kind: nth(eventKinds, kind),
          id,
          seed,
          suppress: !!suppress,
          at,
          isOwn: !!own,
          position: { x, y, z },
          yaw,
        }),
      figure: (seat, x, y, z, yaw, health, strike, swing, stunned) =>
        this.#figures.push({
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
        }),
    };
  }
}

type Numbers = [number, number, number, number, number, number, number, number, number, number];

const nth = <Name>(names: readonly [Name, ...Name[]], index: number): Name => names[index] ?? names[0];
