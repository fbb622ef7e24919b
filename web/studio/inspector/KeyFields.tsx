import { Minus, Plus } from 'lucide-react';
import type { ComponentType } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import type { Json } from '../document/json.ts';
import { type FieldProps, type Place, within, write } from './place.ts';
import { itemSchema, resolve, sampleOf } from './schema.ts';

/** A field may hold a list of keys, whose parts are fields again. So a field gives its own component to their editor. */
export interface ShowsFields {
  Field: ComponentType<FieldProps>;
}

interface Props extends ShowsFields {
  keys: Place<Json[][]>;
  selected: number;
  onAdd: () => void;
  onRemove: () => void;
}

/** The numbers of the selected key of a curve or a gradient. */
export function KeyFields({ keys, selected, onAdd, onRemove, Field }: Props) {
  const schema = resolve(keys.schema.items ?? {});
  const key = keys.value[selected] ?? [];
  const place = within(keys, selected, `key ${selected + 1}`, schema, key);
  // A part that may be left out is shown once all before it are there.
  const shown = Math.min(key.length + 1, schema.maxItems ?? 0);
  return (
    <>
      <div className="key-bar">
        <span>
          Key {selected + 1} of {keys.value.length}
        </span>
        <IconButton label={`Add a key to ${keys.name}`} icon={Plus} className="small" onPress={onAdd} />
        <IconButton
          label={`Remove ${place.name}`}
          icon={Minus}
          className="small"
          disabled={keys.value.length < 2}
          onPress={onRemove}
        />
      </div>
      {Array.from({ length: shown }, (_, part) => {
        const partSchema = itemSchema(schema, part);
        const label = resolve(partSchema).title ?? String(part + 1);
        return (
          <Field
            key={`${selected} ${part}`}
            label={label}
            place={within(place, part, label, partSchema, key[part] ?? sampleOf(partSchema))}
          />
        );
      })}
    </>
  );
}

export function removeKey(keys: Place<Json[][]>, place: number): void {
  if (keys.value.length > 1) write(keys, keys.value.toSpliced(place, 1));
}
