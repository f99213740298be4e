import type { Input } from './input.ts';
import { attachKeyboard } from './keyboard.ts';
import type { Pointer } from './pointer.ts';

/** Bits of `PointerEvent.buttons`, in the order of `Mouse0`, `Mouse1`, `Mouse2`. */
const MOUSE_BITS = [1, 4, 2];
/** `PointerEvent.button` of a move in which no button has gone down or up. */
const NO_BUTTON_CHANGED = -1;
const PIXELS_A_NOTCH = [100, 3, 1];
/** Under pointer lock, a move of more pixels than this is a spike, unless the one before was nearly as fast. */
const LEAST_SPIKE = 250;
/** How many times longer than the move before it a spike is, at least. */
const SPIKE_RATIO = 6;

/** Feeds the keyboard and the mouse into the input, until `signal` aborts. */
export function attachDevices(canvas: HTMLCanvasElement, input: Input, pointer: Pointer, signal: AbortSignal): void {
  const forgetKeys = attachKeyboard(canvas, input, signal);
  let buttons = 0;
  /** The press was captured, and the click or the context menu that follows it must not act. */
  let swallowClick = false;
  let last: readonly [number, number] | undefined;
  /** The length of the last move under pointer lock, in pixels. */
  let lastMove = 0;
  if (matchMedia('(pointer: coarse)').matches) input.device = 'touch';

  function releaseAll(): void {
    forgetKeys();
    buttons = 0;
    input.releaseControls();
  }

  function noteDevice(event: PointerEvent): void {
    swallowClick = false;
    input.device = event.pointerType === 'touch' ? 'touch' : 'keys';
  }

  /** Comes before the page's own handlers. It reads `mousedown`, because only that event counts clicks. */
  function capture(event: MouseEvent): void {
    if (!input.capturing || input.device === 'touch') return;
    // Another of the page's buttons, such as "Back", still works.
    const button = (event.target as Element).closest('button');
    if (button && button !== document.activeElement) return;
    swallowClick = true;
    event.preventDefault();
    event.stopPropagation();
    // The first half of a double click began the capture, and the second is no choice.
    if (event.detail <= 1) input.feed(`Mouse${event.button}`, 1);
  }

  function click(event: MouseEvent): void {
    const byKeyboard = event.type === 'click' && event.detail === 0;
    if (!swallowClick || byKeyboard) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Browsers now and then report a jump of hundreds of pixels under pointer lock, which would spin the view. */
  function moveLocked({ movementX, movementY }: PointerEvent): void {
    const move = Math.hypot(movementX, movementY);
    const isSpike = move > Math.max(LEAST_SPIKE, lastMove * SPIKE_RATIO);
    lastMove = move;
    if (isSpike) return;
    input.motion.x += movementX;
    input.motion.y += movementY;
  }

  /** A second button going down or up arrives as a move, so every event is read for the state of them all. */
  function pointerEvent(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const locked = document.pointerLockElement === canvas;
    if (event.type === 'pointerdown') {
      if (!locked) canvas.setPointerCapture(event.pointerId);
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }
    if (locked) {
      moveLocked(event);
    } else if (last) {
      input.motion.x += event.clientX - last[0];
      input.motion.y += event.clientY - last[1];
    }
    last = [event.clientX, event.clientY];
    pointer.position = locked ? [0, 0] : positionOn(canvas, event);
    pointer.aim = null;
    input.clicks.locked = locked;
    input.clicks.findDrags();
    if (event.type === 'pointercancel') input.clicks.cancelClicks();
    // Under pointer lock the browser makes moves of its own, which name no buttons even while one is held.
    if (locked && event.type === 'pointermove' && event.button === NO_BUTTON_CHANGED) return;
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

  const first = { signal, capture: true };
  window.addEventListener('pointerdown', noteDevice, first);
  window.addEventListener('mousedown', capture, first);
  window.addEventListener('click', click, first);
  window.addEventListener('contextmenu', click, first);
  window.addEventListener('blur', releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, pointerEvent, { signal });
  }
  canvas.addEventListener('pointerleave', leave, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

/**
 * Gives where an event's `clientX` and `clientY` are on the canvas, in the coordinates of `Pointer.position`. The
 * canvas's borders and padding do not count as a part of the picture.
 */
export function positionOn(canvas: HTMLCanvasElement, event: { clientX: number; clientY: number }): [number, number] {
  const outer = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side: 'Left' | 'Right' | 'Top' | 'Bottom') =>
    Number.parseFloat(style[`border${side}Width`]) + Number.parseFloat(style[`padding${side}`]);
  const x = (event.clientX - outer.left - inset('Left')) / (outer.width - inset('Left') - inset('Right'));
  const y = (event.clientY - outer.top - inset('Top')) / (outer.height - inset('Top') - inset('Bottom'));
  return [x * 2 - 1, 1 - y * 2];
}
