import type { MainContext } from '@gable/core';
import { signal, useUi } from '@gable/ui';
import type contract from './contract.ts';

const STYLE = `
.gable-ui .crosshair { width: 18px; height: 18px; filter: drop-shadow(0 0 1px #000);
  background: linear-gradient(#fff 0 0) center / 2px 100% no-repeat, linear-gradient(#fff 0 0) center / 100% 2px no-repeat; }`;

/** Asks for the mouse's own movement, without the system's acceleration, and where there is none for a plain lock. */
async function requestLock(canvas: HTMLCanvasElement): Promise<void> {
  try {
    await canvas.requestPointerLock({ unadjustedMovement: true });
  } catch (error) {
    if ((error as Error).name !== 'NotSupportedError') throw error;
    await canvas.requestPointerLock();
  }
}

/** In first person: the crosshair, and the lock that a click takes. */
export function lockPointer(ctx: MainContext<typeof contract>): { isHeld(): boolean; take(): void } {
  const { canvas } = ctx;
  const ui = useUi(ctx);
  if (!canvas || !ui) return { isHeld: () => false, take() {} };
  const aiming = signal(false);
  // The browser tells of a change only with the next frame, so this is read afresh each time.
  const isLocked = () => document.pointerLockElement === canvas;
  /** A lock has been asked for, and no frame has seen it yet. It may be granted when it is no longer wanted. */
  let isAwaited = false;
  /** Where the browser gives no lock, as in some frames, the next click goes to the game and dragging still turns. */
  let refused = false;

  function ask(onRefusal?: () => void): void {
    isAwaited = true;
    requestLock(canvas!).catch(() => {
      isAwaited = false;
      onRefusal?.();
    });
  }

  function press(event: PointerEvent): void {
    if (event.target !== canvas || !aiming.value || isLocked() || event.pointerType !== 'mouse' || event.button !== 0)
      return;
    // Safari on phones and tablets has no pointer lock.
    if (typeof canvas.requestPointerLock !== 'function') return;
    if (refused) {
      refused = false;
      return;
    }
    // The click that takes the lock does nothing else.
    event.stopPropagation();
    ask(noteRefusal);
  }

  const ending = new AbortController();
  const { signal: until } = ending;
  window.addEventListener('pointerdown', press, { capture: true, signal: until });
  function noteRefusal(): void {
    refused = true;
  }
  function noteChange(): void {
    if (isLocked()) refused = false;
  }
  document.addEventListener('pointerlockerror', noteRefusal, { signal: until });
  document.addEventListener('pointerlockchange', noteChange, { signal: until });
  ctx.onDispose(() => {
    ending.abort();
    if (isLocked()) document.exitPointerLock();
  });

  ctx.system('update', () => {
    const wanted = ctx.view.firstPerson === true && ctx.input.context === 'play';
    if (isLocked()) {
      // A lock that another plugin took outside first person is left alone.
      if (!wanted && (aiming.peek() || isAwaited)) document.exitPointerLock();
      isAwaited = false;
    }
    aiming.value = wanted;
  });
  ui.style(STYLE);
  ui.hud('centre', () => aiming.value && <div class="crosshair" />, { label: 'Crosshair', priority: 3 });
  return {
    isHeld: () => isLocked() && aiming.peek(),
    take() {
      const isWanted = ctx.view.firstPerson && ctx.input.context === 'play' && ctx.input.device === 'keys';
      if (isWanted && !isLocked()) ask();
    },
  };
}
