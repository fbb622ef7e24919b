// The C form of each C++ type.
import { callbacks, listNames, typeNames } from './c_choices.ts';
import type { Declaration, Header } from './description.ts';

interface Common {
  /** As C spells it. For an array, that of its items. */
  spelling: string;
  /** The files of brazier/c/ that must come before a use of it, without ".h". */
  parts: string[];
}

export type CType = Common &
  (
    | { kind: 'number' | 'foreign' | 'text' | 'value' | 'host' }
    | { kind: 'handle' | 'enum' | 'struct' | 'class'; cpp: string }
    | { kind: 'optional' | 'list'; item: CType }
    | { kind: 'array'; item: CType; count: number }
  );

export interface CField {
  name: string;
  type: CType;
  doc: string | undefined;
}

/** include/brazier/c/core.h is written by hand, and declares these. */
const inCore = ['World'];
const numbers = /^(?:std::)?(bool|float|double|u?int(?:8|32|64)_t|uintptr_t|size_t)$/;

/** "Rgba8UnormSrgb" as "rgba8unorm_srgb". WebGPU is one word. */
export const snakeCase = (name: string): string =>
  name
    .replace('WebGpu', 'Webgpu')
    .replace(/(?<=[a-z])[A-Z]/g, '_$&')
    .toLowerCase();
export const scopeOf = (name: string): string => name.replace(/(^|::)[^:]*$/, '');
export const bareName = (cpp: string): string => typeNames[cpp] ?? cpp.replaceAll('::', '');
export const partOf = ({ path }: Header): string => path.replace(/^brazier\/|\.hpp$/g, '');
export const constPointerTo = (spelling: string): string =>
  spelling.endsWith('*') ? `${spelling} const*` : `const ${spelling}*`;

/** Xlib has a macro `None`, so C++ says `NoDepth`. C's prefixed names need not. */
export function enumeratorName(type: string, member: string): string {
  return `brazier_${snakeCase(bareName(type))}_${/^No[A-Z]/.test(member) ? 'none' : snakeCase(member)}`.toUpperCase();
}

function listName({ spelling }: CType): string {
  const singular = spelling.startsWith('Brazier')
    ? spelling
    : `Brazier${spelling.replace(/_t$/, '').replace(/^./, (letter) => letter.toUpperCase())}`;
  return listNames[spelling] ?? `${singular.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

/** "const std::array<Wave, 2> &" has the name "std::array" and two arguments. */
function parse(spelling: string): { name: string; args: string[]; isPointer: boolean } {
  const [, name = spelling, list = '', pointer] = /^(?:const )?([\w:]+)(?:<(.*)>)? ?(?:&|(\*))?$/.exec(spelling) ?? [];
  // A comma that is followed by ">" before any "<" lies inside a nested list.
  return { name: name.replace(/^brazier::/, ''), args: list.split(/, (?![^<]*>)/), isPointer: pointer !== undefined };
}

/** Gives C++ types their C forms, and remembers which of them C must declare. */
export class CTypes {
  /** By their C++ names. */
  readonly declared = new Map<string, CType>();
  /** Those of each struct in `declared`. */
  readonly fields = new Map<string, CField[]>();
  /** By the C spelling of their items. */
  readonly lists = new Map<string, CType>();
  readonly #known = new Map<string, { declaration: Declaration; part: string }>();

  constructor(headers: Header[]) {
    for (const header of headers) {
      for (const declaration of header.declarations.filter(({ kind }) => kind !== 'call'))
        this.#known.set(declaration.name, { declaration, part: partOf(header) });
    }
  }

  /** `user` is the field or call that has this type. Names are looked for in its class first. */
  of(spelling: string, user: string): CType {
    const { name, args, isPointer } = parse(spelling);
    const [first = '', second = ''] = args;
    const number = name === 'int' ? 'int32_t' : numbers.exec(name)?.[1];
    if (number !== undefined && !isPointer) return { kind: 'number', spelling: number, parts: [] };
    if (spelling === 'void *') return { kind: 'foreign', spelling: 'void*', parts: [] };
    if (name === 'GlLoader') return { kind: 'foreign', spelling: 'BrazierGlLoader', parts: [] };
    if (name.startsWith('WGPU')) return { kind: 'foreign', spelling: name, parts: [] };
    if (callbacks[name]) return { kind: 'host', ...callbacks[name] };
    if (name === 'std::string' || name === 'std::string_view')
      return { kind: 'text', spelling: 'const char*', parts: [] };
    if (name === 'std::variant' && args.join() === 'float,Color,Vec3')
      return { kind: 'value', spelling: 'BrazierValue', parts: [] };
    if (name === 'std::span' || name === 'std::vector') return this.#listOf(this.of(first, user));
    if (name === 'std::optional' || name === 'std::shared_ptr') {
      const item = this.of(first, user);
      return { kind: 'optional', item, spelling: constPointerTo(item.spelling), parts: item.parts };
    }
    if (name === 'std::array') {
      const item = this.of(first, user);
      return { kind: 'array', item, count: parseInt(second), spelling: item.spelling, parts: item.parts };
    }
    const type = this.#named(`${scopeOf(user)}::${name}`) ?? this.#named(name);
    if (!type || (isPointer && type.kind !== 'class'))
      throw new Error(`${user} has the type "${spelling}", which has no form in C`);
    return type.kind === 'class' && spelling.startsWith('const ')
      ? { ...type, spelling: `const ${type.spelling}` }
      : type;
  }

  /** Those of a call are a pointer and a count, so they need no struct. */
  itemOfSpan(spelling: string, user: string): CType | undefined {
    const { name, args } = parse(spelling);
    return name === 'std::span' || name === 'std::array' ? this.of(args[0] ?? '', user) : undefined;
  }

  #listOf(item: CType): CType {
    const list: CType = { kind: 'list', item, spelling: listName(item), parts: [item.parts[0] ?? 'lists'] };
    this.lists.set(item.spelling, list);
    return list;
  }

  #named(cpp: string): CType | undefined {
    const found = this.#known.get(cpp);
    if (!found || this.declared.has(cpp)) return this.declared.get(cpp);
    const { declaration, part } = found;
    if (declaration.kind === 'alias' && !declaration.type.startsWith('Handle<')) return this.of(declaration.type, cpp);
    if (declaration.kind === 'enum' && declaration.members.some(({ value }) => value !== undefined))
      throw new Error(`${cpp} gives values to its members, and an enum in C must count from zero`);

    const kind = declaration.kind === 'alias' ? 'handle' : (declaration.kind as 'enum' | 'struct' | 'class');
    const spelling = `Brazier${bareName(cpp)}${kind === 'class' ? '*' : ''}`;
    const type: CType = { kind, cpp, spelling, parts: [inCore.includes(cpp) ? 'core' : part] };
    this.declared.set(cpp, type);
    if (declaration.kind === 'struct') {
      const fields = declaration.fields.map(({ name, type, doc }) => ({
        name,
        type: this.of(type, `${cpp}::${name}`),
        doc,
      }));
      this.fields.set(cpp, fields);
    }
    return type;
  }
}
