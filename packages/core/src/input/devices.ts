import type { Input } from './input.ts';
import type { Pointer } from './pointer.ts';

/** Bits of `PointerEvent.buttons`, in the order of `Mouse0`, `Mouse1`, `Mouse2`. */
const MOUSE_BITS = [1, 4, 2];
const PIXELS_A_NOTCH = [100, 3, 1];

/** Feeds the keyboard and the mouse into the input, until `signal` aborts. */
export function attachDevices(canvas: HTMLCanvasElement, input: Input, pointer: Pointer, signal: AbortSignal): void {
  /** By key code: the control that it pressed, which a change of modifiers must not alter. */
  const held = new Map<string, string>();
  let buttons = 0;
  /** The press was captured, and the click that follows it must not act. */
  let swallowClick = false;
  let last: readonly [number, number] | undefined;

  function releaseAll(): void {
    held.clear();
    buttons = 0;
    input.releaseControls();
  }

  function keyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || belongsToPage(event)) return;
    const control = controlsOf(event).find(input.isBound);
    if (!control) return;
    event.preventDefault();
    if (event.repeat && held.has(event.code)) return;
    // macOS reports no key as coming up while Cmd is down.
    if (held.has(event.code)) input.feed(held.get(event.code)!, 0);
    held.set(event.code, control);
    input.feed(control, 1);
  }

  /** Comes before the page's own handlers, so that any key or button can be chosen while a menu has the focus. */
  function capture(event: KeyboardEvent | PointerEvent): void {
    swallowClick = false;
    if (!input.capturing || ('repeat' in event ? event.repeat : event.pointerType === 'touch')) return;
    if (event.type === 'pointerdown') {
      // Another of the page's buttons, such as "Back", still works.
      if (((event.target as Element).closest('button') ?? document.activeElement) !== document.activeElement) return;
      swallowClick = true;
    }
    event.preventDefault();
    event.stopPropagation();
    input.feed('code' in event ? event.code : `Mouse${event.button}`, 1);
  }

  function click(event: MouseEvent): void {
    if (swallowClick && event.detail > 0) event.stopPropagation();
  }

  function keyUp(event: KeyboardEvent): void {
    for (const [code, control] of held) {
      if (code !== event.code && !(event.key === 'Meta' && control.startsWith('Ctrl+'))) continue;
      held.delete(code);
      input.feed(control, 0);
    }
  }

  /** A second button going down or up arrives as a move, so every event is read for the state of them all. */
  function pointerEvent(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const locked = document.pointerLockElement === canvas;
    if (event.type === 'pointerdown') {
      if (!locked) canvas.setPointerCapture(event.pointerId);
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }
    if (locked || last) {
      input.motion.x += locked ? event.movementX : event.clientX - last![0];
      input.motion.y += locked ? event.movementY : event.clientY - last![1];
    }
    last = [event.clientX, event.clientY];
    pointer.position = locked ? [0, 0] : positionOn(canvas, event);
    pointer.aim = null;
    // A drag that began on a panel presses nothing when it crosses the picture.
    const now = event.type === 'pointermove' && buttons === 0 ? 0 : event.buttons;
    const changed = now ^ buttons;
    buttons = now;
    for (const [index, bit] of MOUSE_BITS.entries()) {
      if (changed & bit) input.feed(`Mouse${index}`, now & bit ? 1 : 0);
    }
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    input.motion.wheel += event.deltaY / PIXELS_A_NOTCH[event.deltaMode]!;
  }

  function leave(event: PointerEvent): void {
    // A finger leaves whenever it is lifted, and the cursor should stay where it tapped.
    if (event.pointerType === 'touch') return;
    pointer.position = null;
    last = undefined;
  }

  for (const type of ['keydown', 'pointerdown'] as const)
    window.addEventListener(type, capture, { signal, capture: true });
  window.addEventListener('click', click, { signal, capture: true });
  window.addEventListener('keydown', keyDown, { signal });
  window.addEventListener('keyup', keyUp, { signal, capture: true });
  window.addEventListener('blur', releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, pointerEvent, { signal });
  }
  canvas.addEventListener('pointerleave', leave, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

/** Where an event is on the canvas, in the coordinates of `Pointer.position`. Borders and padding are not picture. */
export function positionOn(canvas: HTMLCanvasElement, event: { clientX: number; clientY: number }): [number, number] {
  const outer = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side: 'Left' | 'Right' | 'Top' | 'Bottom') =>
    Number.parseFloat(style[`border${side}Width`]) + Number.parseFloat(style[`padding${side}`]);
  const x = (event.clientX - outer.left - inset('Left')) / (outer.width - inset('Left') - inset('Right'));
  const y = (event.clientY - outer.top - inset('Top')) / (outer.height - inset('Top') - inset('Bottom'));
  return [x * 2 - 1, 1 - y * 2];
}

/** The controls that a key could mean, the likeliest first: position before letter, so that AZERTY's Z walks. */
export function controlsOf(event: KeyboardEvent): string[] {
  // On layouts with another script, shortcuts go by the Latin letter that shares the key.
  const typed = /^[ -~]+$/.test(event.key) ? event.key : (/^Key(.)$/.exec(event.code)?.[1] ?? event.key);
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  const shift = event.shiftKey && (key.length > 1 || /[a-z]/.test(key)) ? 'Shift+' : '';
  if (/^(Control|Meta|Alt|Shift)/.test(event.code)) return [event.code];
  if ((event.ctrlKey || event.metaKey) && !event.altKey) return [`Ctrl+${shift}${key}`];
  if (event.altKey && !event.ctrlKey) return [`Alt+${shift}${key}`];
  return shift ? [shift + key, event.code, key] : [event.code, key];
}

/** Typing in a field, and the keys that work a focused button, are not the game's. */
function belongsToPage(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return target.matches('button, a[href], summary') && ['Enter', ' ', 'Tab'].includes(event.key);
}
