import { ChevronDown } from 'lucide-react';
import { useRef, useState } from 'react';
import { useMove } from 'react-aria';
import {
  Button,
  Input,
  ListBox,
  ListBoxItem,
  Popover,
  Select,
  SelectValue,
  Slider,
  SliderThumb,
  SliderTrack,
  SwitchButton,
  SwitchField,
  TextField,
} from 'react-aria-components';
import { tidy } from '../document/json.ts';
import { report } from '../document/settings.ts';
import { type Choices, useChoices } from './buttons.tsx';
import { type Bounds, type Reading, readNumber } from './entries.ts';

export interface InputProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export interface Typing {
  /** Called before the first keystroke, it returns what takes all back. By default that is a change to the old value. */
  hold?: () => () => void;
  /** For an entry that is left and is not understood. By default the user is told why. */
  onRefused?: (text: string, why: string) => void;
}

interface EntryProps<Value> extends InputProps<Value>, Typing {
  read: (text: string) => Reading<Value>;
  className?: string;
  autoFocus?: boolean;
  onStep?: (steps: number) => void;
}

interface Draft {
  text: string;
  restore: () => void;
  /** The value that came of the last keystroke. A later one, as from undo, replaces the draft. */
  echo?: string;
}

/** Each keystroke counts at once. While the entry is not understood, and after Escape, the old value holds. */
export function Entry<Value extends string | number>(props: EntryProps<Value>) {
  const { label, value, onChange, read, className = '', autoFocus, onStep } = props;
  const {
    hold = () => () => onChange(value),
    onRefused = (text, why) => report(`${label} cannot be “${text}”: ${why}`),
  } = props;
  const [draft, setDraft] = useState<Draft>();
  const shown = String(value);
  if (draft && draft.echo !== shown) setDraft(draft.echo === undefined ? { ...draft, echo: shown } : undefined);
  const reading = draft && read(draft.text);
  const finish = () => {
    if (reading && 'why' in reading && draft.text !== '') onRefused(draft.text, reading.why);
    setDraft(undefined);
  };
  return (
    <TextField
      aria-label={label}
      className={`text-field ${className}`}
      value={draft?.text ?? shown}
      isInvalid={reading !== undefined && 'why' in reading}
      validationBehavior="aria"
      autoFocus={autoFocus}
      onChange={(text) => {
        const [restore, next] = [draft?.restore ?? hold(), read(text)];
        setDraft({ text, restore });
        if ('why' in next) restore();
        else onChange(next.value);
      }}
      onBlur={finish}
      onKeyDown={(event) => {
        const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (event.key === 'Escape' && draft) draft.restore();
        else if (way !== undefined && onStep) onStep(event.shiftKey ? 10 * way : way);
        else {
          if (event.key === 'Enter') finish();
          event.continuePropagation();
          return;
        }
        event.preventDefault();
        setDraft(undefined);
      }}
    >
      <Input spellCheck={false} autoComplete="off" />
    </TextField>
  );
}

export function TextInput(props: InputProps<string> & Typing & { className?: string; autoFocus?: boolean }) {
  return <Entry {...props} read={(value) => ({ value })} />;
}

/** Type it, step it with the arrow keys, or drag the grip at its left. Steps follow the number's own size. */
export function NumberInput(props: InputProps<number> & Bounds & Typing) {
  const { value, onChange, whole = false, least = -Infinity, most = Infinity } = props;
  const stepAt = (number: number) =>
    Math.max(10 ** (Math.floor(Math.log10(Math.abs(number) || 1)) - 1), whole ? 1 : 0.001);
  const stepped = (from: number, steps: number) =>
    Math.min(Math.max(tidy(from + steps * stepAt(from), 10), least), most);
  const drag = useRef({ from: 0, pixels: 0 });
  const { moveProps } = useMove({
    onMoveStart: () => (drag.current = { from: value, pixels: 0 }),
    onMove: ({ deltaX }) => {
      drag.current.pixels += deltaX;
      onChange(stepped(drag.current.from, Math.round(drag.current.pixels / 4)));
    },
  });
  return (
    <div className="number">
      <span className="grip" aria-hidden {...moveProps} />
      <Entry {...props} read={(text) => readNumber(text, props)} onStep={(steps) => onChange(stepped(value, steps))} />
    </div>
  );
}

export function SliderInput({
  label,
  ...props
}: InputProps<number> & Record<'minValue' | 'maxValue' | 'step', number>) {
  return (
    <Slider aria-label={label} className="slider" {...props}>
      <SliderTrack>
        <SliderThumb />
      </SliderTrack>
    </Slider>
  );
}

/** `value` is the name of the choice that it shows. */
export function ListInput({ label, value, choices: given }: { label: string; value: string; choices: Choices }) {
  const { choices, opening } = useChoices(given);
  const choose = (key: unknown) => choices.find(({ name }) => name === key)?.choose();
  return (
    <Select aria-label={label} className="select" value={value} onChange={choose} {...opening}>
      <Button>
        <SelectValue />
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover" offset={4}>
        <ListBox className="menu">
          {[
            ...new Set([...(opening.isOpen || Array.isArray(given) ? choices.map(({ name }) => name) : []), value]),
          ].map((name) => (
            <ListBoxItem key={name} id={name} className="menu-item" textValue={name || 'empty'}>
              {name}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </Select>
  );
}

export function ChoiceInput({ onChange, choices, ...shown }: InputProps<string> & { choices: string[] }) {
  return <ListInput {...shown} choices={choices.map((name) => ({ name, choose: () => onChange(name) }))} />;
}

export function SwitchInput({ label, value, onChange }: InputProps<boolean>) {
  return (
    <SwitchField aria-label={label} isSelected={value} onChange={onChange}>
      <SwitchButton className="switch">
        <span />
      </SwitchButton>
    </SwitchField>
  );
}
