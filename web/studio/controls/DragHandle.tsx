import { type CSSProperties, useEffect, useRef } from 'react';
import { mergeProps, useMove } from 'react-aria';

interface Props {
  label: string;
  className: string;
  style: CSSProperties;
  selected?: boolean;
  /** It takes the focus whenever this is another object. */
  focusOn?: object;
  onSelect?: () => void;
  /** Begins a drag or a press of an arrow key, and returns what follows it by its pixels so far. */
  onGrab: () => (across: number, down: number, shift: boolean) => void;
  onRelease?: () => void;
  onDelete?: () => void;
}

const pixelsPerKey = 3;

/** A point to move with the pointer or the arrow keys. */
export function DragHandle({
  label,
  className,
  style,
  selected,
  focusOn,
  onSelect,
  onGrab,
  onRelease,
  onDelete,
}: Props) {
  const drag = useRef<{ across: number; down: number; follow: ReturnType<Props['onGrab']> }>(undefined);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => focusOn && button.current?.focus(), [focusOn]);
  const { moveProps } = useMove({
    onMoveStart: () => (drag.current = { across: 0, down: 0, follow: onGrab() }),
    onMove: ({ deltaX, deltaY, pointerType, shiftKey }) => {
      if (!drag.current) return;
      const gain = pointerType === 'keyboard' ? pixelsPerKey : 1;
      drag.current.follow((drag.current.across += gain * deltaX), (drag.current.down += gain * deltaY), shiftKey);
    },
    onMoveEnd: onRelease,
  });
  const own: React.ComponentProps<'button'> = {
    onFocus: onSelect,
    onPointerDown: ({ currentTarget }) => currentTarget.focus(),
    onDoubleClick: (event) => event.stopPropagation(), // What it lies on would add another.
    onKeyDown: ({ key }) => {
      if (key === 'Delete' || key === 'Backspace') onDelete?.();
    },
  };
  return (
    <button
      type="button"
      ref={button}
      aria-label={label}
      className={className}
      style={style}
      data-selected={selected === true || undefined}
      {...mergeProps(own, moveProps)}
    />
  );
}
