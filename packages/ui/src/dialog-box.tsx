import type { Owner } from '@gable/core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { DialogOptions, View } from './api.ts';
import { Boundary } from './boundary.ts';
import { WAYS, controlsIn, cycleFocus, isTextField, moveFocus, takesArrow } from './focus.ts';
import { FINGER, type StrayPresses } from './stray-presses.ts';

export interface Dialog extends Pick<DialogOptions, 'label'> {
  readonly key: number;
  readonly owner: Owner;
  readonly View: View;
  readonly cancel: (() => unknown) | undefined;
  /** Which of its controls had the focus last, and how far it was scrolled. Both outlast being covered. */
  focused: number;
  scrolled: number;
}

interface Props {
  readonly dialog: Dialog;
  readonly box: RefObject<HTMLDivElement | null>;
  readonly strays: StrayPresses;
}

/** A click beside the controls must not take the keyboard out of the dialog. */
function keepFocus(event: MouseEvent): void {
  const control = (event.target as Element).closest('button, input, select, textarea, a');
  if (!control) event.preventDefault();
}

/** The dialog that shows, with its keyboard, its clicks and its focus. */
export function DialogBox({ dialog, box, strays }: Props) {
  /** A button is pressed when Space comes up, which counts only if it also went down here. */
  const spaceAccepted = useRef(false);
  const clicked = useRef(false);

  /** Gives the focus back to the control that had it, or to a neighbour if that one is gone. */
  function restoreFocus(): void {
    const within = box.current!;
    const active = document.activeElement!;
    if (active !== within && within.contains(active) && !active.matches(':disabled')) return;
    const controls = controlsIn(within);
    const control = controls[dialog.focused] ?? controls.at(-1) ?? within;
    // A long text is read from its top, even if its only button is at the end.
    control.focus({ preventScroll: dialog.focused === 0 });
  }

  useLayoutEffect(() => {
    box.current!.scrollTop = dialog.scrolled;
    restoreFocus();
    const observer = new MutationObserver(restoreFocus);
    observer.observe(box.current!, { childList: true, subtree: true, attributeFilter: ['disabled'] });
    return () => observer.disconnect();
  }, []);

  function noteFocus(event: FocusEvent): void {
    const index = controlsIn(box.current!).indexOf(event.target as HTMLElement);
    if (index >= 0) dialog.focused = index;
  }

  function noteScroll(event: Event): void {
    dialog.scrolled = (event.currentTarget as Element).scrollTop;
  }

  /** Comes before the controls' own handlers, and stops Space and Enter that were not meant for them. */
  function sift(event: KeyboardEvent): void {
    const isSpace = event.code === 'Space';
    if (!isSpace && event.key !== 'Enter') return;
    if (isSpace && isTextField(event.target as Element)) return;
    const isStray = strays.rejects(event.code) || event.repeat;
    if (isSpace && !event.repeat) spaceAccepted.current = !isStray;
    if (!isStray) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function keyUp(event: KeyboardEvent): void {
    if (event.code !== 'Space') return;
    if (!spaceAccepted.current) event.preventDefault();
    spaceAccepted.current = false;
  }

  function keyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const way = WAYS.find((one) => event.key === `Arrow${one}`);
    if (event.key === 'Escape') {
      if (!event.repeat) dialog.cancel?.();
    } else if (event.key === 'Tab') {
      strays.noticed();
      cycleFocus(box.current!, event.shiftKey ? -1 : 1);
    } else if (!way || takesArrow(event.target as Element, way)) {
      return;
    } else if (!strays.isHeld(event.code)) {
      strays.noticed();
      moveFocus(box.current!, way);
    }
    event.preventDefault();
  }

  /** Stops a finger that was playing, and the second half of the double click that opened this dialog. */
  function siftClick(event: MouseEvent): void {
    const isSecondHalf = event.detail > 1 && !clicked.current;
    const isStrayTap = (event as PointerEvent).pointerType === 'touch' && strays.rejects(FINGER);
    clicked.current = true;
    if (!isSecondHalf && !isStrayTap) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div class="shade" data-plugin={dialog.owner.id} onMouseDown={keepFocus} onClickCapture={siftClick}>
      <div
        ref={box}
        class="dialog"
        role="dialog"
        aria-modal
        aria-label={dialog.label}
        tabIndex={-1}
        onKeyDownCapture={sift}
        onKeyDown={keyDown}
        onKeyUp={keyUp}
        onFocusIn={noteFocus}
        onScroll={noteScroll}
      >
        <Boundary owner={dialog.owner}>
          <dialog.View />
        </Boundary>
      </div>
    </div>
  );
}
