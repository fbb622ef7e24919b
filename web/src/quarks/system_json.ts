// A system as the "ps" of a three.js file, and back.
import { type BufferGeometry, Layers, type Material, type Texture } from 'three';
import { ColorGeneratorFromJSON } from './parts/colors.js';
import { type Json, JsonWriter } from './parts/part.js';
import { BehaviorFromJSON, EmitterFromJSON } from './parts/registry.js';
import { ValueGeneratorFromJSON } from './parts/values.js';
import { GeneratorFromJSON } from './parts/vectors.js';
import type { SerializationOptions } from './particle_emitter.js';
import type { BurstParameters, ParticleSystemParameters, SystemSettings } from './system_settings.js';

/** What a loader has read of a file, by uuid. */
export interface LoadedAssets {
  geometries: Partial<Record<string, BufferGeometry>>;
  materials: Partial<Record<string, Material>>;
  textures: Partial<Record<string, Texture>>;
}

/** @internal Its material and geometries go into `meta`, if there is one. */
export function jsonOf(system: SystemSettings, meta: Json | undefined, { useUrlForImage }: SerializationOptions): Json {
  const { instancingGeometry, material, layers, ...settings } = system.rendererSettings;
  const writer = new JsonWriter();
  system.describe(writer);
  writer.geometry('instancingGeometry', instancingGeometry);
  if (meta) {
    const { materials, geometries, images } = meta as Record<'materials' | 'geometries' | 'images', Json>;
    const source = useUrlForImage ? system.texture?.source : undefined;
    if (source) images[source.uuid] = { uuid: source.uuid, url: (source.data as { url?: string } | null)?.url };
    materials[material.uuid] ??= material.toJSON(meta as Parameters<Material['toJSON']>[0]);
    for (const geometry of writer.geometries) geometries[geometry.uuid] ??= geometry.toJSON();
  }
  const emissionBursts = system.emissionBursts.map(({ cycle, interval }, place) => ({
    ...(writer.json.emissionBursts as Json[])[place],
    interval,
    cycle,
  }));
  const { autoDestroy, onlyUsedByOther } = system;
  return {
    version: '3.0',
    autoDestroy,
    onlyUsedByOther,
    ...writer.json,
    ...settings,
    emissionBursts,
    material: material.uuid,
    layers: layers.mask,
  };
}

/** @internal */
export function parametersOf(json: Json, assets: LoadedAssets): ParticleSystemParameters {
  const read = <Result>(key: string, revive: (part: Json) => Result) =>
    json[key] === undefined || json[key] === null ? undefined : revive(json[key] as Json);
  const { startLength, ...settings } = (json.rendererEmitterSettings ?? {}) as Json;
  const layers = new Layers();
  layers.mask = (json.layers as number | undefined) || 1;
  return {
    ...json,
    layers,
    shape: read('shape', (shape) => EmitterFromJSON(shape, assets)),
    startLife: read('startLife', ValueGeneratorFromJSON),
    startSpeed: read('startSpeed', ValueGeneratorFromJSON),
    startRotation: read('startRotation', GeneratorFromJSON) as ParticleSystemParameters['startRotation'],
    startSize: read('startSize', GeneratorFromJSON) as ParticleSystemParameters['startSize'],
    startColor: read('startColor', ColorGeneratorFromJSON),
    startTileIndex: read('startTileIndex', ValueGeneratorFromJSON),
    startLength: startLength === undefined ? undefined : ValueGeneratorFromJSON(startLength as Json),
    emissionOverTime: read('emissionOverTime', ValueGeneratorFromJSON),
    emissionOverDistance: read('emissionOverDistance', ValueGeneratorFromJSON),
    emissionBursts: (json.emissionBursts as BurstParameters[] | undefined)?.map(
      ({ time, count, probability = 1, interval = 0.1, cycle = 1 }) => ({
        time,
        count: ValueGeneratorFromJSON(count),
        probability,
        interval,
        cycle,
      }),
    ),
    behaviors: (json.behaviors as Json[] | undefined)?.flatMap((behavior) => BehaviorFromJSON(behavior) ?? []),
    rendererEmitterSettings: settings,
    instancingGeometry: assets.geometries[json.instancingGeometry as string],
    material: assets.materials[json.material as string],
    texture: assets.textures[json.texture as string],
  };
}
