// An effect file or a three.quarks export on the disk, and the images that it names.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

export interface Folders {
  root: string;
  publicDir: string;
}

/** A place in a file's JSON that names an image. */
export interface ImageUse {
  /** As the engine asks for it. */
  name: string;
  file: string;
  rename(name: string): void;
}

type Holder = Partial<Record<string, unknown>>;

const objectOf = (value: unknown): Holder => (typeof value === 'object' && value !== null ? value : {});
const listOf = (value: unknown): Holder[] => (Array.isArray(value) ? value.map(objectOf) : []);

/** The fields of a sprite that may name an image, each as an object and a key. */
function imageFieldsOf(sprite: Holder): [Holder, string][] {
  const { warp, flow, erosion, flipbook, layers, sixWay } = sprite;
  const textured = [sprite, warp, flow, erosion, objectOf(flipbook).motion, ...listOf(layers)];
  return [
    ...textured.map((holder): [Holder, string] => [objectOf(holder), 'texture']),
    [sprite, 'normalMap'],
    [objectOf(sixWay), 'positive'],
    [objectOf(sixWay), 'negative'],
  ];
}

/** As the engine has it. */
const deepestInclude = 4;

/** Its own, and those of the effects that are written inside it. */
const inclusionsIn = (effect: Holder): Holder[] =>
  listOf(effect.include).flatMap((inclusion) => [inclusion, ...inclusionsIn(objectOf(inclusion.effect))]);

function imageFieldsIn(effect: Holder): [Holder, string][] {
  const named = objectOf(effect.images);
  const sprites = listOf(effect.emitters).flatMap(({ sprite, trail }) =>
    [sprite, objectOf(trail).sprite].map(objectOf),
  );
  const own = sprites
    .flatMap(imageFieldsOf)
    .map(([holder, key]): [Holder, string] =>
      Object.hasOwn(named, holder[key] as string) ? [named, holder[key] as string] : [holder, key],
    );
  return [...own, ...listOf(effect.include).flatMap((inclusion) => imageFieldsIn(objectOf(inclusion.effect)))];
}

function liesWithin(folder: string, file: string): boolean {
  const way = relative(realpathSync(folder), realpathSync(file));
  return !way.startsWith('..') && !isAbsolute(way);
}

export class EffectFile {
  readonly path: string;
  readonly json: Holder;
  /** The paths of the files that have been put into it. */
  readonly included: string[] = [];

  private constructor(path: string, json: Holder) {
    this.path = path;
    this.json = json;
  }

  /** Whether a file is one, without parsing it. */
  static isAt(path: string): boolean {
    return (
      existsSync(path) &&
      /"format"\s*:\s*"brazier-effect"|"type"\s*:\s*"ParticleEmitter"/.test(readFileSync(path, 'utf8'))
    );
  }

  /** With the files that it includes inside it. It throws for a syntax error. */
  static read(path: string, depth = 0): EffectFile {
    const text = new TextDecoder().decode(readFileSync(path));
    const errors: ParseError[] = [];
    const json: unknown = parse(text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (!first) return new EffectFile(path, objectOf(json)).#withIncludes(depth);
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`${path}:${line}: this is not valid JSON: ${printParseErrorCode(first.error)}`);
  }

  /**
   * Those that are in the project, or beside the file. A name that begins with "/" is in the public folder or the root.
   * The others are left for the game to give.
   */
  images({ root, publicDir }: Folders): ImageUse[] {
    const folder = dirname(this.path);
    return this.#places().flatMap(([holder, key]) => {
      const given = holder[key];
      if (typeof given !== 'string' || !/\.(png|jpe?g|webp)$/i.test(given)) return [];
      const name = this.json.emitters ? given : unescape(given);
      const path = name.replaceAll('\\', '/');
      const file = (
        path.startsWith('/') ? [join(publicDir || root, path), join(root, path)] : [resolve(folder, path)]
      ).find(existsSync);
      if (file === undefined || ![root, folder, publicDir].some((each) => existsSync(each) && liesWithin(each, file)))
        return [];
      return { name, file, rename: (other: string) => void (holder[key] = other) };
    });
  }

  /** A file that is missing or too deep is left for the engine to refuse. */
  #withIncludes(depth: number): this {
    const folder = dirname(this.path);
    for (const inclusion of depth < deepestInclude ? inclusionsIn(this.json) : []) {
      const path = typeof inclusion.effect === 'string' && resolve(folder, inclusion.effect);
      if (!path || !/[./]/.test(inclusion.effect as string) || !EffectFile.isAt(path)) continue;
      const inner = EffectFile.read(path, depth + 1);
      const fields = new Map(inner.#places().map(([holder]) => [holder, new Set<string>()]));
      for (const [holder, key] of inner.#places()) {
        const name = holder[key];
        if (typeof name !== 'string' || /^(\/|data:)/.test(name) || fields.get(holder)?.has(key)) continue;
        fields.get(holder)?.add(key); // Several sprites may share one entry of its images.
        holder[key] = relative(folder, resolve(dirname(path), name)).replaceAll(sep, '/');
      }
      inclusion.effect = inner.json;
      this.included.push(path, ...inner.included);
    }
    return this;
  }

  #places(): [Holder, string][] {
    return this.json.emitters ? imageFieldsIn(this.json) : listOf(this.json.images).map((image) => [image, 'url']);
  }
}
