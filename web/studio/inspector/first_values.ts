// What a field has when it is added. Where the library has a default, it is that one, so adding the field changes nothing.
import { emittersOf } from '../document/effect_edits.ts';
import { type Json, type JsonObject, type Path, isObject, listOf, objectOf } from '../document/json.ts';
import { parametersOf } from './conversions.ts';
import { type Schema, formsOf, itemSchema, resolve, sampleOf } from './schema.ts';

type Default = (owner: JsonObject, emitter: JsonObject) => Json;

const none: Default = () => [0, 0, 0];
const ownColor: Default = (_, { color = '#ffffff' }) => color;
const givesBirth = (emit: JsonObject) => ['count', 'rate', 'perMetre', 'bursts'].some((key) => key in emit);
const falloffs: Partial<Record<string, number>> = { glow: 2, ring: 1.5, flame: 0.8, star: 1.5 };
const lookOf: Default = ({ look, texture }, { mesh }) =>
  look ?? (texture === undefined && mesh === undefined ? 'glow' : 'plain');

/** Those that depend on other fields, so that the schema cannot state them. They are by the key above, and their own. */
const defaults: Partial<Record<string, Default>> = {
  'emitters.space': (_, { emit }) => ('perMetre' in objectOf(emit) ? 'world' : 'local'),
  'emitters.coreColor': ownColor,
  'emitters.outerColor': ownColor,
  'emit.rate': (emit) => (givesBirth(emit) ? 0 : 20),
  'emit.perMetre': () => 0,
  'emit.prewarm': (emit) => 'count' in emit,
  'emit.loop': ({ bursts, ...others }) =>
    bursts === undefined ||
    givesBirth(others) ||
    listOf(bursts)
      .map(objectOf)
      .some((each) => 'interval' in each && !('repeat' in each)),
  'shape.radius': ({ type }) => (type === 'cone' ? 0.1 : 0.5),
  'shape.size': ({ type }) => (type === 'box' ? [1, 1, 1] : [1, 1]),
  'shape.along': () => [0, 1],
  'motion.velocity': none,
  'motion.force': none,
  'motion.offset': none,
  'sway.axes': () => [1, 0, 1],
  'sprite.look': lookOf,
  'sprite.falloff': (sprite, emitter) => falloffs[lookOf(sprite, emitter) as string] ?? 1,
  'sprite.facing': ({ stretch }, { mesh, turns }) =>
    (mesh ?? turns) ? 'emitter' : stretch === undefined ? 'camera' : 'velocity',
  'sprite.wrap': ({ scroll, tiling }) => ((scroll ?? tiling) ? 'repeat' : 'clamp'),
  'flipbook.blend': (flipbook) => 'motion' in flipbook,
  'flipbook.frame': ({ columns = 1, rows = 1 }) => `t * ${Number(columns) * Number(rows)}`,
  'layers.blend': (layer) => ('texture' in layer ? 'multiply' : 'mask'),
  'warp.noise': () => 'swirl',
  'flow.noise': () => 'swirl',
  'erosion.edge': (erosion) => ('edgeColor' in erosion || 'edgeBrightness' in erosion ? 0.1 : 0),
  'beam.segments': (beam) => ('jitter' in beam ? 32 : 8),
  'mesh.topRadius': ({ radius = 0.5 }) => radius,
  'mesh.sides': ({ type }) => (type === 'cylinder' || type === 'cone' || type === 'lathe' ? 24 : 32),
  'fields.speed': ({ type }) => (type === 'vortex' ? 180 : 0.3),
  'with.rotation': none,
  'triggers.align': ({ on }) => (on === 'collision' ? 'normal' : 'none'),
};

/** What a field can name: an image, a colour parameter or an emitter. Undefined for any other field. */
export function namesFor(schema: Schema, path: Path, file: JsonObject): Json[] | undefined {
  const { definition } = resolve(schema);
  if (definition === 'image') return Object.keys(objectOf(file.images));
  if (definition === 'name') return parametersOf(objectOf(file.parameters), 'color');
  if (path.at(-1) !== 'emitter') return undefined;
  const names = emittersOf(file).map(({ name }) => name);
  return names.map((name, place) => (name && names.indexOf(name) === place ? name : place));
}

/** From the best. The library says which the file can take. */
export function firstValues(given: Schema, path: Path, file: JsonObject): Json[] {
  const schema = resolve(given);
  const names = namesFor(schema, path, file);
  if (names) return names;
  const above = path.slice(0, -1);
  const owner = above.reduce<Json | undefined>(
    (part, key) => (Array.isArray(part) ? part[Number(key)] : objectOf(part)[key]),
    file,
  );
  const own = defaults[`${String(above.findLast((key) => typeof key === 'string'))}.${String(path.at(-1))}`];
  if (own) return [own(objectOf(owner), emittersOf(file)[Number(path[1])] ?? {})];

  const [sample, [form = {}]] = [sampleOf(schema), formsOf(schema)];
  if (Array.isArray(sample) && sample.length === 0)
    return firstValues(itemSchema(form, 0), [...path, 0], file).map((item) => [item]);
  if (!isObject(sample)) return [sample];
  // Such as a trigger, which must name an emitter.
  return Object.keys(sample).reduce<JsonObject[]>(
    (all, key) => {
      const named = namesFor(form.properties?.[key] ?? {}, [...path, key], file);
      return named ? all.flatMap((each) => named.map((name) => ({ ...each, [key]: name }))) : all;
    },
    [sample],
  );
}
