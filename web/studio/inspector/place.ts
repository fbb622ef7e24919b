// Where in the file a control is.
import { setField } from '../document/effect_edits.ts';
import type { Json, Path } from '../document/json.ts';
import { editText, useWork } from '../document/work.ts';
import type { Schema } from './schema.ts';

export interface Place<Value = Json> {
  path: Path;
  schema: Schema;
  value: Value;
  /** The form of the object that it is a field of. */
  owner?: Schema;
  /** For a screen reader: the labels of all the fields on the way to it. */
  name: string;
}

export interface FieldProps {
  label: string;
  place: Place;
  removable?: boolean;
  /** It has just been added, and so takes the focus. */
  isNew?: boolean;
}

export function write({ path }: Pick<Place, 'path'>, value: Json): void {
  editText((text) => setField(text, path, value), path.join('/'));
}

/** Returns what puts the file back as it is now. It is one step of undo with the changes to this place. */
export function holdText({ path }: Pick<Place, 'path'>): () => void {
  const { text } = useWork.getState().now;
  return () => editText(() => text, path.join('/'));
}

export function within(place: Place<unknown>, key: string | number, label: string, schema: Schema, value: Json): Place {
  return { path: [...place.path, key], schema, value, name: `${place.name} ${label}`.trim() };
}
