/** Something that loads, in the form that Suspense takes in React 18 and 19. */
export class Resource<Value> {
  readonly promise: Promise<Value>;
  /** Undefined until it has loaded. */
  value: Value | undefined;
  #failure: { error: unknown } | undefined;
  readonly #settled: Promise<void>;
  readonly #onFailure: () => void;

  /** `onFailure` is called once React has heard of an error, so that a later render may try again. */
  constructor(promise: Promise<Value>, onFailure: () => void) {
    this.promise = promise;
    this.#onFailure = onFailure;
    this.#settled = promise.then(
      (value) => void (this.value = value),
      (error: unknown) => void (this.#failure = { error }),
    );
  }

  /** It suspends until there is a value. */
  read(): Value {
    if (this.value !== undefined) return this.value;
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- This is how a component suspends.
    if (!this.#failure) throw this.#settled;
    setTimeout(this.#onFailure);
    throw this.#failure.error;
  }
}
