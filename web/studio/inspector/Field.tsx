// One value of the file, shown as its schema says. A field that is added to the schema needs no code here.
import { ChevronRight, Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { IconButton, MenuButton } from '../controls/buttons.tsx';
import { type Fault, startsWith } from '../document/faults.ts';
import { type Json, type JsonObject, isObject } from '../document/json.ts';
import { AddByName } from './AddByName.tsx';
import { Control, isShortRow, partLabel } from './Control.tsx';
import { CurveEditor } from './CurveEditor.tsx';
import { GradientEditor } from './GradientEditor.tsx';
import { ParameterSlider } from './ParameterSlider.tsx';
import { type Key, curveKinds } from './curves.ts';
import { attempt, choicesFrom, useFaults } from './offering.ts';
import { otherFormsOf } from './offers.ts';
import { type FieldProps, type Place, within } from './place.ts';
import { type Schema, formFor, formName, formsOf, itemSchema, labelOf, resolve } from './schema.ts';
import type { Stop } from './stops.ts';

/** A longer list, such as a mesh's corners, is left to the text panel. */
const mostItems = 24;
const deepest = 24;

function ListItems({ place, form }: { place: Place<Json[]>; form: Schema }) {
  const items = place.value;
  if (items.length > mostItems) return <p className="summary">{items.length} items. Edit them in the text.</p>;
  const append = () => attempt(`${place.name} cannot have another item`, (offers) => offers.append(place, form));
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

/** The fields that it has, in the schema's order but with parameters first, and a menu of the others. `omit` are shown elsewhere. */
export function ObjectFields({ place, form, omit = [] }: { place: Place<JsonObject>; form: Schema; omit?: string[] }) {
  const { properties = {}, additionalProperties: other, required = [] } = form;
  const declared = Object.keys(properties)
    .filter((key) => !omit.includes(key))
    .sort((one, other) => Number(other === 'parameters') - Number(one === 'parameters'));
  const undeclared = Object.keys(place.value).filter((key) => !Object.hasOwn(properties, key));
  const [added, setAdded] = useState<string>();
  const additions = async () =>
    (await choicesFrom((offers) => offers.additions(place, form, omit))()).map((choice) => ({
      ...choice,
      choose() {
        setAdded(choice.name);
        choice.choose();
      },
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
        return (
          <Field
            key={key}
            label={label}
            place={{ ...inner, owner: form }}
            removable={!required.includes(key)}
            isNew={label === added}
          />
        );
      })}
      {declared.some((key) => !(key in place.value)) && (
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

/** What is wrong with a field, or with a part of it that has no row of its own. */
function useFault({ path, value }: Place, showsParts: boolean, form: Schema | undefined): string | undefined {
  const isOwn = (fault: Fault) => {
    const next = fault.path[path.length];
    const hasRow = showsParts && next !== undefined && next in Object(value) && form?.required?.join() !== next;
    return startsWith(fault.path, path) && !hasRow;
  };
  return useFaults(({ faults }) => faults.find(isOwn)?.message);
}

/** The number or colour of a parameter, which is shown beside its name whatever else it has. */
function settingOf(place: Place, form: Schema | undefined): Place | undefined {
  const { path, value } = place;
  if (path.length !== 2 || path[0] !== 'parameters') return undefined;
  if (!isObject(value)) return place;
  const key = 'vector' in value ? 'vector' : 'default';
  return within(place, key, '', form?.properties?.[key] ?? {}, value[key] ?? null);
}

function Setting({ place, limits }: { place: Place; limits: Json }) {
  const { value } = place;
  const form = formFor(formsOf(place.schema), value);
  return (
    <>
      {typeof value === 'number' && <ParameterSlider place={{ ...place, value }} limits={limits} />}
      {form && <Control place={place} form={form} />}
    </>
  );
}

function Field({ label, place, removable = false, isNew = false }: FieldProps) {
  const { value } = place;
  const { description, definition } = resolve(place.schema);
  const form = formFor(formsOf(place.schema), value);
  const setting = settingOf(place, form);
  const [open, setOpen] = useState(label !== 'Variables' && label !== 'Images' && !setting);
  const [isSplit, setSplit] = useState(false);
  const isRow = form !== undefined && isShortRow(form, value);
  const holds = form !== undefined && typeof value === 'object' && (!isRow || isSplit);
  const fault = useFault(place, holds && open, form);
  const splits = isRow && (form.title === 'Channels' || formsOf(itemSchema(form, 0)).length > 1);
  const split = { name: isSplit ? 'Show on one line' : 'Show each part', choose: () => setSplit(!isSplit) };
  const changes = choicesFrom((offers) => offers.changes(place, removable));
  const choices = async () => [...(splits ? [split] : []), ...(await changes())];
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isNew) return undefined;
    // After the menu has given the focus back to its button.
    const frame = requestAnimationFrame(() => {
      const control = element.current?.querySelector<HTMLElement>('input, button');
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
    });
    return () => cancelAnimationFrame(frame);
  }, [isNew]);
  return (
    <div
      ref={element}
      className="field"
      data-holds={(holds && !setting) || undefined}
      data-wrong={fault !== undefined || undefined}
    >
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
          {form && setting && <Setting place={setting} limits={value} />}
          {form && !holds && !setting && <Control place={place} form={form} />}
          {form && holds && (definition === 'value' || definition === 'color') && (
            <span className="summary">{formName(form)}</span>
          )}
        </div>
        {(splits || removable || otherFormsOf(place).length > 0) && (
          <MenuButton label={`Change ${place.name}`} icon={Ellipsis} className="small more" choices={choices} />
        )}
      </div>
      {fault !== undefined && <p className="fault">{fault}</p>}
      {form && holds && open && (
        <div className="contents">
          <Contents place={place} form={form} />
        </div>
      )}
    </div>
  );
}
