// The C form of each C++ call: its prototype, what a C reader must be told about it, and its body.
import { type CallChoices, calls, neverNull, ownedResults, owners } from './c_choices.ts';
import { type CType, type CTypes, bareName, constPointerTo, scopeOf, snakeCase } from './c_types.ts';
import type { Call, Header, Variable } from './description.ts';

export interface CCall {
  cpp: Call;
  choices: CallChoices;
  name: string;
  prototype: string;
  /** Statements that carry it out, with the helpers of src/c/boundary.h. */
  body: string;
  /** Sentences to follow the C++ comment. */
  notes: string[];
  /** Its C++ result is optional. */
  mayBeAbsent: boolean;
  parts: string[];
}

/** One C++ argument, as C declares it and as the body passes it on. */
interface Argument {
  declared: string;
  passed: string;
  parts: string[];
}

const lastWord = (type: string): string => /[a-z\d]+(?=\W*$)/.exec(snakeCase(type))?.[0] ?? 'result';

function argumentOf(types: CTypes, { name, type: spelling, default: fallback }: Variable, user: string): Argument {
  const item = types.itemOfSpan(spelling, user);
  if (item) {
    const declared = `${constPointerTo(item.spelling)} ${name}, size_t count`;
    return { declared, passed: `span_of(${name}, count)`, parts: item.parts };
  }
  const type = types.of(spelling, user);
  const passing = (passed: string, as = type.spelling) => ({ declared: `${as} ${name}`, passed, parts: type.parts });
  if (type.kind === 'number' || type.kind === 'foreign') return passing(name);
  if (type.kind === 'host') return passing(`host_of(${name})`);
  if (type.kind === 'optional') return passing(`if_given(${name})`);
  if (type.kind === 'class') return passing(`${snakeCase(type.cpp)}_of(${name})`);
  if (type.kind === 'text')
    return passing(fallback?.startsWith('"') ? `${name} != nullptr ? ${name} : ${fallback}` : `text_of(${name})`);
  if (type.kind !== 'struct' || !spelling.endsWith('&')) return passing(`from_c(${name})`);
  const pointer = neverNull.includes(type.cpp) ? `required(${name}, "the ${name}")` : name;
  return passing(`from_c(${pointer})`, constPointerTo(type.spelling));
}

/** The object whose method is called. */
function selfOf(types: CTypes, scope: string, user: string): Argument {
  const owner = owners[scope] ?? scope;
  const name = lastWord(owner);
  if (types.of(owner, user).kind === 'struct') return argumentOf(types, { name, type: `const ${owner} &` }, user);
  return { ...argumentOf(types, { name, type: owner }, user), passed: `${snakeCase(scope)}_of(${name})` };
}

/** How a result crosses: which helper of src/c/boundary.h takes it, and the type that it is written as. */
function resultOf(types: CTypes, { name, result, nodiscard }: Call): { helper: string; type?: CType } {
  // A bool that may be ignored says whether there was anything to act on.
  if (result === 'void' || (result === 'bool' && !nodiscard)) return { helper: 'guard' };
  const owned = ownedResults[result];
  if (owned !== undefined) return { helper: 'give', type: types.of(owned, name) };
  const type = types.of(result, name);
  return { helper: nodiscard ? 'answer' : 'offer', type: type.kind === 'optional' ? type.item : type };
}

function callOf(types: CTypes, cpp: Call, choices: CallChoices): CCall {
  const scope = scopeOf(cpp.name);
  const method = cpp.name.replace(/.*::/, '');
  const verb = { [scope]: 'create', [`~${scope}`]: 'destroy' }[method] ?? method;
  const name = `brazier_${choices.name ?? (scope ? `${snakeCase(bareName(scope))}_${verb}` : verb)}`;
  const self = scope && verb !== 'create' ? [selfOf(types, scope, cpp.name)] : [];
  const others = cpp.parameters.map((parameter) => argumentOf(types, parameter, cpp.name));
  const passed = others.map((each) => each.passed).join(', ');

  const { helper, type } =
    verb === 'create' ? { helper: 'create', type: types.of(scope, cpp.name) } : resultOf(types, cpp);
  const out = choices.result ?? (type?.kind === 'text' ? 'text' : lastWord(type?.spelling ?? ''));
  const declared = [...self, ...others].map((each) => each.declared).concat(type ? `${type.spelling}* ${out}` : []);
  const callee = verb === 'create' ? `std::make_unique<${scope}>` : self[0] ? `${self[0].passed}.${method}` : method;
  const action = `[&] { ${type || cpp.result !== 'void' ? 'return ' : ''}${callee}(${passed}); }`;

  const notes = [];
  if (helper === 'offer') notes.push(`\`${out}\` may be NULL.`);
  if (helper === 'give') notes.push(`The ${out} is yours to free.`);
  if (helper === 'guard' && cpp.result === 'bool') notes.push('BRAZIER_NOTHING for a stale handle.');
  return {
    cpp,
    choices,
    name,
    prototype: `${verb === 'destroy' ? 'void' : 'BrazierResult'} ${name}(${declared.join(', ') || 'void'})`,
    body:
      verb === 'destroy'
        ? `delete reinterpret_cast<${scope}*>(${lastWord(scope)});`
        : `return ${helper}(${type ? `${out}, ` : ''}${action});`,
    notes,
    mayBeAbsent: cpp.result.startsWith('std::optional<'),
    parts: [...self, ...others, type].flatMap((each) => each?.parts ?? []),
  };
}

/** Those that c_choices.ts lists, in the headers' order. */
export function cCallsOf(headers: Header[], types: CTypes): CCall[] {
  const all = headers.flatMap(({ declarations }) => declarations.filter((each) => each.kind === 'call'));
  const chosen = Object.entries(calls).map(([key, choices]) => {
    const [name, parameter] = key.split(/\(-?|\)/);
    const isWanted = (call: Call) =>
      call.name === name &&
      (parameter
        ? call.parameters.some((each) => each.name === parameter) !== key.includes('(-')
        : parameter === undefined || call.parameters.length === 0);
    const cpp = all.find(isWanted);
    if (!cpp) throw new Error(`c_choices.ts lists ${key}, which no C++ header declares`);
    return callOf(types, cpp, choices);
  });
  return chosen.sort((a, b) => all.indexOf(a.cpp) - all.indexOf(b.cpp));
}
