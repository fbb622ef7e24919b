import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { IconButton } from '../controls/buttons.tsx';
import { TextInput } from '../controls/inputs.tsx';
import type { JsonObject } from '../document/json.ts';
import { attempt } from './offering.ts';
import type { Place } from './place.ts';
import type { Schema } from './schema.ts';

/** For an object whose keys are the user's own. */
export function AddByName({ place, schema }: { place: Place<JsonObject>; schema: Schema }) {
  const [name, setName] = useState('');
  const isTaken = Object.hasOwn(place.value, name);
  const isGood = /^[A-Za-z_]\w*$/.test(name) && !isTaken;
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
                attempt(`“${name}” cannot be added`, (offers) => offers.add(schema, [...place.path, name]));
                setName('');
                close();
              }}
            >
              <TextInput label="New name" value={name} onChange={setName} autoFocus />
              <Button type="submit" className="button primary" isDisabled={!isGood}>
                Add
              </Button>
              {name !== '' && !isGood && (
                <p className="fault">
                  {isTaken ? 'That name is taken.' : 'Use A to Z, digits and _, and no digit first.'}
                </p>
              )}
            </form>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
