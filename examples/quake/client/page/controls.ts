import { Key, type Look, now } from '../match/sight.js';
import { element } from './dom.js';

const keyboard: Partial<Record<string, number>> = {
  KeyW: Key.forward,
  ArrowUp: Key.forward,
  KeyS: Key.back,
  ArrowDown: Key.back,
  KeyA: Key.left,
  KeyD: Key.right,
  Space: Key.jump,
  KeyJ: Key.light,
  KeyK: Key.heavy,
};
/** Leftward is positive. */
const turningKeys: Partial<Record<string, number>> = { ArrowLeft: 1, KeyQ: 1, ArrowRight: -1, KeyE: -1 };
const radiansPerSecond = 2.6;
const mouseButtons: Partial<Record<number, number>> = { 0: Key.light, 2: Key.heavy };
const radiansPerPixel = { mouse: 0.0025, touch: 0.007 };
const steepestPitch = 0.6;
/** In shares of the stick's radius. */
const deadZone = 0.25;

/** Keyboard, mouse and any number of fingers, all at once. */
export class Controls {
  readonly #look: Look = { yaw: 0, pitch: 0 };
  readonly #turning = new Set<string>();
  #turnedAt = now();
  /** The keys that each thing is holding down. */
  readonly #held = new Map<string, number>();
  /** Since the last tick, so that a tap shorter than one still counts. */
  #pressed = 0;

  /** While `isActive` is false, the keyboard and the mouse are left to the page's panels. */
  constructor(canvas: HTMLCanvasElement, isActive: () => boolean) {
    this.#listenToKeys(isActive);
    this.#listenToMouse(canvas, isActive);
    this.#listenToStick(element('stick'), element('knob'));
    for (const name of ['jump', 'light', 'heavy'] as const) {
      followFingers(
        element(name),
        () => this.#hold(name, Key[name]),
        () => this.#hold(name, 0),
      );
    }
    followFingers(canvas, (event, last) =>
      this.#turn(event.clientX - last.clientX, event.clientY - last.clientY, radiansPerPixel.touch),
    );
    addEventListener('blur', () => {
      this.#held.clear();
      this.#turning.clear();
    });
    addEventListener('contextmenu', (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  }

  /** As of now. */
  look(): Look {
    const way = [...this.#turning].reduce((sum, code) => sum + (turningKeys[code] ?? 0), 0);
    const time = now();
    this.#look.yaw += Math.sign(way) * radiansPerSecond * (time - this.#turnedAt);
    this.#turnedAt = time;
    return this.#look;
  }

  face(yaw: number): void {
    Object.assign(this.#look, { yaw, pitch: 0 });
  }

  takeKeys(): number {
    const keys = [...this.#held.values()].reduce((all, some) => all | some, this.#pressed);
    this.#pressed = 0;
    return keys;
  }

  #hold(holder: string, keys: number): void {
    this.#pressed |= keys & ~(this.#held.get(holder) ?? 0);
    this.#held.set(holder, keys);
  }

  #turn(right: number, down: number, speed: number): void {
    const look = this.#look;
    look.yaw -= right * speed;
    look.pitch = Math.max(-steepestPitch, Math.min(steepestPitch, look.pitch - down * speed));
    if (right !== 0) hideHint();
  }

  #listenToKeys(isActive: () => boolean): void {
    addEventListener('keydown', (event) => {
      const { code, ctrlKey, metaKey, altKey } = event;
      if (!(code in keyboard || code in turningKeys) || ctrlKey || metaKey || altKey || !isActive()) return;
      event.preventDefault();
      this.#hold(code, keyboard[code] ?? 0);
      if (!(code in turningKeys)) return;
      this.look(); // The turn so far was by the keys that were held until now.
      this.#turning.add(code);
      hideHint();
    });
    addEventListener('keyup', ({ code }) => {
      this.look();
      this.#held.delete(code);
      this.#turning.delete(code);
    });
  }

  #listenToMouse(canvas: HTMLCanvasElement, isActive: () => boolean): void {
    const isLocked = () => document.pointerLockElement === canvas;
    canvas.addEventListener('pointerup', ({ pointerType }) => {
      // A browser refuses for a moment after Escape, and the next click will do.
      if (pointerType === 'mouse' && isActive() && !isLocked()) canvas.requestPointerLock().catch(() => undefined);
    });
    canvas.addEventListener('mousedown', ({ button }) => {
      if (isLocked()) this.#hold(`mouse ${button}`, mouseButtons[button] ?? 0);
    });
    addEventListener('mouseup', ({ button }) => this.#held.delete(`mouse ${button}`));
    canvas.addEventListener('mousemove', ({ movementX, movementY }) => {
      if (isLocked()) this.#turn(movementX, movementY, radiansPerPixel.mouse);
    });
  }

  #listenToStick(stick: HTMLElement, knob: HTMLElement): void {
    const lean = (x: number, y: number): void => {
      const length = Math.hypot(x, y);
      // Eight equal sectors.
      const edge = length < deadZone ? Infinity : length * Math.sin(Math.PI / 8);
      const along = (value: number, less: number, more: number) =>
        Math.abs(value) < edge ? 0 : value < 0 ? less : more;
      this.#hold('stick', along(x, Key.left, Key.right) | along(y, Key.forward, Key.back));
      const percent = 70 / Math.max(length, 1);
      knob.style.translate = `${x * percent}% ${y * percent}%`;
    };
    followFingers(
      stick,
      ({ clientX, clientY }) => {
        const { left, top, width, height } = stick.getBoundingClientRect();
        lean((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1);
      },
      () => lean(0, 0),
    );
  }
}

/** The line of help stays until the player has found how to turn. */
function hideHint(): void {
  element('hint').hidden = true;
}

/** Calls `moved` for each finger that lands on the target, from then until it lifts, wherever it goes. */
function followFingers(
  target: HTMLElement,
  moved: (event: PointerEvent, last: PointerEvent) => void,
  lifted?: () => void,
): void {
  const fingers = new Map<number, PointerEvent>();
  const follow = (event: PointerEvent): void => {
    moved(event, fingers.get(event.pointerId) ?? event);
    fingers.set(event.pointerId, event);
  };
  target.addEventListener('pointerdown', (event) => {
    if (event.pointerType === 'mouse') return;
    document.body.classList.add('touched');
    follow(event);
  });
  target.addEventListener('pointermove', (event) => {
    if (fingers.has(event.pointerId)) follow(event);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    target.addEventListener(type, ({ pointerId }) => {
      if (fingers.delete(pointerId) && fingers.size === 0) lifted?.();
    });
  }
}
