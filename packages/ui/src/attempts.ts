import { messageOf } from '@gable/core';
import { type Signal, signal } from '@preact/signals';

/** Carries out what a player asks for in a dialog, one thing at a time, and keeps the reason for a failure. */
export class Attempts {
  /** Why the last attempt has failed, for a view to show. It is empty otherwise. */
  readonly problem: Signal<string> = signal('');
  #isBusy = false;

  /** Runs `work`, unless earlier work is still running, so a second press does nothing. It never rejects. */
  async run(work: () => unknown): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.problem.value = '';
    try {
      await work();
    } catch (error) {
      this.problem.value = messageOf(error);
    }
    this.#isBusy = false;
  }
}
