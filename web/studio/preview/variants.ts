// Solo, mute and the overdraw view are changes to a copy of the file, so the library needs nothing for them.
import { emittersOf } from '../document/effect_edits.ts';
import { type Json, type JsonObject, isObject, objectOf } from '../document/json.ts';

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
  const { facing, stretch, units, depthTest, pivot, scale, sides, ribbon } = objectOf(sprite);
  return { look: 'plain', facing, stretch, units, depthTest, pivot, scale, sides, ribbon };
}

function counted(emitter: JsonObject): JsonObject {
  const paint = { color: layerColor, opacity: 1, brightness: 1 };
  const { sprite, trail, triggers } = emitter;
  return {
    ...emitter,
    ...paint,
    coreColor: undefined,
    outerColor: undefined,
    light: undefined,
    sprite: bareSprite(sprite),
    trail: isObject(trail) ? { ...trail, ...paint, inheritColor: false, sprite: bareSprite(trail.sprite) } : undefined,
    triggers: Array.isArray(triggers)
      ? triggers.map((trigger) => ({ ...objectOf(trigger), inheritColor: false }))
      : undefined,
  };
}

export function variantOf(file: JsonObject, isHidden: (place: number) => boolean, overdraw: boolean): JsonObject {
  const emitters = emittersOf(file)
    .map((emitter) => (overdraw ? counted(emitter) : emitter))
    .map((emitter, place) => (isHidden(place) ? hidden(emitter) : emitter));
  return { ...file, colorSpace: overdraw ? 'display' : file.colorSpace, emitters };
}
