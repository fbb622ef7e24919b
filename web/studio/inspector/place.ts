// Where in the file a control is.
import { setField } from '../document/effect_edits.ts';
import type { Json, Path } from '../document/json.ts';
import { removeValue } from '../document/text_edits.ts';
import { editText } from '../document/work.ts';
import type { Schema } from './schema.ts';

export interface Place<Value = Json> {
  path: Path;
  schema: Schema;
  value: Value;
  /** For a screen reader: the labels of all the fields on the way to it. */
  name: string;
}

export interface FieldProps {
  label: string;
  place: Place;
  removable?: boolean;
}

export function write({ path }: Pick<Place, 'path'>, value: Json): void {
  editText((text) => setField(text, path, value), path.join('/'));
}

export function erase({ path }: Pick<Place, 'path'>): void {
  editText((text) => removeValue(text, path));
}

export function within(place: Place<unknown>, key: string | number, label: string, schema: Schema, value: Json): Place {
  return { path: [...place.path, key], schema, value, name: `${place.name} ${label}`.trim() };
}
