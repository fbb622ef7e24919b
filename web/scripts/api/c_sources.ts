// Writes the parts of src/c/ that follow from the headers. They are not yet formatted.
import type { CCall } from './c_calls.ts';
import { sameBits, withDefaults } from './c_choices.ts';
import { defaultsName, generatedFrom } from './c_headers.ts';
import { type CTypes, enumeratorName } from './c_types.ts';
import type { Declaration, Header } from './description.ts';

const top = (about: string): string => `// ${about}\n//\n// ${generatedFrom('the C++ headers')}\n`;

function twinOf(declaration: Declaration, types: CTypes): string[] {
  const cpp = declaration.name;
  const type = types.declared.get(cpp);
  if (!type || type.kind === 'class' || declaration.kind === 'call') return [];
  const twin = (base: string, body = '') => [`template <>\nstruct Twin<${type.spelling}> : ${base} {${body}};\n`];
  if (declaration.kind === 'enum') {
    const last = enumeratorName(cpp, declaration.members.at(-1)?.name ?? '');
    return twin(`EnumTwin<${cpp}, ${last}>`, `\nstatic constexpr std::string_view kName = "${type.spelling}";\n`);
  }
  const fields = types.fields.get(cpp) ?? [];
  if (
    sameBits.includes(cpp) ||
    fields.every((field) => field.type.kind === 'number' && field.type.spelling === 'float')
  )
    return twin(`SameBitsTwin<${cpp}>`);
  const copies = fields.map(({ name }) => `copy(from.${name}, to.${name});\n`).join('');
  return twin(`StructTwin<${cpp}>`, `\nstatic void each_field(auto& from, auto& to, auto copy) {\n${copies}}\n`);
}

export function twinsSource(headers: Header[], types: CTypes): string {
  const twins = headers.flatMap(({ declarations }) => declarations.flatMap((each) => twinOf(each, types)));
  return `${top('The C++ type that each C type stands for.')}#pragma once

#include "c/convert.h"

namespace brazier::c {

${twins.join('\n')}
}  // namespace brazier::c
`;
}

function source(about: string, functions: string[]): string {
  const opening = '#include "c/boundary.h"\n\nusing namespace brazier;\nusing namespace brazier::c;\n';
  return [top(about) + opening, ...functions].join('\n');
}

const definitionOf = ({ prototype, body }: CCall): string => `${prototype.replace('(void)', '()')} {\n${body}\n}\n`;

/** A build with no WebGPU has no stage. */
function definitionsOf(calls: CCall[]): string[] {
  const isStages = ({ cpp }: CCall) => cpp.name.startsWith('Stage::');
  const stages = calls.filter(isStages).map(definitionOf).join('\n');
  return [...calls.filter((call) => !isStages(call)).map(definitionOf), `#if BRAZIER_WEBGPU\n${stages}#endif\n`];
}

export function callsSource(calls: CCall[], types: CTypes): string {
  const defaults = withDefaults.map((cpp) => {
    const { spelling } = types.of(cpp, 'c_choices.ts');
    return `${spelling} ${defaultsName(cpp)}() { return defaults<${spelling}>(); }\n`;
  });
  const regular = calls.filter(({ choices }) => !choices.handWritten && !choices.waits);
  return source('The C calls that only pass on to C++.', [...defaults, ...definitionsOf(regular)]);
}

export function waitingCallsSource(calls: CCall[]): string {
  const waiting = calls.filter(({ choices }) => choices.waits);
  return source('The C calls that wait, which a browser cannot.', definitionsOf(waiting));
}
