import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { type Choice, IconButton, MenuButton } from '../controls/buttons.tsx';
import { TextInput } from '../controls/inputs.tsx';
import type { JsonObject } from '../document/json.ts';
import { Contents, Field } from './Field.tsx';
import { type Place, within, write } from './place.ts';
import { type Schema, formFor, formsOf, labelOf, resolve, sampleOf } from './schema.ts';

/** For an object whose keys are the user's own. */
function AddByName({ place, schema }: { place: Place<JsonObject>; schema: Schema }) {
  const [name, setName] = useState('');
  const isGood = /^[A-Za-z_]\w*$/.test(name) && !(name in place.value);
  return (
    <DialogTrigger>
      <IconButton label={`Add name to ${place.name}`} text="Add name" icon={Plus} className="add" />
      <Popover className="popover">
        <Dialog aria-label={`New name in ${place.name}`}>
          {({ close }) => (
            <form
              className="prompt"
              onSubmit={(event) => {
                event.preventDefault();
                write({ path: [...place.path, name] }, sampleOf(schema));
                setName('');
                close();
              }}
            >
              <TextInput label="New name" value={name} onChange={setName} />
              <Button type="submit" className="button primary" isDisabled={!isGood}>
                Add
              </Button>
            </form>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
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
