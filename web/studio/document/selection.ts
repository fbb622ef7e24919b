// Which part of an effect to show after undo or redo.
import { emittersOf } from './effect_edits.ts';
import type { JsonObject } from './json.ts';

/** The emitter that differs in `after`, or -1 for the effect's own fields. `likely` settles any doubt. */
export function placeOfChange(before: JsonObject | undefined, after: JsonObject | undefined, likely: number): number {
  const [earlier = [], later = []] = [before, after].map((file) =>
    emittersOf(file).map((each) => JSON.stringify(each)),
  );
  if (!before || !after || later.length < earlier.length) return likely;
  const changed = [...later.keys()].filter((place) => later[place] !== earlier[place]);
  // One that has come back pushes others along, and those are no news.
  const fresh = changed.filter((place) => !earlier.includes(later[place] ?? ''));
  const ownFields = (file: JsonObject) => JSON.stringify({ ...file, emitters: undefined, images: undefined });
  const places = [...(fresh.length > 0 ? fresh : changed), ...(ownFields(before) === ownFields(after) ? [] : [-1])];
  return places.includes(likely) ? likely : (places[0] ?? likely);
}
