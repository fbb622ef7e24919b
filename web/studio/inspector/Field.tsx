// One value of the file, shown as its schema says. A field that is added to the schema needs no code here.
import { ChevronRight, Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { type Choice, IconButton, MenuButton } from '../controls/buttons.tsx';
import { type Json, type JsonObject, isObject, objectOf } from '../document/json.ts';
import { useWork } from '../document/work.ts';
import { AddByName } from './AddByName.tsx';
import { Control, isShortRow, partLabel } from './Control.tsx';
import { CurveEditor } from './CurveEditor.tsx';
import { GradientEditor, type Stop } from './GradientEditor.tsx';
import { converted } from './conversions.ts';
import { type Key, curveKinds } from './curves.ts';
import { type FieldProps, type Place, erase, within, write } from './place.ts';
import { type Schema, formFor, formName, formsOf, itemSchema, labelOf, resolve, sampleOf } from './schema.ts';

/** A longer list, such as a mesh's corners, is left to the text panel. */
const mostItems = 24;
const deepest = 24;

function ListItems({ place, form }: { place: Place<Json[]>; form: Schema }) {
  const items = place.value;
  if (items.length > mostItems) return <p className="summary">{items.length} items. Edit them in the text.</p>;
  const append = () => write({ path: [...place.path, items.length] }, sampleOf(itemSchema(form, items.length)));
  return (
    <>
      {items.map((item, part) => (
        <Field
          key={part}
          label={partLabel(form, part)}
          place={within(place, part, partLabel(form, part), itemSchema(form, part), item)}
          removable={items.length > (form.minItems ?? 0)}
        />
      ))}
      {items.length < (form.maxItems ?? Infinity) && (
        <IconButton label={`Add item to ${place.name}`} text="Add item" icon={Plus} className="add" onPress={append} />
      )}
    </>
  );
}

/** The fields that it has, in the schema's order, and a menu of the others. `omit` are shown elsewhere. */
export function ObjectFields({ place, form, omit = [] }: { place: Place<JsonObject>; form: Schema; omit?: string[] }) {
  const { properties = {}, additionalProperties: other, required = [] } = form;
  const declared = Object.keys(properties).filter((key) => !omit.includes(key));
  const undeclared = Object.keys(place.value).filter((key) => !Object.hasOwn(properties, key));
  const additions: Choice[] = declared
    .filter((key) => !(key in place.value))
    .map((key) => ({
      name: labelOf(key),
      hint: resolve(properties[key] ?? {}).description,
      choose: () => write({ path: [...place.path, key] }, sampleOf(properties[key] ?? {})),
    }));
  return (
    <>
      {[...declared.filter((key) => key in place.value), ...undeclared].map((key) => {
        const isDeclared = declared.includes(key);
        const label = isDeclared ? labelOf(key) : key;
        const inner = within(place, key, label, (isDeclared ? properties[key] : other) || {}, place.value[key] ?? null);
        // A form such as {"curve": [...]} is named by its one list, so that needs no heading of its own.
        const list =
          required.length === 1 &&
          required[0] === key &&
          Array.isArray(inner.value) &&
          formFor(formsOf(inner.schema), inner.value);
        if (list && (list.maxItems ?? 0) > 8)
          return <Contents key={key} place={{ ...inner, name: place.name }} form={list} />;
        return <Field key={key} label={label} place={inner} removable={!required.includes(key)} />;
      })}
      {additions.length > 0 && (
        <MenuButton
          label={`Add field to ${place.name || 'this'}`}
          text="Add field"
          icon={Plus}
          className="add"
          choices={additions}
        />
      )}
      {other && <AddByName place={place} schema={other} />}
    </>
  );
}

/** The editor for a list of keys, if the list is one and is well formed. */
function keysEditor(place: Place): ReactNode {
  const { value, path } = place;
  const key = String(path.at(-1));
  if (!Array.isArray(value) || value.length === 0 || value.length > 4 * mostItems) return undefined;
  const beginsWithNumbers = (count: number) =>
    value.every(
      (item) =>
        Array.isArray(item) && item.length >= 2 && item.slice(0, count).every((part) => typeof part === 'number'),
    );
  const kind = Object.hasOwn(curveKinds, key) ? curveKinds[key] : undefined;
  if (kind && beginsWithNumbers(key === 'curve' ? 2 : 5))
    return <CurveEditor place={place as Place<Key[]>} kind={kind} Field={Field} />;
  return key === 'gradient' && beginsWithNumbers(1) ? (
    <GradientEditor place={place as Place<Stop[]>} Field={Field} />
  ) : undefined;
}

/** What a list or an object holds. */
function Contents({ place, form }: { place: Place; form: Schema }) {
  const { value } = place;
  if (place.path.length > deepest) return <p className="summary">Edit this in the text.</p>;
  if (isObject(value)) return <ObjectFields place={{ ...place, value }} form={form} />;
  return (
    keysEditor({ ...place, schema: form }) ??
    (Array.isArray(value) && <ListItems place={{ ...place, value }} form={form} />)
  );
}

function changesOf(place: Place, form: Schema | undefined, removable: boolean): Choice[] {
  const forms = formsOf(place.schema);
  const others = forms.length > 1 || !form ? forms : [];
  return [
    ...others.map((other) => ({
      name: formName(other),
      checked: formName(other) === (form && formName(form)),
      choose: () => {
        const parameters = objectOf(useWork.getState().file?.parameters);
        if (formName(other) !== (form && formName(form))) write(place, converted(place.value, other, parameters));
      },
    })),
    ...(removable
      ? [
          {
            name: 'Remove',
            choose: () => erase(place),
          },
        ]
      : []),
  ];
}

function Field({ label, place, removable = false }: FieldProps) {
  const { value } = place;
  const { description, definition } = resolve(place.schema);
  const form = formFor(formsOf(place.schema), value);
  const [open, setOpen] = useState(label !== 'Variables' && label !== 'Images');
  const [isSplit, setSplit] = useState(false);
  const isRow = form !== undefined && isShortRow(form, value);
  const holds = form !== undefined && typeof value === 'object' && (!isRow || isSplit);
  const choices = changesOf(place, form, removable);
  if (isRow && (form.title === 'Channels' || formsOf(itemSchema(form, 0)).length > 1)) {
    choices.unshift({
      name: isSplit ? 'Show on one line' : 'Show each part',
      choose: () => setSplit(!isSplit),
    });
  }
  return (
    <div className="field" data-holds={holds || undefined}>
      <div className="row">
        {holds ? (
          <Button className="label" aria-expanded={open} onPress={() => setOpen(!open)}>
            <ChevronRight aria-hidden />
            <span title={description}>{label}</span>
          </Button>
        ) : (
          <span className="label" title={description ?? label}>
            <span>{label}</span>
          </span>
        )}
        <div className="control">
          {!form && <span className="summary wrong">This cannot stand here</span>}
          {form && !holds && <Control place={place} form={form} />}
          {form && holds && (definition === 'value' || definition === 'color') && (
            <span className="summary">{formName(form)}</span>
          )}
        </div>
        {choices.length > 0 && (
          <MenuButton label={`Change ${place.name}`} icon={Ellipsis} className="small more" choices={choices} />
        )}
      </div>
      {form && holds && open && (
        <div className="contents">
          <Contents place={place} form={form} />
        </div>
      )}
    </div>
  );
}
