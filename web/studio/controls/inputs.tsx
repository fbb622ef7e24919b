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
  SwitchButton,
  SwitchField,
  TextField,
} from 'react-aria-components';
import { tidy } from '../document/json.ts';

export interface InputProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

interface TextProps extends InputProps<string> {
  /** What is typed counts only once it passes this. */
  accepts?: (text: string) => boolean;
  className?: string;
  onStep?: (steps: number) => void;
}

/** Each keystroke counts at once, and what the user has typed stays as typed until they leave. */
export function TextInput({ label, value, onChange, accepts, className = '', onStep }: TextProps) {
  const [draft, setDraft] = useState<{ text: string; isFresh: boolean; over: string }>();
  // The value that follows a keystroke is its echo. Any later one, as from undo, replaces the draft.
  if (draft && draft.over !== value) setDraft(draft.isFresh ? { ...draft, isFresh: false, over: value } : undefined);
  return (
    <TextField
      aria-label={label}
      className={`text-field ${className}`}
      value={draft?.text ?? value}
      isInvalid={draft !== undefined && accepts?.(draft.text) === false}
      validationBehavior="aria"
      onChange={(text) => {
        const counts = accepts?.(text) ?? true;
        setDraft({ text, isFresh: counts && text !== value && Number(text) !== Number(value), over: value });
        if (counts) onChange(text);
      }}
      onBlur={() => setDraft(undefined)}
      onKeyDown={(event) => {
        const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (way === undefined || !onStep) {
          event.continuePropagation();
          return;
        }
        event.preventDefault();
        setDraft(undefined);
        onStep(event.shiftKey ? 10 * way : way);
      }}
    >
      <Input spellCheck={false} autoComplete="off" />
    </TextField>
  );
}

interface NumberProps extends InputProps<number> {
  whole?: boolean;
  least?: number;
  most?: number;
}

/** Type it, step it with the arrow keys, or drag the grip at its left. Steps follow the number's own size. */
export function NumberInput({
  label,
  value,
  onChange,
  whole = false,
  least = -Infinity,
  most = Infinity,
}: NumberProps) {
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
  const accepts = (text: string) => {
    const number = Number(text);
    return (
      text.trim() !== '' &&
      (whole ? Number.isInteger(number) : Number.isFinite(number)) &&
      number >= least &&
      number <= most
    );
  };
  return (
    <div className="number">
      <span className="grip" aria-hidden {...moveProps} />
      <TextInput
        label={label}
        value={String(value)}
        accepts={accepts}
        onChange={(text) => onChange(Number(text))}
        onStep={(steps) => onChange(stepped(value, steps))}
      />
    </div>
  );
}

export function ChoiceInput({ label, value, onChange, choices }: InputProps<string> & { choices: string[] }) {
  return (
    <Select aria-label={label} className="select" value={value} onChange={(key) => onChange(String(key))}>
      <Button>
        <SelectValue />
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover" offset={4}>
        <ListBox className="menu">
          {[...new Set([...choices, value])].map((choice) => (
            <ListBoxItem key={choice} id={choice} className="menu-item" textValue={choice || 'empty'}>
              {choice}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </Select>
  );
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
