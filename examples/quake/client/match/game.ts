// Keeps the replica connected to the server.
import { Replica, type ReplicaHost } from './replica.js';
import { type Sight, now } from './sight.js';
import type { Ticket } from './ticket.js';

export interface Listener extends Omit<ReplicaHost, 'send'> {
  /** The server has given a seat, to which this ticket leads back. */
  seated(ticket: Ticket): void;
  /** After each message, whether or not the page gets frames. */
  heard(time: number): void;
  disconnected(reason: string, retrying: boolean): void;
}

/** Close codes. From `refused` up to `mayReturn`, to come back would not help. */
const [leaving, refused, mayReturn] = [1000, 4000, 4100];
/** Seconds. */
const [firstRetry, longestRetry, longestSilence] = [0.5, 8, 8];

export class Game {
  readonly #address: URL;
  readonly #listener: Listener;
  readonly #replica: Replica;
  #socket: WebSocket | undefined;
  /** For the next try, or for a silent server. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(rules: WebAssembly.Module, address: URL, listener: Listener) {
    this.#address = address;
    this.#listener = listener;
    this.#replica = new Replica(rules, { ...listener, send: (message) => this.#openSocket?.send(message) });
  }

  /** Whether the server would take it as the name of a player or a match. */
  isName(text: string): boolean {
    return this.#replica.isName(text);
  }

  /** If the connection breaks, it comes back to the same body. */
  join(ticket: Ticket, retrySeconds = firstRetry): void {
    const socket = (this.#socket = new WebSocket(this.#address));
    const end = (code: number, reason: string): void => {
      this.#close(mayReturn);
      const retrying = code < refused || code >= mayReturn;
      if (retrying) this.#after(retrySeconds, () => this.join(ticket, Math.min(2 * retrySeconds, longestRetry)));
      this.#listener.disconnected(reason || 'the server cannot be reached', retrying);
    };
    // A connection whose packets merely stop would take minutes to close by itself.
    const watch = () => this.#after(longestSilence, () => end(mayReturn, 'the server is silent'));
    watch();

    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.#replica.greet(ticket.name, ticket.match, ticket.token);
    socket.onclose = ({ code, reason }) => end(code, reason);
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      watch();
      if (!this.#replica.receive(new Uint8Array(data), now())) {
        end(mayReturn, 'out of step with the server');
        return;
      }
      retrySeconds = firstRetry;
      const { token } = this.#replica;
      if (token !== ticket.token) this.#listener.seated((ticket = { ...ticket, token }));
      this.#listener.heard(now());
      this.#replica.advance(now()); // A hidden page gets no frames, and would fall silent.
    };
  }

  /** Gives the seat up at once. */
  leave(): void {
    this.#close(leaving);
  }

  /** Plays on to this time. Undefined while there is no match. */
  advance(time: number): Sight | undefined {
    if (!this.#openSocket) return undefined;
    this.#replica.advance(time);
    return this.#replica.sight();
  }

  /** For a view that has missed some quakes. */
  retellFloor(): void {
    if (this.#openSocket) this.#replica.retellFloor();
  }

  get #openSocket(): WebSocket | undefined {
    return this.#socket?.readyState === WebSocket.OPEN ? this.#socket : undefined;
  }

  #after(seconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, 1000 * seconds);
  }

  #close(code: number): void {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(code);
  }
}
