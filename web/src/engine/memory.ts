import { BrazierError } from '../core/errors.js';

const scratchBytes = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export interface Allocator {
  memory: WebAssembly.Memory;
  brazier_allocate(bytes: number): number;
  brazier_free(address: number): void;
}

/** The engine's memory. Growth replaces the views, so fetch them again after anything that may allocate. */
export class Memory {
  view!: DataView<ArrayBuffer>;
  bytes!: Uint8Array<ArrayBuffer>;
  readonly #allocator: Allocator;
  readonly #scratch: number;
  readonly #overflow: number[] = [];
  #used = 0;

  constructor(allocator: Allocator) {
    this.#allocator = allocator;
    this.#scratch = this.allocate(scratchBytes);
    this.refresh();
  }

  refresh(): void {
    this.view = new DataView(this.#allocator.memory.buffer);
    this.bytes = new Uint8Array(this.#allocator.memory.buffer);
  }

  /** For the engine to free. */
  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.#allocator.brazier_allocate(Math.max(bytes, 1)) : 0;
    if (address === 0) throw new BrazierError('overLimit', `there is no memory for ${bytes} bytes`);
    return address;
  }

  /** Room that lasts until `clearScratch`, and may hold anything. */
  scratch(bytes: number): number {
    if (this.#used + bytes > scratchBytes) {
      const address = this.allocate(bytes);
      this.#overflow.push(address);
      return address;
    }
    const address = this.#scratch + this.#used;
    this.#used += (bytes + 7) & ~7;
    return address;
  }

  clearScratch(): void {
    this.#used = 0;
    while (this.#overflow.length > 0) this.#allocator.brazier_free(this.#overflow.pop() as number);
  }

  scratchText(text: string): number {
    const room = 3 * text.length + 1;
    const address = this.scratch(room);
    this.bytes[address + this.writeText(text, address, room)] = 0;
    return address;
  }

  /** Returns the number of bytes that fitted. */
  writeText(text: string, address: number, room: number): number {
    return encoder.encodeInto(text, this.span(address, room)).written;
  }

  /** With no length, it ends at a zero. */
  text(address: number, length = this.bytes.indexOf(0, address) - address): string {
    return decoder.decode(this.span(address, length));
  }

  span(address: number, length: number): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(address, address + length);
  }

  words(address: number, count: number): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.bytes.buffer, address, count);
  }

  floats(address: number, count: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.bytes.buffer, address, count);
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWord(address: number, word: number): void {
    this.view.setUint32(address, word, true);
  }
}
