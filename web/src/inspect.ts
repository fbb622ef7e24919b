// Looking at files, with no GPU.
import { loadEngine } from './engine/engine.js';
import { Link } from './engine/link.js';
import { type Decoders, checkDecoders } from './files/decoders.js';
import type { FileRole } from './files/dependency_scan.js';
import { type EffectOptions, ImageNotes, withEffect } from './files/effect_files.js';
import { withFiles } from './files/load.js';
import { type AssetOptions, type LoadOptions, type Source, boundsOf } from './files/source.js';
import type { EffectInfo, InputKind, SceneInfo } from './generated/types.js';

export type CheckOptions = LoadOptions & AssetOptions & { decoders?: Decoders };

async function linkFor({ assetFolder, readFile, decoders = {} }: CheckOptions): Promise<Link> {
  checkDecoders(decoders);
  const link = new Link(await loadEngine(), boundsOf({ assetFolder, readFile }));
  link.decoders = decoders;
  return link;
}

async function inspect<T>(
  source: Source,
  role: FileRole,
  options: CheckOptions,
  look: (link: Link, path: string) => T,
): Promise<T> {
  const { assetFolder, decoders, ...others } = options;
  const link = await linkFor({ assetFolder, decoders, readFile: others.readFile });
  return withFiles(link, source, role, others, (path) => look(link, path));
}

/** Reads and validates an effect file, an effect in code or a three.quarks export. */
export async function checkEffect(source: Source, options: CheckOptions & EffectOptions = {}): Promise<EffectInfo> {
  const { assetFolder, decoders, ...others } = options;
  const link = await linkFor({ assetFolder, decoders, readFile: others.readFile });
  return withEffect(link, source, others, new ImageNotes(), (all) => link.call('check_effect_source', all, link.host));
}

/** Reads and validates a scene file or a glTF model. */
export function checkScene(source: Source, options: CheckOptions = {}): Promise<SceneInfo> {
  return inspect(source, 'scene', options, (link, path) => link.checkScene(path));
}

/** The text of an effect file that plays as a three.quarks export does. */
export function convertEffect(source: Source, options: CheckOptions = {}): Promise<string> {
  return inspect(source, 'effect', options, (link, path) => link.call('convert_effect', path, link.host));
}

/** What a file is, by its content. JSON that is no scene or model counts as an effect. */
export function kindOf(source: Source, options: CheckOptions = {}): Promise<InputKind> {
  return inspect(source, 'data', options, (link, path) => link.call('kind_of', path, link.host));
}

/** The effects that load without a file, sorted. */
export async function builtinEffects(): Promise<string[]> {
  return new Link(await loadEngine()).call('builtin_effects');
}

/** The scenes that load without a file, sorted. */
export async function builtinScenes(): Promise<string[]> {
  return new Link(await loadEngine()).call('builtin_scenes');
}

/**
 * The bytes of WebAssembly memory that the worlds of this import hold. "brazier", "brazier/cpu" and "brazier/both" each
 * count their own. `World.statistics` has the GPU's.
 */
export async function memoryInUse(): Promise<number> {
  return (await loadEngine()).exports.brazier_allocated();
}
