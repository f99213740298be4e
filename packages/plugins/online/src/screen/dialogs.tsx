import type { Dispose } from '@gable/core';
import type camera from '@gable/plugin-camera';
import { Attempts, type Ui, type View } from '@gable/ui';
import type { Context } from '../context.ts';

export interface PushOptions {
  /** What Escape does. By default it goes back, and with `null` it does nothing. */
  readonly cancel?: (() => unknown) | null;
  readonly interrupts?: boolean;
}

/** The plugin's stack of dialogs. */
export class Dialogs {
  readonly #ctx: Context;
  readonly #ui: Ui;
  readonly #attempts = new Attempts();
  readonly #problem = this.#attempts.problem;
  readonly #stack: Dispose[] = [];

  constructor(ctx: Context, ui: Ui) {
    this.#ctx = ctx;
    this.#ui = ui;
  }

  get isOpen(): boolean {
    return this.#stack.length > 0;
  }

  /** A gamepad cannot type, so a field then needs keys to press. */
  get hasPad(): boolean {
    return this.#ctx.input.device === 'pad';
  }

  /** Why the last thing that was asked for has failed. */
  readonly Problem = () =>
    this.#problem.value !== '' && (
      <p class="online-problem" role="alert">
        {this.#problem.value}
      </p>
    );

  clearProblem(): void {
    this.#problem.value = '';
  }

  push(label: string, view: View, { cancel = this.back, interrupts = false }: PushOptions = {}): void {
    this.#problem.value = '';
    this.#stack.push(this.#ui.dialog(view, { label, interrupts, ...(cancel && { cancel }) }));
  }

  /** Shows a dialog in place of all that are open. */
  replace(label: string, view: View, options?: PushOptions): void {
    const replaced = this.#stack.splice(0);
    this.push(label, view, options);
    for (const remove of replaced) remove();
  }

  /** Closes the top dialog. */
  readonly back = (): void => this.#keep(this.#stack.length - 1);

  readonly close = (): void => this.#keep(0);

  /** Carries out what the player has asked for, and shows why if it fails. A second press meanwhile does nothing. */
  act(work: () => unknown): Promise<void> {
    return this.#attempts.run(work);
  }

  #keep(count: number): void {
    if (!this.isOpen) return;
    this.#problem.value = '';
    for (const remove of this.#stack.splice(count)) remove();
    if (!this.isOpen) this.#ctx.find<typeof camera>('camera')?.service.lockPointer();
  }
}
