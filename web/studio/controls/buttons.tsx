import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type MouseEvent, type ReactNode, useState } from 'react';
import {
  Button,
  type ButtonProps,
  Menu,
  MenuItem,
  MenuTrigger,
  Popover,
  Text,
  ToggleButton,
  Tooltip,
  TooltipTrigger,
} from 'react-aria-components';

interface Labelled {
  label: string;
  icon: LucideIcon;
  /** Shown beside the icon. Without it, the label is a tooltip. */
  text?: string;
  disabled?: boolean;
  className?: string;
}

function Tipped({ tip, children }: { tip: string; children: ReactNode }) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" offset={6}>
        {tip}
      </Tooltip>
    </TooltipTrigger>
  );
}

/** For a button that destroys. The second click of a double click would land on whatever has taken its object's place. */
export const singly =
  (action: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) action();
  };

export function IconButton({
  label,
  icon: Icon,
  text,
  disabled,
  className = '',
  ...handlers
}: Labelled & Pick<ButtonProps, 'onPress' | 'onClick'>) {
  return (
    <Tipped tip={label}>
      <Button aria-label={label} className={`button ${className}`} isDisabled={disabled} {...handlers}>
        <Icon aria-hidden />
        {text}
      </Button>
    </Tipped>
  );
}

export function Toggle({
  label,
  icon: Icon,
  text,
  className = '',
  on,
  onChange,
}: Labelled & { on: boolean; onChange: (on: boolean) => void }) {
  return (
    <Tipped tip={label}>
      <ToggleButton aria-label={label} className={`button ${className}`} isSelected={on} onChange={onChange}>
        <Icon aria-hidden />
        {text}
      </ToggleButton>
    </Tipped>
  );
}

export interface Choice {
  name: string;
  hint?: string;
  checked?: boolean;
  isDisabled?: boolean;
  choose: () => void;
}

/** A list, or what finds one as a menu opens. */
export type Choices = Choice[] | (() => Promise<Choice[]>);

/** For a menu that opens once it has its choices. They stay while it fades. */
export function useChoices(given: Choices) {
  const [state, setState] = useState({ isOpen: false, found: [] as Choice[] });
  const onOpenChange = (isOpen: boolean) => {
    if (!isOpen || Array.isArray(given)) setState({ ...state, isOpen });
    else void given().then((found) => setState({ isOpen, found }));
  };
  return { choices: Array.isArray(given) ? given : state.found, opening: { isOpen: state.isOpen, onOpenChange } };
}

export function MenuButton({ choices: given, ...button }: Labelled & { choices: Choices }) {
  const { choices, opening } = useChoices(given);
  return (
    <MenuTrigger {...opening}>
      <IconButton {...button} />
      <Popover className="popover" placement="bottom end" offset={4}>
        <Menu className="menu" renderEmptyState={() => <p className="menu-item">Nothing applies here</p>}>
          {choices.map(({ name, hint, checked, isDisabled, choose }, place) => (
            <MenuItem
              key={place}
              className="menu-item"
              data-checked={checked === true || undefined}
              render={(props) => <div {...(props as ComponentProps<'div'>)} aria-current={checked} />}
              textValue={name}
              isDisabled={isDisabled}
              onAction={choose}
            >
              <Text slot="label">{name}</Text>
              {hint !== undefined && <Text slot="description">{hint}</Text>}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
