import { type Dispose, type MainContext, type Owner, Registry } from '@gable/core';
import { computed, signal } from '@preact/signals';
import type { DialogOptions, View } from './api.ts';
import { type Dialog, DialogBox } from './dialog-box.tsx';
import { WAYS, focusedIn, moveFocus } from './focus.ts';
import { GAP } from './layout/rooms.ts';
import { StrayPresses } from './stray-presses.ts';

/** The stack of modal menus, and the pad controls that work the top one. */
export function createDialogs(ctx: Pick<MainContext, 'input' | 'onDispose'>, root: HTMLElement) {
  const { input } = ctx;
  const top = signal<Dialog | undefined>(undefined);
  const box = { current: null as HTMLDivElement | null };
  const stack: Registry<Dialog> = new Registry(() => {
    top.value = stack.items.at(-1);
    root.classList.toggle('covered', stack.items.length > 0);
  });
  let keys = 0;

  const strays = new StrayPresses(input);
  const ending = new AbortController();
  ctx.onDispose(() => ending.abort());
  for (const type of ['pointerdown', 'pointerup'] as const)
    window.addEventListener(type, strays.noteFinger, { capture: true, signal: ending.signal });

  function onPad(name: string, bindings: string[], run: (within: HTMLElement) => unknown): void {
    const id = name.toLowerCase();
    const button = input.button(`ui.${id}`, { label: `Menu: ${id}`, bindings, contexts: ['menu'] });
    button.onPress(() => {
      if (!box.current) return undefined;
      return run(box.current);
    });
  }
  for (const way of WAYS) {
    const stick = `PadLeftStick${way}`;
    onPad(way, [`Pad${way}`, stick], (within) => {
      if (!strays.isHeld(stick)) moveFocus(within, way);
    });
  }
  onPad('Choose', ['PadA'], (within) => {
    if (!strays.rejects('PadA')) focusedIn(within)?.click();
  });
  onPad('Back', ['PadB', 'PadStart', 'Escape'], () => {
    if (strays.latest === 'PadB' && strays.rejects('PadB')) return undefined;
    return top.peek()?.cancel?.();
  });

  return {
    /** Whether any dialog is open. */
    covered: computed(() => top.value !== undefined),
    /** Keeps dialogs out of this many pixels at the top, where the notices are. */
    leaveAtTop: (pixels: number) => root.style.setProperty('--notices', pixels > 0 ? `${pixels + GAP}px` : '0px'),
    View: () => top.value && <DialogBox key={top.value.key} dialog={top.value} box={box} strays={strays} />,
    open(owner: Owner, View: View, { label, cancel, interrupts = false }: DialogOptions): Dispose {
      strays.opened(interrupts);
      const leave = input.pushContext('menu');
      const remove = stack.add(owner, {
        key: keys++,
        owner,
        label,
        View,
        cancel: cancel && owner.guard('cancel', cancel),
        focused: 0,
        scrolled: 0,
      });
      return owner.onDispose(() => {
        remove();
        leave();
      });
    },
  };
}

export type Dialogs = ReturnType<typeof createDialogs>;
