import { BrazierError, messageOf } from './core/errors.js';
import type { Effect } from './effect.js';
import type { Link } from './engine/link.js';
import { copyOf, hotListeners } from './files/definition.js';
import { type EffectOptions, ImageNotes, withEffect } from './files/effect_files.js';
import { type Source, isParsed } from './files/source.js';
import type { EffectDefinition } from './generated/effect_format.js';
import type { ParameterInfo } from './generated/types.js';

interface Request {
  source: Source;
  options: EffectOptions;
}

/** @internal What an effect was loaded from. It keeps the effect up to date as textures arrive and files are edited. */
export class EffectOrigin {
  /** Undefined until they are asked for. */
  parameters: ParameterInfo[] | undefined;
  readonly #link: Link;
  readonly #images = new ImageNotes();
  #effect: Effect | undefined;
  /** The one that shows, and the latest that has not failed. */
  #shown: Request | undefined;
  #latest: Request | undefined;
  #begun = 0;
  #ended = 0;
  #showing = 0;
  /** The source that brazier/vite may edit, and those who hear of that. */
  #edited: Source = '';
  #listeners: Set<() => void> | undefined;

  /** Without `effect`, call `load` first. */
  constructor(link: Link, effect?: Effect) {
    this.#link = link;
    this.#effect = effect;
  }

  get options(): EffectOptions {
    return this.#latest?.options ?? {};
  }

  /** Loads the effect, or loads it anew. On an error the old form stays, and the latest call wins. */
  async load(source: Source, options: EffectOptions = {}): Promise<Effect> {
    const link = this.#link;
    const { world } = link;
    const request = (this.#latest = { source, options });
    const number = ++this.#begun;
    try {
      await withEffect(
        link,
        source,
        { ...options, readFile: options.readFile ?? world.readFile },
        this.#images,
        (all) => {
          if (number < this.#showing) return;
          if (this.#effect) link.call('world_reload_source', world.pointer, this.#effect, all);
          else this.#effect = link.call('world_load_source', world.pointer, all);
          [this.#shown, this.#showing, this.parameters] = [request, number, undefined];
          world.origins.set(this.#effect.id, this);
          if (this.#images.stamps.size > 0) world.watched.add(this);
          else world.watched.delete(this);
        },
      );
    } catch (error) {
      if (this.#latest === request) this.#latest = this.#shown;
      throw error;
    } finally {
      this.#ended++;
    }
    if (number === 1) this.#images.decoded.length = 0; // Most effects are never loaded again.
    await link.gpu?.ready();
    link.onChange?.();
    return this.#effect as Effect;
  }

  /** Follows a source that brazier/vite reloads, and no earlier one. */
  listenTo(source: Source): void {
    this.#listeners?.delete(this.#onEdit);
    this.#listeners = (source as { [hotListeners]?: Set<() => void> })[hotListeners]?.add(this.#onEdit);
    this.#edited = source;
  }

  /** A copy of its definition. */
  draft(): EffectDefinition {
    const source = this.#latest?.source;
    if (isParsed(source) && 'emitters' in source) return copyOf(source) as EffectDefinition;
    throw new BrazierError(
      'badArgument',
      'only an effect that was loaded from an object can be edited by a function; give update a whole definition',
    );
  }

  /** Call it in each frame. */
  followTextures(): void {
    if (this.#begun === this.#ended && this.#latest && this.#images.takeChange()) this.#reload(this.#latest.source);
  }

  dispose(): void {
    this.#listeners?.delete(this.#onEdit);
    this.#link.world.watched.delete(this);
  }

  readonly #onEdit = (): void => this.#reload(this.#edited);

  /** Nobody waits for it, so an error goes to the log. */
  #reload(source: Source): void {
    this.load(source, this.options).catch((error: unknown) => {
      if (!(error instanceof BrazierError && error.code === 'staleHandle')) this.#link.log(messageOf(error));
    });
  }
}
