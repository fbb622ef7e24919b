// The dialog of the user's own effects.
import { Copy, Pencil, Trash2, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Button, Dialog, Heading, Input, Modal, ModalOverlay, TextField } from 'react-aria-components';
import { create } from 'zustand';
import { IconButton, singly } from '../controls/buttons.tsx';
import { messageOf } from '../document/settings.ts';
import { useWork } from '../document/work.ts';
import { duplicate, remove, rename, switchTo } from '../storage/effect_list.ts';
import { type Listed, useKept } from '../storage/keeper.ts';

export const useEffectList = create<{ isOpen: boolean; failure?: string }>(() => ({ isOpen: false }));

function close(): void {
  useEffectList.setState({ isOpen: false, failure: undefined });
}

/** The dialog covers the page's notices, so it shows its own failures. */
function attempt(action: Promise<void>): void {
  useEffectList.setState({ failure: undefined });
  action.catch((error: unknown) => useEffectList.setState({ failure: messageOf(error) }));
}

const timeFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** An effect keeps its file's name, so several may share one. The later ones are numbered. */
function labelsOf(effects: Listed[]): Map<string, string> {
  const labels = new Map<string, string>();
  const byAge = effects.toSorted((one, other) => one.created - other.created);
  for (const [name, namesakes] of Map.groupBy(byAge, (effect) => effect.name.trim() || 'untitled')) {
    for (const [place, { id }] of namesakes.entries()) labels.set(id, place === 0 ? name : `${name} (${place + 1})`);
  }
  return labels;
}

function NameField({ name, onEnd }: { name: string; onEnd: (name: string, isByKey: boolean) => void }) {
  const [text, setText] = useState(name);
  const typed = text.trim() || name;
  return (
    <TextField
      aria-label="New name"
      className="text-field"
      value={text}
      autoFocus
      onChange={setText}
      onBlur={() => onEnd(typed, false)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !['Enter', 'Escape'].includes(event.key)) {
          event.continuePropagation();
          return;
        }
        event.preventDefault();
        onEnd(event.key === 'Enter' ? typed : name, true);
      }}
    >
      <Input spellCheck={false} autoComplete="off" onFocus={({ target }) => target.select()} />
    </TextField>
  );
}

function Row({ effect, label }: { effect: Listed; label: string }) {
  const { id, name, modified, hasFailed } = effect;
  const isOpen = useWork((work) => work.id === id);
  const [isRenaming, setRenaming] = useState(false);
  /** The effect as it was when the user asked to delete it. */
  const [doomed, setDoomed] = useState<Listed>();
  // When a question ends, the focus goes back to the row, unless the user has put it elsewhere.
  const main = useRef<HTMLButtonElement>(null);
  const wantsFocus = useRef(false);
  useEffect(() => {
    if (wantsFocus.current) main.current?.focus();
    wantsFocus.current = doomed !== undefined;
  }, [isRenaming, doomed]);

  if (isRenaming) {
    const end = (newName: string, isByKey: boolean) => {
      wantsFocus.current = isByKey;
      setRenaming(false);
      if (newName !== name) attempt(rename(id, newName));
    };
    return (
      <li className="asking">
        <NameField name={name} onEnd={end} />
      </li>
    );
  }
  if (doomed) {
    const confirm = () => {
      setDoomed(undefined);
      attempt(remove(doomed));
    };
    return (
      <li className="asking">
        <p>
          Delete <b>{label}</b> and its history for good?
        </p>
        <Button className="button" autoFocus onPress={() => setDoomed(undefined)}>
          Cancel
        </Button>
        <Button className="button danger" aria-label={`Delete ${label} for good`} onClick={singly(confirm)}>
          Delete
        </Button>
      </li>
    );
  }
  return (
    <li aria-current={isOpen || undefined}>
      <Button ref={main} className="effect" onPress={() => attempt(switchTo(id).then(close))}>
        <b>{label}</b>
        <small>
          {isOpen && 'Open in this tab · '}
          {hasFailed ? <em>Not kept</em> : timeFormat.format(modified)}
        </small>
      </Button>
      <IconButton label={`Rename ${label}`} icon={Pencil} onPress={() => setRenaming(true)} />
      <IconButton label={`Duplicate ${label}`} icon={Copy} onPress={() => attempt(duplicate(id))} />
      <IconButton label={`Delete ${label}`} icon={Trash2} onClick={singly(() => setDoomed(effect))} />
    </li>
  );
}

function Contents() {
  const { effects, trouble } = useKept();
  const failure = useEffectList((state) => state.failure);
  const [wanted, setWanted] = useState('');
  const labels = labelsOf(effects);
  // Rows stay where they are while the dialog is open, so that none moves from under the pointer. New ones go on top.
  const [order] = useState(() => effects.map(({ id }) => id));
  const rows = effects
    .toSorted((one, other) => order.indexOf(one.id) - order.indexOf(other.id))
    .map((effect) => ({ effect, label: labels.get(effect.id) ?? '' }))
    .filter(({ label }) => label.toLowerCase().includes(wanted.trim().toLowerCase()));
  return (
    <>
      <div className="title">
        <Heading slot="title">My effects</Heading>
        <span className="hint">Kept in this browser</span>
        <TextField aria-label="Search my effects" className="text-field" value={wanted} onChange={setWanted}>
          <Input placeholder="Search" spellCheck={false} autoComplete="off" />
        </TextField>
        <IconButton label="Close my effects" icon={X} onPress={close} />
      </div>
      <div role="alert">
        {trouble !== undefined && <p className="notice bad">{trouble}</p>}
        {failure !== undefined && <p className="notice bad">{failure}</p>}
      </div>
      <div className="scroller">
        <ul aria-label="My effects">
          {rows.map((row) => (
            <Row key={row.effect.id} {...row} />
          ))}
        </ul>
        {rows.length === 0 && (
          <p className="hint">
            {effects.length > 0 ? 'No effect has that name.' : 'Each effect that you open or change is listed here.'}
          </p>
        )}
      </div>
    </>
  );
}

export function EffectList() {
  const isOpen = useEffectList((state) => state.isOpen);
  return (
    <ModalOverlay className="overlay" isOpen={isOpen} isDismissable onOpenChange={close}>
      <Modal className="modal">
        <Dialog className="panel dialog effect-list">
          <Contents />
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
