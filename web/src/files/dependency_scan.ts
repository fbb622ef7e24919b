// Asks the engine what a load will need. src/formats/load/dependency_scan.h has the rules.
import { BrazierError } from '../core/errors.js';
import type { Link } from '../engine/link.js';
import type { Memory } from '../engine/memory.js';
import type { Bytes, Encoded } from './files.js';

/** In the order of the engine's FileRole. */
const fileRoles = ['effect', 'scene', 'model', 'image', 'data'] as const;

/** What a file is read as. The files that `data` names are not looked for. */
export type FileRole = (typeof fileRoles)[number];

interface ScanExports {
  brazier_free(address: number): void;
  brazier_scan_create(input: number, role: number, host: number, modelLoader: number): number;
  brazier_scan_destroy(scan: number): void;
  brazier_scan_note_given(scan: number, name: number): number;
  brazier_scan_path(scan: number, file: number): number;
  brazier_scan_file(scan: number, file: number, bytes: number, size: number): number;
  brazier_scan_encoded(scan: number, number: number): number;
  brazier_scan_passed_limit(scan: number): number;
}

const outOfMemory = () => new BrazierError('outOfMemory', 'out of memory');

export class DependencyScan {
  readonly #exports: ScanExports;
  readonly #memory: Memory;
  readonly #pointer: number;

  constructor(link: Link, input: string, role: FileRole) {
    this.#exports = link.engine.exports as unknown as ScanExports;
    this.#memory = link.memory;
    this.#pointer = this.#lend(new TextEncoder().encode(`${input}\0`), (address) =>
      this.#exports.brazier_scan_create(address, fileRoles.indexOf(role), link.host, link.modelLoader),
    );
    if (this.#pointer === 0) throw outOfMemory();
  }

  /** Empty, or the limit that the files pass. */
  get passedLimit(): string {
    return this.#memory.text(this.#exports.brazier_scan_passed_limit(this.#pointer));
  }

  /** An image that the load will have in memory, and that is therefore not listed. */
  noteGiven(name: string): void {
    const note = (address: number) => this.#exports.brazier_scan_note_given(this.#pointer, address);
    if (!this.#lend(new TextEncoder().encode(`${name}\0`), note)) throw outOfMemory();
  }

  /** Of a listed file, counted from 0. Undefined past the last so far. */
  path(file: number): string | undefined {
    const address = this.#exports.brazier_scan_path(this.#pointer, file);
    return address === 0 ? undefined : this.#memory.text(address);
  }

  /** Lists the files that a listed one names, and returns the images and compressed meshes in it. */
  scan(file: number, bytes: Bytes): Encoded[] {
    const exports = this.#exports;
    const scan = this.#pointer;
    const length = this.#lend(bytes, (address) => exports.brazier_scan_file(scan, file, address, bytes.length));
    if (length < 0) throw outOfMemory();
    return Array.from({ length }, (_, number) => {
      const memory = this.#memory;
      const [bytesAt = 0, size = 0, attributesAt = 0, count = 0] = memory.words(
        exports.brazier_scan_encoded(scan, number),
        4,
      );
      return { bytes: memory.span(bytesAt, size).slice(), attributes: [...memory.words(attributesAt, count)] };
    });
  }

  dispose(): void {
    this.#exports.brazier_scan_destroy(this.#pointer);
  }

  /** Runs `use` with a copy of `bytes` in the engine's memory. */
  #lend<T>(bytes: Bytes, use: (address: number) => T): T {
    const address = this.#memory.allocate(bytes.length);
    try {
      this.#memory.bytes.set(bytes, address);
      return use(address);
    } finally {
      this.#exports.brazier_free(address);
    }
  }
}
