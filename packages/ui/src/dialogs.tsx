import { type Dispose, type MainContext, type Owner, Registry } from '@gable/core';
import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Ui, View } from './api.ts';
import { Boundary } from './boundary.ts';
import { type Way, controlsIn, cycleFocus, focusedIn, moveFocus } from './focus.ts';

interface Dialog {
  readonly key: number;
  readonly owner: Owner;
  readonly label: string;
  readonly View: View;
  readonly cancel: (() => unknown) | undefined;
  /** Which control had the focus when another dialog covered this one. */
  focused: number;
}

const WAYS: readonly Way[] = ['Up', 'Down', 'Left', 'Right'];

/** A click beside the controls must not take the keyboard out of the dialog. */
function keepFocus(event: MouseEvent): void {
  const control = (event.target as Element).closest('button, input, select, a');
  if (!control) event.preventDefault();
}

/** The stack of modal menus, and the keys and pad controls that work the top one. */
export function createDialogs({ input }: Pick<MainContext, 'input'>, root: HTMLElement) {
  const top = signal<Dialog | undefined>(undefined);
  const box = { current: null as HTMLDivElement | null };
  const stack: Registry<Dialog> = new Registry(() => {
    const covered = top.peek();
    if (covered && box.current) {
      const focused = controlsIn(box.current).indexOf(document.activeElement as HTMLElement);
      covered.focused = Math.max(0, focused);
    }
    top.value = stack.items.at(-1);
    root.classList.toggle('covered', stack.items.length > 0);
  });
  let keys = 0;

  const cancelTop = () => top.peek()?.cancel?.();

  function onPad(name: string, bindings: string[], run: (within: HTMLElement) => unknown): void {
    const id = name.toLowerCase();
    const button = input.button(`ui.${id}`, { label: `Menu: ${id}`, bindings, contexts: ['menu'] });
    button.onPress(() => {
      if (!box.current) return undefined;
      return run(box.current);
    });
  }
  for (const way of WAYS) onPad(way, [`Pad${way}`, `PadLeftStick${way}`], (within) => moveFocus(within, way));
  onPad('Choose', ['PadA'], (within) => focusedIn(within)?.click());
  onPad('Back', ['PadB', 'PadStart', 'Escape'], cancelTop);

  function keyDown(event: KeyboardEvent): void {
    const way = WAYS.find((one) => event.key === `Arrow${one}`);
    const typing = (event.target as Element).matches('select, input:not([type=range], [type=checkbox])');
    if (event.key === 'Tab') {
      cycleFocus(box.current!, event.shiftKey ? -1 : 1);
    } else if (event.key === 'Escape') {
      if (!event.repeat) cancelTop();
    } else if (way && !typing) {
      moveFocus(box.current!, way);
    } else {
      return;
    }
    event.preventDefault();
  }

  function Shown({ dialog }: { dialog: Dialog }) {
    useLayoutEffect(() => {
      const control = controlsIn(box.current!)[dialog.focused] ?? box.current!;
      control.focus();
    }, []);
    return (
      <div class="shade" data-plugin={dialog.owner.id} onMouseDown={keepFocus}>
        <div
          ref={box}
          class="dialog"
          role="dialog"
          aria-modal
          aria-label={dialog.label}
          tabIndex={-1}
          onKeyDown={keyDown}
        >
          <Boundary owner={dialog.owner}>
            <dialog.View />
          </Boundary>
        </div>
      </div>
    );
  }

  return {
    View: () => top.value && <Shown key={top.value.key} dialog={top.value} />,
    open(owner: Owner, View: View, { label, cancel }: Parameters<Ui['dialog']>[1]): Dispose {
      const leave = input.pushContext('menu');
      const remove = stack.add(owner, {
        key: keys++,
        owner,
        label,
        View,
        cancel: cancel && owner.guard('cancel', cancel),
        focused: 0,
      });
      return owner.onDispose(() => {
        remove();
        leave();
      });
    },
  };
}
