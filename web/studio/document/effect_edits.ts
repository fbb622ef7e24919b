// Changes to an effect's text that must keep its parts pointing at each other.
import { missingImages, withoutOrphans } from './images.ts';
import { type Json, type JsonObject, type Path, isObject, listOf, objectOf, parseObject, unusedName } from './json.ts';
import { copyItem, removeValue, setValue, swapValues } from './text_edits.ts';

export const emittersOf = (file: JsonObject | undefined): JsonObject[] => listOf(file?.emitters).map(objectOf);

export const emitterLabel = (emitter: JsonObject, place: number): string =>
  typeof emitter.name === 'string' && emitter.name !== '' ? emitter.name : `emitter ${place}`;

/** `change` gives each trigger's new target, or undefined to remove the trigger. */
function retarget(text: string, change: (target: Json) => Json | undefined): string {
  emittersOf(parseObject(text)).forEach(({ triggers }, place) => {
    for (const [number, trigger] of [...listOf(triggers).entries()].reverse()) {
      const path = ['emitters', place, 'triggers', number];
      const target = objectOf(trigger).emitter ?? null;
      const changed = change(target);
      if (changed === undefined) text = removeValue(text, path);
      else if (changed !== target) text = setValue(text, [...path, 'emitter'], changed);
    }
  });
  return text;
}

const namesIn = (text: string) => emittersOf(parseObject(text)).map(({ name }) => name);

export function addEmitter(text: string, emitter: JsonObject): string {
  const names = namesIn(text);
  return setValue(text, ['emitters', names.length], {
    ...emitter,
    name: unusedName(emitterLabel(emitter, names.length), names),
  });
}

export function copyEmitter(text: string, place: number): string {
  const names = namesIn(text);
  const name = names[place];
  const copied = retarget(copyItem(text, ['emitters', place]), (to) =>
    typeof to === 'number' && to > place ? to + 1 : to,
  );
  return typeof name === 'string' ? setValue(copied, ['emitters', place + 1, 'name'], unusedName(name, names)) : copied;
}

export function swapEmitters(text: string, first: number, second: number): string {
  const swapped = swapValues(text, ['emitters', first], ['emitters', second]);
  return retarget(swapped, (to) => (to === first ? second : to === second ? first : to));
}

export function removeEmitter(text: string, place: number): string {
  const name = namesIn(text)[place];
  const removed = removeValue(text, ['emitters', place]);
  const isGone = (to: Json) => to === place || (to === name && !namesIn(removed).includes(name));
  return retarget(removed, (to) => (isGone(to) ? undefined : typeof to === 'number' && to > place ? to - 1 : to));
}

/** A renamed emitter keeps its triggers, and a colour parameter takes along those that follow it. */
export function setField(text: string, path: Path, value: Json, order?: string[]): string {
  const [group, key, field] = path;
  let changed = setValue(text, path, value, order);
  if (group === 'emitters' && typeof key === 'number' && field === 'name') {
    const old = namesIn(text)[key];
    // A name that is being typed may pass through being empty, or another's.
    const isUnique = value !== '' && !namesIn(text).includes(value);
    if (old !== undefined && namesIn(text).filter((name) => name === old).length === 1)
      changed = retarget(changed, (to) => (to === old ? (isUnique ? value : key) : to));
    // Nor may it take over the triggers of one whose name it passes through.
    const namesake = namesIn(text).indexOf(value);
    if (namesake > key) changed = retarget(changed, (to) => (to === value ? namesake : to));
  }
  const leader = group === 'parameters' ? objectOf(parseObject(changed)?.parameters)[String(key)] : undefined;
  const color = isObject(leader) ? leader.default : leader;
  if ((typeof color === 'string' || Array.isArray(color)) && field !== 'follows') {
    for (const [name, parameter] of Object.entries(objectOf(parseObject(text)?.parameters))) {
      if (objectOf(parameter).follows === key) changed = setValue(changed, ['parameters', name, 'default'], color);
    }
  }
  return changed;
}

/** Where an emitter has gone in a changed list, or -1. */
export function placeAfter(place: number, before: JsonObject[], after: JsonObject[]): number {
  const identity = (emitter: JsonObject | undefined) => JSON.stringify(emitter?.name ?? emitter);
  const isSame = (emitter: JsonObject | undefined) => identity(emitter) === identity(before[place]);
  const found = isSame(after[place]) ? place : after.findIndex(isSame);
  return found < 0 && after.length === before.length ? place : found;
}

export const spritePath = (place: number, onTrail: boolean): Path =>
  onTrail ? ['emitters', place, 'trail', 'sprite'] : ['emitters', place, 'sprite'];

/** The image that it replaces leaves the file, unless something else uses it. */
export function giveTexture(text: string, place: number, fileName: string, dataUrl: string, onTrail = false): string {
  const path = [...spritePath(place, onTrail), 'texture'];
  const bare = withoutOrphans(text, setValue(text, path, ''));
  const file = parseObject(bare);
  const images = objectOf(file?.images);
  const taken = [...Object.keys(images), ...missingImages(file).map(({ name }) => name)];
  const name = Object.keys(images).find((key) => images[key] === dataUrl) ?? unusedName(fileName, taken);
  return setValue(setValue(bare, ['images', name], dataUrl), path, name);
}
