import type { InputApi } from '@gable/core';

/** How long a control that was playing the game must rest before it works a dialog. */
const REST_MS = 1000;
/** Stands for any finger, wherever it comes down. */
export const FINGER = 'Finger';

/** Tells the presses that were meant for the game, which a dialog has just covered, from those meant for the dialog. */
export class StrayPresses {
  readonly #input: InputApi;
  /** When each control that was playing last came up. It is `Infinity` while the control is down. */
  readonly #used = new Map<string, number>();
  /** The key that presses no button until the player has moved the focus. */
  #barred: string | undefined;
  #fingerAt = -Infinity;
  /** The control that went down last, on any device. */
  latest = '';

  constructor(input: InputApi) {
    this.#input = input;
    input.onControl((control, down) => {
      if (down) this.latest = control;
      if (down && input.context === 'play') this.#used.set(control, Infinity);
      if (!down && this.#used.has(control)) this.#used.set(control, performance.now());
    });
  }

  /** Call it whenever a finger comes down or lifts. */
  noteFinger = (event: PointerEvent): void => {
    if (event.pointerType === 'touch' && this.#input.context === 'play') this.#fingerAt = performance.now();
  };

  /** A dialog that `interrupts` gives no warning, so even a first press may be meant for the game. */
  opened(interrupts: boolean): void {
    this.#barred = undefined;
    if (!interrupts) return;
    const playing = this.#input.actions.filter(({ contexts }) => contexts.includes('play'));
    const bindings = playing.flatMap((action) => action.bindings);
    // If both keys play, Enter still works, so that there is always a key that does.
    this.#barred = ['Space', 'Enter'].find((key) => bindings.includes(key));
    this.#used.set('PadA', performance.now());
    this.#used.set('PadB', performance.now());
    this.#used.set(FINGER, this.#fingerAt);
  }

  /** The player has moved the focus, and so has seen the dialog. */
  noticed(): void {
    this.#barred = undefined;
  }

  /** Whether a control has been down since before the dialog opened. */
  isHeld(control: string): boolean {
    return this.#used.get(control) === Infinity;
  }

  /** Says whether a press is stray. If it is, that control's rest starts again. */
  rejects(control: string): boolean {
    const now = performance.now();
    const used = this.#used.get(control) ?? -Infinity;
    if (now - used < REST_MS) {
      this.#used.set(control, now);
      return true;
    }
    this.#used.delete(control);
    return control === this.#barred;
  }
}
