// The shapes and behaviours by the names that files have for them.
import { BrazierError, warnOnConsole } from '../../core/errors.js';
import type { Behavior, Parameter } from './behavior.js';
import * as forces from './forces.js';
import * as looks from './looks.js';
import { type Json, declareBuiltIn } from './part.js';
import { cannot } from './refusals.js';
import * as shapes from './shapes.js';
import { EmitSubParticleSystem } from './sub_emitter.js';

export interface Registered<Kind, Context> {
  type: string;
  constructor: new (...values: never[]) => Kind;
  params: Parameter[];
  loadJSON: (json: Json, context?: Context) => Kind;
}

export interface Plugin {
  id: string;
  initialize(): void;
  emitterShapes: Registered<shapes.EmitterShape, shapes.JsonMetaData>[];
  behaviors: Registered<Behavior, unknown>[];
}

const behaviorClasses = { ...forces, ...looks, EmitSubParticleSystem };
declareBuiltIn(...Object.values(behaviorClasses));

export const BehaviorTypes: Record<string, Plugin['behaviors'][number]> = {};
for (const [type, Kind] of Object.entries(behaviorClasses)) {
  const loadJSON = (json: Json, system: unknown) => Kind.fromJSON<Behavior>(json, system);
  BehaviorTypes[type] = { type, constructor: Kind, params: Kind.params, loadJSON };
}

export const EmitterShapes: Record<string, Plugin['emitterShapes'][number]> = {};
const shapeControls: Partial<Record<string, string>> = {
  arc: 'radian',
  angle: 'radian',
  mode: 'emitterMode',
  speed: 'valueFunc',
  geometry: 'geometry',
};
for (const Kind of [
  shapes.PointEmitter,
  shapes.CircleEmitter,
  shapes.SphereEmitter,
  shapes.HemisphereEmitter,
  shapes.ConeEmitter,
  shapes.DonutEmitter,
  shapes.RectangleEmitter,
  shapes.GridEmitter,
  shapes.MeshSurfaceEmitter,
]) {
  const { type, ...fields } = Object.fromEntries(Object.entries(new Kind())) as { type: string };
  const params = Object.keys(fields).map((key): Parameter => [key, [shapeControls[key] ?? 'number']]);
  EmitterShapes[type] = {
    type,
    constructor: Kind,
    params,
    loadJSON: (json, meta) => Kind.fromJSON<shapes.EmitterShape>(json, meta),
  };
}

const find = <Entry>(table: Record<string, Entry>, { type }: Json): Entry | undefined =>
  Object.hasOwn(table, type as string) ? table[type as string] : undefined;

/** Null for a type that three.quarks does not read either. */
export function BehaviorFromJSON(json: Json, system?: unknown): Behavior | null {
  const entry = find(BehaviorTypes, json);
  if (!entry) warnOnConsole(`the behaviour ${JSON.stringify(json.type)} is left out, as it is in three.quarks`);
  return entry?.loadJSON(json, system) ?? null;
}

export function EmitterFromJSON(json: Json, meta?: shapes.JsonMetaData): shapes.EmitterShape {
  const entry = find(EmitterShapes, json);
  if (entry) return entry.loadJSON(json, meta);
  throw new BrazierError(
    'badFile',
    `there is no shape ${JSON.stringify(json.type)}; there are ${Object.keys(EmitterShapes).join(', ')}`,
  );
}

export const MeshSurfaceEmitterPlugin: Plugin = {
  id: 'three.quarks',
  initialize: () => undefined,
  emitterShapes: Object.values(EmitterShapes).filter(({ type }) => type === 'mesh_surface'),
  behaviors: [],
};

export const Plugins: Plugin[] = [MeshSurfaceEmitterPlugin];

/** It throws for one that has a shape or a behaviour of its own. */
export function loadPlugin(plugin: Plugin): void {
  for (const { type, constructor } of plugin.emitterShapes) {
    if (EmitterShapes[type]?.constructor !== constructor)
      cannot(`the shape ${type} of the plug-in ${plugin.id}`, 'shape');
  }
  for (const { type, constructor } of plugin.behaviors) {
    if (BehaviorTypes[type]?.constructor !== constructor)
      cannot(`the behaviour ${type} of the plug-in ${plugin.id}`, 'behavior');
  }
  if (Plugins.some(({ id }) => id === plugin.id)) return;
  Plugins.push(plugin);
  plugin.initialize();
}

export function unloadPlugin(pluginId: string): void {
  const index = Plugins.findIndex(({ id }) => id === pluginId);
  if (index >= 0) Plugins.splice(index, 1);
}
