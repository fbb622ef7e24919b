// What fits on one line beside a label.
import { useState } from 'react';
import { ColorInput } from '../controls/ColorInput.tsx';
import { ChoiceInput, NumberInput, SwitchInput, TextInput } from '../controls/inputs.tsx';
import { hexOf, previewOf } from '../document/colors.ts';
import { type Json, objectOf, tidy } from '../document/json.ts';
import { useWork } from '../document/work.ts';
import { type Place, within, write } from './place.ts';
import { type Schema, formFor, formsOf, itemSchema } from './schema.ts';

/** Longer text, such as an image's data, is left to the text panel. */
const longestText = 2000;

export function partLabel(form: Schema, part: number): string {
  const { minItems = 0, maxItems = Infinity } = form;
  const isVector = maxItems <= 4 && (minItems === maxItems || minItems === 3);
  return itemSchema(form, part).title ?? (isVector ? 'XYZW'[part] : undefined) ?? String(part + 1);
}

/** A few plain numbers, as in a range or a vector. */
export function isShortRow(form: Schema, value: Json): value is number[] {
  return (
    Array.isArray(value) &&
    (form.maxItems ?? Infinity) <= 4 &&
    (form.minItems ?? 0) > 0 &&
    value.every((item) => typeof item === 'number')
  );
}

function kindOf(parameter: Json | undefined): 'number' | 'vector' | 'color' {
  if ('vector' in objectOf(parameter)) return 'vector';
  return [parameter, objectOf(parameter).default].some((value) => typeof value === 'number') ? 'number' : 'color';
}

function NameInput({ place, kind }: { place: Place<string>; kind: 'vector' | 'color' }) {
  const parameters = objectOf(useWork(({ file }) => file?.parameters));
  return (
    <div className="color">
      {kind === 'color' && <span className="swatch" style={{ color: hexOf(previewOf(place.value, parameters)) }} />}
      <ChoiceInput
        label={place.name}
        value={place.value}
        choices={Object.keys(parameters).filter((name) => kindOf(parameters[name]) === kind)}
        onChange={(name) => write(place, name)}
      />
    </div>
  );
}

export function Control({ place, form }: { place: Place; form: Schema }) {
  const { value, name: label } = place;
  const onChange = (changed: Json) => write(place, changed);
  // Once the numbers of a colour show, they stay, or they would vanish from under a user who is typing one.
  const [wasBright, setBright] = useState(false);
  const isBright =
    form.title === 'Channels' && isShortRow(form, value) && value.some((level) => level < 0 || level > 1);
  if (isBright && !wasBright) setBright(true);
  const showsPicker = form.title === 'Channels' && !isBright && !wasBright;
  if (form.const !== undefined) return <span className="summary">None</span>;
  if (typeof value === 'boolean') return <SwitchInput {...{ label, value, onChange }} />;
  if (typeof value === 'number') {
    return (
      <NumberInput
        {...{ label, value, onChange }}
        whole={form.type === 'integer'}
        least={form.minimum}
        most={form.maximum}
      />
    );
  }
  if (showsPicker && isShortRow(form, value)) {
    const pick = (hex: string) =>
      onChange(
        previewOf(hex, {})
          .slice(0, Math.max(value.length, hex.length > 7 ? 4 : 3))
          .map((level) => tidy(level, 3)),
      );
    return <ColorInput label={label} value={hexOf(previewOf(value, {}))} onChange={pick} />;
  }
  if (isShortRow(form, value)) {
    return value.map((item, part) => {
      const inner = within(place, part, partLabel(form, part), itemSchema(form, part), item);
      return <Control key={part} place={inner} form={formFor(formsOf(inner.schema), item) ?? {}} />;
    });
  }
  if (typeof value !== 'string') return null;
  if (form.enum) return <ChoiceInput {...{ label, value, onChange }} choices={form.enum} />;
  if (form.definition === 'hex') return <ColorInput {...{ label, value, onChange }} />;
  if (form.definition === 'name')
    return <NameInput place={{ ...place, value }} kind={form.title === 'Vector parameter' ? 'vector' : 'color'} />;
  if (/^data:[^,]*;base64,/.test(value)) {
    return (
      <span className="summary">
        <img src={value} alt="" /> {Math.ceil((0.75 * value.length) / 1024)} KB
      </span>
    );
  }
  if (value.length > longestText) return <span className="summary">Too long to edit here</span>;
  return <TextInput {...{ label, value, onChange }} className={form.title === 'Formula' ? 'code formula' : ''} />;
}
