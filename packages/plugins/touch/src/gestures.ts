import { type MainContext, positionOn } from '@gable/core';
import type contract from './contract.ts';

/** CSS pixels that a finger may wander and still be a tap. */
const SLOP = 10;
/** A wheel's notch zooms by this factor, so a pinch that is turned into notches keeps the world under the fingers. */
const NOTCH = 1.15;

/** Fingers on the picture. One taps, holds or drags; two pinch and pan. */
export function readGestures(ctx: MainContext<typeof contract>, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const { input, pointer } = ctx;
  const fingers = new Map<number, { x: number; y: number }>();
  /** A lone finger that has not yet moved. */
  let resting: { x: number; y: number; timer: ReturnType<typeof setTimeout> } | undefined;
  /** The finger has held, and moves the pointer until it lifts. */
  let isHeld = false;

  function stopResting(): void {
    clearTimeout(resting?.timer);
    resting = undefined;
  }

  function pressAt(control: string, clientX: number, clientY: number): void {
    stopResting();
    pointer.position = positionOn(canvas, { clientX, clientY });
    pointer.aim = null;
    input.feed(control, 1);
    input.feed(control, 0);
  }

  /** Where no live action wants a held finger, it can still go on to an ordinary drag. */
  function hold(x: number, y: number): void {
    pressAt('TouchHold', x, y);
    const live = input.actions.filter(
      ({ contexts }) => contexts.includes(input.context) || contexts.includes('global'),
    );
    isHeld = live.some(({ bindings }) => bindings.includes('TouchHeld'));
    if (isHeld) input.feed('TouchHeld', 1);
  }

  function letGo(): void {
    isHeld = false;
    input.feed('TouchHeld', 0);
  }

  function down({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    stopResting();
    letGo();
    input.feed('TouchDrag', 0);
    fingers.set(pointerId, { x, y });
    if (fingers.size > 1) return;
    resting = { x, y, timer: setTimeout(hold, ctx.options.holdTime * 1000, x, y) };
  }

  function move({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const finger = fingers.get(pointerId);
    if (!finger || (resting && Math.hypot(x - resting.x, y - resting.y) < SLOP)) return;
    stopResting();
    const other = [...fingers.values()].find((one) => one !== finger);
    if (other) {
      const spread = (from: { x: number; y: number }) => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
      input.motion.wheel += Math.log(spread(finger) / spread({ x, y })) / Math.log(NOTCH);
    }
    if (isHeld) pointer.position = positionOn(canvas, { clientX: x, clientY: y });
    else input.feed(other ? 'TouchPan' : 'TouchDrag', 1);
    input.motion.x += (x - finger.x) / fingers.size;
    input.motion.y += (y - finger.y) / fingers.size;
    finger.x = x;
    finger.y = y;
  }

  function up({ pointerId, type }: PointerEvent): void {
    if (resting && type === 'pointerup') pressAt('TouchTap', resting.x, resting.y);
    fingers.delete(pointerId);
    release();
  }

  function release(): void {
    stopResting();
    letGo();
    input.feed('TouchDrag', 0);
    input.feed('TouchPan', 0);
  }

  function listen(type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, handle: (event: PointerEvent) => void): void {
    const guarded = ctx.guard('gesture', handle);
    const onEvent = (event: PointerEvent) => {
      if (event.pointerType === 'touch') guarded(event);
    };
    canvas.addEventListener(type, onEvent, { signal });
  }

  listen('pointerdown', down);
  listen('pointermove', move);
  listen('pointerup', up);
  listen('pointercancel', up);
  const { touchAction } = canvas.style;
  canvas.style.touchAction = 'none';
  ctx.onDispose(() => {
    canvas.style.touchAction = touchAction;
    release();
  });
}
