import { Hooks } from '../plugin/hooks.ts';

/** A message for the player, for `ctx.notify`. */
export interface Notice {
  /** What it says. It replaces an earlier notice with the same text. */
  readonly text: string;
  /** How serious it is. `info` is the default, and goes away by itself. `fatal` means that the game cannot go on. */
  readonly level?: 'info' | 'warning' | 'error' | 'fatal';
  /** Buttons to show with it. A notice that has some is dismissed when its plugin stops. */
  readonly actions?: readonly {
    /** The text on the button. */
    readonly label: string;
    /** Called when the button is pressed. */
    run(): unknown;
  }[];
}

/** A loading bar that `ctx.progress` has opened. */
export interface Progress {
  /** Says what is being loaded. */
  readonly label: string;
  /** How much is done, from 0 to 1. */
  readonly share: number;
  /** `picture` keeps the loading screen over the world at the start. Without it, only play waits for the task. */
  readonly holds?: 'picture';
}

/** What the player should be told. The engine only keeps the list; `@gable/ui` shows it. */
export class Notices {
  shown: readonly Notice[] = [];
  readonly tasks = new Map<string, Progress>();
  readonly changed = new Hooks('notices');

  /** Whether the world should stay hidden, if the game is still starting. */
  get holdsPicture(): boolean {
    return [...this.tasks.values()].some(({ holds }) => holds === 'picture');
  }

  add(notice: Notice): () => void {
    this.shown = [...this.shown.filter(({ text }) => text !== notice.text), notice].slice(-MOST_SHOWN);
    this.changed.call();
    return () => this.dismiss(notice);
  }

  dismiss = (notice: Notice): void => {
    this.shown = this.shown.filter((other) => other !== notice);
    this.changed.call();
  };

  progress(key: string, label: string, share: number, holds?: Progress['holds']): void {
    if (!(share < 1) && !this.tasks.has(key)) return;
    if (share < 1) this.tasks.set(key, { label, share, ...(holds && { holds }) });
    else this.tasks.delete(key);
    this.changed.call();
  }
}

const MOST_SHOWN = 6;
