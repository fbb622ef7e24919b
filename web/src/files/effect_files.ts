// All that an effect needs before the engine can read it: its file, the files that it names, and the images that code gives.
import type { ImageSource, Pixels, TextureLike } from '../core/assets.js';
import { BrazierError, messageOf, refuse } from '../core/errors.js';
import type { Link } from '../engine/link.js';
import type { EffectSource } from '../generated/types.js';
import { Flattened } from './definition.js';
import type { DecodedImage } from './files.js';
import { withFiles } from './load.js';
import { type LoadOptions, type Source, isParsed } from './source.js';
import { pixelsOfTexture, stampOf } from './textures.js';

export interface EffectOptions extends LoadOptions {
  /** In place of those that the effect names, by those names. Text is an address. */
  images?: Readonly<Record<string, ImageSource | string>>;
}

/** @internal What one load leaves for the next of the same effect. */
export class ImageNotes {
  /** So that tuning a number need not wait for them to be decoded again. */
  readonly decoded: DecodedImage[] = [];
  /** Those that may yet arrive or be redrawn, as they were when they were read. */
  stamps = new Map<TextureLike, number>();

  /** Whether any differs from when it was read, or from when this was last asked. */
  takeChange(): boolean {
    let hasChanged = false;
    for (const [texture, stamp] of this.stamps) {
      if (stampOf(texture) === stamp) continue;
      this.stamps.set(texture, stampOf(texture));
      hasChanged = true;
    }
    return hasChanged;
  }
}

const isFile = (image: unknown) => typeof image === 'string' || image instanceof URL || image instanceof Blob;

async function pixelsOf(
  link: Link,
  image: ImageSource | string,
  { readFile }: LoadOptions,
  stamps: ImageNotes['stamps'],
): Promise<Pixels> {
  if (isFile(image)) {
    // A name with no dot or slash would be taken for a built-in's.
    const source = typeof image === 'string' && !/[./:]/.test(image) ? `./${image}` : image;
    return withFiles(link, source, 'image', { readFile }, (path) => link.call('load_image', path, link.host));
  }
  if (typeof image !== 'object' || (image as unknown) === null)
    refuse('an image', 'a texture, a file or pixels', image);
  if ('rgba' in image) return image;
  const isTexture = 'version' in image;
  const texture = isTexture ? image : { image, flipY: true, version: 0 };
  stamps.set(texture, stampOf(texture));
  return pixelsOfTexture(texture, isTexture ? undefined : false);
}

/** The lines of a text that nobody has seen are no help. */
function withoutLines(message: string, path: string): string {
  const place = new RegExp(`${path.replace(/\W/g, '\\$&')}:\\d+:\\d+(: )?`, 'g');
  return message.replace(place, (_, colon) => (colon ? '' : 'it'));
}

/** @internal Gets it all, and then runs `load`. */
export async function withEffect<T>(
  link: Link,
  source: Source,
  { images: given = {}, ...options }: EffectOptions,
  notes: ImageNotes,
  load: (source: EffectSource) => T,
): Promise<T> {
  const flattened = isParsed(source) ? new Flattened(source) : undefined;
  const mistakes = flattened?.mistakes ?? [];
  const stamps: ImageNotes['stamps'] = new Map();
  const named = async ([name, image]: [string, ImageSource | string]) => {
    try {
      const { width, height, rgba } = await pixelsOf(link, image, options, stamps);
      return { name, width, height, bytes: rgba as Uint8Array };
    } catch (error) {
      mistakes.push(`${name}: ${messageOf(error)}`);
      return { name, width: 1, height: 1, bytes: new Uint8Array(4) };
    }
  };
  const wanted = new Map([...(flattened?.images ?? []), ...Object.entries(given)]);
  const images = wanted.size === 0 ? [] : await Promise.all([...wanted].map(named));
  const fileOptions = { ...options, text: flattened?.text, decoded: notes.decoded, given: [...wanted.keys()] };
  return withFiles(link, source, 'effect', fileOptions, (path) => {
    try {
      if (mistakes.length === 0) {
        notes.stamps = stamps;
        return load({ path, images });
      }
      link.call('check_effect_source', { path, images }, link.host);
    } catch (error) {
      const isOurs = error instanceof BrazierError && error.code === 'badFile';
      if (!isOurs || (!flattened && mistakes.length === 0)) throw error;
      mistakes.push(...(flattened ? withoutLines(error.message, path) : error.message).split('\n'));
    }
    const name = flattened && options.path === undefined ? (source as { name?: unknown }).name : undefined;
    const count = mistakes.length === 1 ? ': ' : ` has ${mistakes.length} mistakes:\n`;
    throw new BrazierError(
      'badFile',
      (typeof name === 'string' ? `the effect "${name}"` : path) + count + mistakes.join('\n'),
    );
  });
}
