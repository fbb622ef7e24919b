export const errorCodes = [
  'badFile',
  'badArgument',
  'staleHandle',
  'overLimit',
  'noGpu',
  'gpuFailure',
  'outOfMemory',
  'otherFailure',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** What Brazier throws. Its message names the file, place and cause. A call that is refused has changed nothing. */
export class BrazierError extends Error {
  override readonly name = 'BrazierError';
  /** Says what kind of thing went wrong. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  /** Each of the package's scripts has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'BrazierError';
  }
}

/** @internal */
export function refuse(name: string, wanted: string, given: unknown): never {
  let shown = typeof given === 'string' ? JSON.stringify(given.slice(0, 80)) : String(given);
  if (typeof given === 'object' && given !== null) shown = Array.isArray(given) ? 'this array' : 'this object';
  if (given instanceof Promise) shown = 'a Promise; await it';
  throw new BrazierError('badArgument', `${name} must be ${wanted}, not ${shown}`);
}

/** @internal */
export function warnOnConsole(message: string): void {
  console.warn(`Brazier: ${message}`);
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
