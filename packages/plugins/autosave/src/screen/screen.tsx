import { type Dispose, messageOf } from '@gable/core';
import { Attempts, type Ui, type View, signal } from '@gable/ui';
import type { Context } from '../context.ts';
import type { SavedWorld, Saves } from '../contract.ts';

/** What the library's dialogs share, from when the list opens until it closes. */
export class Screen {
  /** There are none until they have been listed. */
  readonly worlds = signal<readonly SavedWorld[] | undefined>(undefined);
  readonly ctx: Context;
  readonly saves: Saves;
  readonly #ui: Ui;
  readonly #attempts = new Attempts();
  readonly #problem = this.#attempts.problem;
  readonly #dialogs: Dispose[] = [];
  readonly #closed: (hasChosen: boolean) => void;

  constructor(ctx: Context, ui: Ui, saves: Saves, closed: (hasChosen: boolean) => void) {
    this.ctx = ctx;
    this.saves = saves;
    this.#ui = ui;
    this.#closed = closed;
  }

  /** Why the last thing that was asked for has failed. */
  readonly Problem = () =>
    this.#problem.value !== '' && (
      <p class="world-problem" role="alert">
        {this.#problem.value}
      </p>
    );

  push(label: string, view: View): void {
    this.#problem.value = '';
    this.#dialogs.push(this.#ui.dialog(view, { label, cancel: this.back }));
  }

  /** Closes the top dialog. */
  readonly back = (): void => {
    this.#problem.value = '';
    this.#dialogs.pop()?.();
    if (this.#dialogs.length === 0) this.#closed(false);
  };

  backToList(): void {
    while (this.#dialogs.length > 1) this.back();
  }

  async refresh(): Promise<void> {
    try {
      this.worlds.value = await this.saves.list();
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
  }

  /** Carries out what the player has asked for. A second press does nothing meanwhile, so it makes no second copy. */
  act(work: () => Promise<unknown>): Promise<void> {
    return this.#attempts.run(work);
  }

  /** Like `act`, for work that opens a world. All the dialogs close once it has. */
  play(open: () => Promise<unknown>): Promise<void> {
    return this.act(async () => {
      await open();
      for (const close of this.#dialogs.splice(0)) close();
      this.#closed(true);
    });
  }
}
