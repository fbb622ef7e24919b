// The C API as the WebAssembly module has it, from the C half of schema/api.json.
import { isNativeOnly } from './api/c_choices.ts';
import type { Call, Declaration, Description, Enum, Struct, Variable } from './api/description.ts';

/** A type is a name, perhaps followed by `?` (a pointer that may be null), `[]` (a pointer and a count) or `[16]`. */
export interface Member {
  name: string;
  type: string;
  doc: string;
}

export type Shape =
  | { kind: 'struct'; doc: string; fields: Member[] }
  | { kind: 'enum'; doc: string; members: Member[] }
  | { kind: 'list'; item: string }
  | { kind: 'handle' };

export interface CFunction {
  name: string;
  parameters: Member[];
  /** The type of what it writes through its last parameter. */
  result: string | undefined;
  mayFindNothing: boolean;
}

export interface CApi {
  shapes: Map<string, Shape>;
  functions: CFunction[];
}

const scalars: Record<string, string> = {
  bool: 'bool',
  double: 'f64',
  float: 'f32',
  int32_t: 'i32',
  size_t: 'u32',
  uint8_t: 'u8',
  uint32_t: 'u32',
  uint64_t: 'u64',
  uintptr_t: 'u32',
  'char*': 'text',
  WGPUDevice: 'pointer',
  WGPUCommandEncoder: 'GPUCommandEncoder',
  WGPUTextureView: 'GPUTextureView',
};
/** The page makes no value of these: results become errors, web/wasm/host.cpp fills in the host, and it has no callbacks. */
const unmarshalled = [
  'BrazierResult',
  'BrazierHost',
  'BrazierCpuOptions',
  'BrazierMotionFunction',
  'BrazierMotionFunctions',
];

export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const unprefixed = (name: string): string => name.replace(/^brazier_?/i, '');
const pointee = (type: string): string => type.replace(/\*$/, '');

/** `shapes` has the names of all the structs and enums. */
function typeOf(spelling: string, shapes: Set<string>): string {
  const [, bare = '', count = ''] = /^(.*?)(\[\d+\])?$/.exec(spelling.replace(/\b(const|struct)\b| /g, '')) ?? [];
  const known = (name: string) => scalars[name] ?? (shapes.has(name) ? unprefixed(name) : undefined);
  const [whole, target] = [known(bare), known(pointee(bare))];
  if (whole !== undefined) return whole + count;
  if (!bare.endsWith('*')) throw new Error(`the npm package has no form for the C type "${spelling}"`);
  return target === undefined ? 'pointer' : `${target}?`;
}

function memberOf({ name, type, doc = '' }: Variable, shapes: Set<string>): Member {
  return { name: camelCase(name), type: typeOf(type, shapes), doc };
}

/** Formats are spelt as WebGPU spells them, and all else in camel case. */
function enumeratorOf(type: string, name: string): string {
  const words = name.slice(type.replace(/[A-Z]/g, '_$&').length).toLowerCase();
  return type.endsWith('Format') ? words.replaceAll('_', '-') : camelCase(words);
}

function enumOf({ name: type, doc = '', members }: Enum): Shape {
  return {
    kind: 'enum',
    doc,
    members: members.map(({ name, doc = '' }) => ({ name: enumeratorOf(type, name), type, doc })),
  };
}

function structOf({ doc = '', fields }: Struct, shapes: Set<string>): Shape {
  const names = fields.map(({ name }) => name).join();
  if (names === 'id') return { kind: 'handle' };
  if (names === 'items,count') return { kind: 'list', item: typeOf(pointee(fields[0]?.type ?? ''), shapes) };
  return { kind: 'struct', doc, fields: fields.map((field) => memberOf(field, shapes)) };
}

function functionOf({ name, doc = '', parameters: given }: Call, shapes: Set<string>): CFunction {
  const parameters: Member[] = [];
  let result: string | undefined;
  for (const parameter of given) {
    const { type } = parameter;
    const member = memberOf(parameter, shapes);
    const previous = parameters.at(-1);
    if (member.name === 'count' && previous) previous.type = previous.type.replace('?', '[]');
    else if (type.endsWith('**') || (!type.startsWith('const ') && member.type.endsWith('?')))
      result = typeOf(pointee(type), shapes);
    else parameters.push(member);
  }
  return { name: unprefixed(name), parameters, result, mayFindNothing: doc.includes('BRAZIER_NOTHING') };
}

/** What JavaScript calls each of C's types, enumerators and methods. A call on a play is a method of the play. */
function namesInJavaScript(declarations: Declaration[]): Map<string, string> {
  const pairs = declarations.flatMap((each): [string, string][] => {
    if (each.kind === 'call') {
      const isOnPlay = each.parameters[1]?.type === 'BrazierPlay';
      const method = isOnPlay ? each.cpp?.replace('World::', 'Play::') : each.cpp;
      return method === undefined ? [] : [[each.name, camelCase(method).replace('::', '.')]];
    }
    const members = each.kind === 'enum' ? each.members : [];
    return [
      [each.name, unprefixed(each.name)],
      ...members.map(({ name }): [string, string] => [name, `"${enumeratorOf(each.name, name)}"`]),
    ];
  });
  return new Map(pairs);
}

/** With JavaScript's names in its comments, where they have C's in backticks. */
function reworded(shape: Shape, names: Map<string, string>): Shape {
  const reword = <T extends { doc: string }>(each: T): T => ({
    ...each,
    doc: each.doc.replace(/`(\w+)`/g, (_, word: string) => {
      const name = names.get(word);
      if (name === undefined && /^brazier/i.test(word))
        throw new Error(`a comment names ${word}, which the npm package lacks`);
      return `\`${name ?? camelCase(word)}\``;
    }),
  });
  if (shape.kind === 'struct') return { ...reword(shape), fields: shape.fields.map(reword) };
  return shape.kind === 'enum' ? { ...reword(shape), members: shape.members.map(reword) } : shape;
}

const isShape = (each: Declaration): each is Struct | Enum =>
  (each.kind === 'struct' || each.kind === 'enum') && !unmarshalled.includes(each.name);

/** Leaves out the calls that wait, OpenGL's, and those that return a value of their own. */
export function wasmApiOf({ c }: Description): CApi {
  const declarations = c.flatMap((header) => (isNativeOnly(header.path) ? [] : header.declarations));
  const shapes = declarations.filter(isShape);
  const names = new Set(shapes.map(({ name }) => name));
  const calls = declarations.filter((each) => each.kind === 'call');
  const inJavaScript = namesInJavaScript(declarations);
  const shapeOf = (each: Struct | Enum) => (each.kind === 'enum' ? enumOf(each) : structOf(each, names));
  return {
    shapes: new Map(shapes.map((each) => [unprefixed(each.name), reworded(shapeOf(each), inJavaScript)])),
    functions: calls
      .filter(({ result }) => result === 'BrazierResult' || result === 'void')
      .map((call) => functionOf(call, names)),
  };
}
