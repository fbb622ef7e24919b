// What fits on one line beside a label.
import { useState } from 'react';
import { ColorInput } from '../controls/ColorInput.tsx';
import { ListInput, NumberInput, SwitchInput, TextInput } from '../controls/inputs.tsx';
import { hexOf, previewOf } from '../document/colors.ts';
import { type Json, objectOf, tidy } from '../document/json.ts';
import { report } from '../document/settings.ts';
import { useWork } from '../document/work.ts';
import { attempt, choicesFrom } from './offering.ts';
import { choiceName, choicesOf } from './offers.ts';
import { type Place, holdText, within, write } from './place.ts';
import { type Schema, formFor, formsOf, itemSchema, resolve } from './schema.ts';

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

/** One of an enum's words, an image, a parameter or an emitter. */
function NameInput({ place, form }: { place: Place; form: Schema }) {
  const file = useWork((work) => work.file);
  const image = resolve(place.schema).definition === 'image' && objectOf(file?.images)[choiceName(place.value)];
  return (
    <div className="color">
      {form.definition === 'name' && form.title !== 'Vector parameter' && (
        <span className="swatch" style={{ color: hexOf(previewOf(place.value, objectOf(file?.parameters))) }} />
      )}
      {isImageData(image) && <img className="thumbnail" src={image} alt="" />}
      <ListInput
        label={place.name}
        value={choiceName(place.value)}
        choices={choicesFrom((offers) => offers.choices(place, form))}
      />
    </div>
  );
}

/** The page fetches nothing that a file names. */
const isImageData = (value: unknown): value is `data:${string}` =>
  typeof value === 'string' && /^data:[^,]*;base64,/.test(value);

function NumberControl({ place, form }: { place: Place<number>; form: Schema }) {
  const { value, name: label } = place;
  const takesFormula = formsOf(place.schema).some(({ title }) => title === 'Formula');
  const onRefused = (text: string, why: string) => {
    const refusal = `${label} cannot be “${text}”`;
    if (takesFormula && /[a-z]/i.test(text)) attempt(refusal, (offers) => offers.put(place, text));
    else report(`${refusal}: ${why}`);
  };
  return (
    <NumberInput
      {...{ label, value, onRefused }}
      onChange={(changed) => write(place, changed)}
      hold={() => holdText(place)}
      whole={form.type === 'integer'}
      least={form.minimum}
      most={form.maximum}
    />
  );
}

export function Control({ place, form }: { place: Place; form: Schema }) {
  const { value, name: label } = place;
  const onChange = (changed: Json) => write(place, changed);
  const hold = () => holdText(place);
  // Once the numbers of a colour show, they stay, or they would vanish from under a user who is typing one.
  const [wasBright, setBright] = useState(false);
  const isBright =
    form.title === 'Channels' && isShortRow(form, value) && value.some((level) => level < 0 || level > 1);
  if (isBright && !wasBright) setBright(true);
  const showsPicker = form.title === 'Channels' && !isBright && !wasBright;
  if (form.const !== undefined) return <span className="summary">None</span>;
  if (typeof value === 'boolean') {
    const flip = () => attempt(label, (offers) => offers.put(place, !value));
    return <SwitchInput {...{ label, value }} onChange={flip} />;
  }
  if (!isImageData(value) && choicesOf(place, form, {})) return <NameInput {...{ place, form }} />;
  if (typeof value === 'number') return <NumberControl place={{ ...place, value }} form={form} />;
  if (showsPicker && isShortRow(form, value)) {
    const pick = (hex: string) =>
      onChange(
        previewOf(hex, {})
          .slice(0, Math.max(value.length, hex.length > 7 ? 4 : 3))
          .map((level) => tidy(level, 3)),
      );
    return <ColorInput label={label} value={hexOf(previewOf(value, {}))} onChange={pick} hold={hold} />;
  }
  if (isShortRow(form, value)) {
    return value.map((item, part) => {
      const inner = within(place, part, partLabel(form, part), itemSchema(form, part), item);
      return <Control key={part} place={inner} form={formFor(formsOf(inner.schema), item) ?? {}} />;
    });
  }
  if (typeof value !== 'string') return null;
  if (form.definition === 'hex') return <ColorInput {...{ label, value, onChange, hold }} />;
  if (isImageData(value)) {
    return (
      <span className="summary">
        <img className="thumbnail" src={value} alt="" /> {Math.ceil((0.75 * value.length) / 1024)} KB
      </span>
    );
  }
  if (value.length > longestText) return <span className="summary">Too long to edit here</span>;
  return <TextInput {...{ label, value, onChange, hold }} className={form.title === 'Formula' ? 'code formula' : ''} />;
}
