import { Hooks } from '../plugin/hooks.ts';

export interface Notice {
  readonly text: string;
  /** `info` by default, which goes away by itself. `fatal` means that the game cannot go on. */
  readonly level?: 'info' | 'warning' | 'error' | 'fatal';
  readonly actions?: readonly { readonly label: string; run(): unknown }[];
}

export interface Progress {
  readonly label: string;
  /** From 0 to 1. */
  readonly share: number;
}

/** What the player should be told. The engine only keeps the list; `@gable/ui` shows it. */
export class Notices {
  shown: readonly Notice[] = [];
  readonly tasks = new Map<string, Progress>();
  readonly changed = new Hooks('notices');

  add(notice: Notice): () => void {
    this.shown = [...this.shown.filter(({ text }) => text !== notice.text), notice].slice(-MOST_SHOWN);
    this.changed.call();
    return () => this.dismiss(notice);
  }

  dismiss = (notice: Notice): void => {
    this.shown = this.shown.filter((other) => other !== notice);
    this.changed.call();
  };

  progress(key: string, label: string, share: number): void {
    if (!(share < 1) && !this.tasks.has(key)) return;
    if (share < 1) this.tasks.set(key, { label, share });
    else this.tasks.delete(key);
    this.changed.call();
  }
}

const MOST_SHOWN = 6;
