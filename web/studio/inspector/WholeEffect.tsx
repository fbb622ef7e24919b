// The size and the speed of the whole effect. They are always shown, and are in the file only while they are not 1.
import { NumberInput, SliderInput } from '../controls/inputs.tsx';
import { type JsonObject, tidy } from '../document/json.ts';
import { removeValue, setValue } from '../document/text_edits.ts';
import { editText } from '../document/work.ts';
import { holdText } from './place.ts';
import { rootSchema } from './schema.ts';

/** The label of each field. */
export const wholeEffectFields = { scale: 'Size', speed: 'Speed' };

/** The slider goes by ratios, from an eighth to eight times, with 1 in its middle. */
const doublings = 3;
const order = Object.keys(rootSchema.properties ?? {});

function Factor({ field, label, file }: { field: string; label: string; file: JsonObject }) {
  const { minimum, maximum, description } = rootSchema.properties?.[field] ?? {};
  const given = file[field];
  const value = typeof given === 'number' && given > 0 ? given : 1;
  const set = (factor: number) =>
    editText((text) => (factor === 1 ? removeValue(text, [field]) : setValue(text, [field], factor, order)), field);
  const name = `${label} of the whole effect`;
  return (
    <div className="row">
      <span className="label" title={description}>
        <span>{label}</span>
      </span>
      <div className="control">
        <SliderInput
          label={name}
          value={Math.log2(value)}
          minValue={-doublings}
          maxValue={doublings}
          step={0.1}
          onChange={(place) => set(tidy(2 ** place, 3))}
        />
        <NumberInput
          label={name}
          value={value}
          least={minimum}
          most={maximum}
          onChange={set}
          hold={() => holdText({ path: [field] })}
        />
      </div>
    </div>
  );
}

export function WholeEffect({ file }: { file: JsonObject }) {
  return Object.entries(wholeEffectFields).map(([field, label]) => <Factor key={field} {...{ field, label, file }} />);
}
