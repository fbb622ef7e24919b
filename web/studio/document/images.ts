// The images that an effect's text names, and those that it holds.
import { type Json, type JsonObject, objectOf, parseObject } from './json.ts';
import { removeValue, setValue } from './text_edits.ts';

const imageKeys = ['texture', 'normalMap', 'positive', 'negative'];

/** One white pixel, which stands in for an image that has not come yet. */
export const standIn = Uint8Array.from(
  atob('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII='),
  (letter) => letter.charCodeAt(0),
);

function imagesWithin(part: Json | undefined): string[] {
  if (typeof part !== 'object' || part === null) return [];
  return Object.entries(part).flatMap(([key, value]) =>
    typeof value === 'string' && imageKeys.includes(key) ? [value] : key === 'variables' ? [] : imagesWithin(value),
  );
}

const imagesNamed = (file: JsonObject | undefined): string[] => [...new Set(imagesWithin(file?.emitters))];

/** Those that the file names by path and does not hold, each with the name by which its emitters know it. */
export function missingImages(file: JsonObject | undefined): { name: string; path: string }[] {
  const images = objectOf(file?.images);
  return imagesNamed(file)
    .map((name) => ({ name, path: typeof images[name] === 'string' ? images[name] : name }))
    .filter(({ path }) => path !== '' && !path.startsWith('data:'));
}

/** Puts images into the file wherever it names one by path, so that it stands alone. */
export function embedImages(text: string, dataUrlFor: (path: string) => string | undefined): string {
  for (const { name, path } of missingImages(parseObject(text))) {
    const url = dataUrlFor(path);
    if (url !== undefined) text = setValue(text, ['images', name], url);
  }
  return text;
}

/** `after`, less each image whose last use the edit removed. One that was never used is the author's to keep. */
export function withoutOrphans(before: string, after: string): string {
  const file = parseObject(after);
  const held = Object.keys(objectOf(file?.images));
  if (held.length === 0) return after;
  const [used, stillUsed] = [imagesNamed(parseObject(before)), [...imagesNamed(file), ...imagesWithin(file?.include)]];
  const orphans = held.filter((name) => used.includes(name) && !stillUsed.includes(name));
  if (orphans.length === held.length) return removeValue(after, ['images']);
  return orphans.reduce((text, name) => removeValue(text, ['images', name]), after);
}
