// Solo, mute and the overdraw view are changes to a copy of the file, so the library needs nothing for them.
import { emittersOf } from '../document/effect_edits.ts';
import { type Json, type JsonObject, isObject, objectOf, parseObject } from '../document/json.ts';

/** Each layer adds this, so red is full at 8 layers, yellow at 32 and white at 128. */
const layerColor = [1 / 8, 1 / 32, 1 / 128];

/** It keeps its terms, and so its random draws; its particles still begin other emitters'. */
const zeroed = (value: Json | undefined): Json => ({ product: [value ?? 1, 0] });

function hidden(emitter: JsonObject): JsonObject {
  const { size, trail, light } = emitter;
  return {
    ...emitter,
    size: zeroed(size),
    trail: isObject(trail) ? { ...trail, width: zeroed(trail.width) } : undefined,
    light: isObject(light) ? { ...light, intensity: zeroed(light.intensity) } : undefined,
  };
}

function bareSprite(sprite: Json | undefined): Json {
  if (sprite === false) return false;
  const { facing, stretch, units, depthTest, pivot, scale, sides, ribbon, decal } = objectOf(sprite);
  return { look: 'plain', facing, stretch, units, depthTest, pivot, scale, sides, ribbon, decal };
}

/** As long as it was, in characters that Brazier's own font has. */
const plainText = (text: Json | undefined) => (typeof text === 'string' ? text.replace(/[^#]/gu, '0') : text);

function counted(emitter: JsonObject): JsonObject {
  const paint = { color: layerColor, opacity: 1, brightness: 1 };
  const { sprite, trail, triggers, text } = emitter;
  return {
    ...emitter,
    ...paint,
    coreColor: undefined,
    outerColor: undefined,
    light: undefined,
    sprite: bareSprite(sprite),
    text: isObject(text) ? { ...text, characters: undefined, string: plainText(text.string) } : text,
    trail: isObject(trail) ? { ...trail, ...paint, inheritColor: false, sprite: bareSprite(trail.sprite) } : undefined,
    triggers: Array.isArray(triggers)
      ? triggers.map((trigger) => ({ ...objectOf(trigger), inheritColor: false }))
      : undefined,
  };
}

export interface Variation {
  /** An included effect's emitters have the places after those of the effect that includes it. */
  isHidden: (place: number) => boolean;
  overdraw: boolean;
  /** The texts of the effects that can be included by name. */
  library: ReadonlyMap<string, string>;
}

export function variantOf(whole: JsonObject, { isHidden, overdraw, library }: Variation): JsonObject {
  let places = 0;
  const varied = (file: JsonObject): JsonObject => {
    const emitters = emittersOf(file)
      .map((emitter) => (overdraw ? counted(emitter) : emitter))
      .map((emitter) => (isHidden(places++) ? hidden(emitter) : emitter));
    const include = Array.isArray(file.include) ? file.include.map((each) => included(objectOf(each))) : undefined;
    return { ...file, colorSpace: overdraw ? 'display' : file.colorSpace, emitters, include };
  };
  const included = (part: JsonObject): JsonObject => {
    const effect = typeof part.effect === 'string' ? parseObject(library.get(part.effect) ?? '') : part.effect;
    return isObject(effect) ? { ...part, effect: varied(effect) } : part;
  };
  return varied(whole);
}
