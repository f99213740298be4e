import { type MainContext, clamp, messageOf } from '@gable/core';
import { signal } from '@gable/ui';

const MOST_LINES = 200;

export interface Line {
  readonly key: number;
  readonly kind: 'dim' | 'answer' | 'error';
  readonly text: string;
}

type Runner = Pick<MainContext, 'runInWords' | 'commands' | 'clock'>;

/** What has been typed and answered. It lasts while the console is closed. */
export class Session {
  readonly lines = signal<readonly Line[]>([]);
  /** The lines that have not been answered yet, oldest first. */
  readonly running = signal<readonly Line[]>([]);
  readonly #ctx: Runner;
  readonly #history: string[] = [];
  #recalled = 0;
  #printed = 0;

  constructor(ctx: Runner) {
    this.#ctx = ctx;
    this.print('dim', 'Type "help", or "help NAME". Tab completes a name.');
  }

  print(kind: Line['kind'], text: string): Line {
    const line = { key: this.#printed, kind, text };
    this.#printed++;
    this.lines.value = [...this.lines.value, line].slice(-MOST_LINES);
    return line;
  }

  async run(text: string): Promise<void> {
    this.#history.push(text);
    this.#recalled = this.#history.length;
    const asked = { ...this.print('dim', `> ${text}`), text };
    this.running.value = [...this.running.value, asked];
    try {
      const { answer, words } = await this.#ctx.runInWords(text);
      this.print('answer', words ?? (answer === null ? 'Done.' : JSON.stringify(answer)));
    } catch (error) {
      this.print('error', messageOf(error));
    }
    this.running.value = this.running.value.filter((line) => line !== asked);
  }

  stop = (): void => this.#ctx.clock.interrupt();

  /** Steps through the earlier lines. After the newest comes an empty one. */
  recall(step: number): string {
    this.#recalled = clamp(this.#recalled + step, 0, this.#history.length);
    return this.#history[this.#recalled] ?? '';
  }

  /** Completes a command's name, also after "help". If several fit, it lists them. */
  complete(typed: string): string {
    const before = /^help +/.exec(typed)?.[0] ?? '';
    const names = this.#ctx.commands().map(({ name }) => name);
    const matches = names.filter((name) => name.startsWith(typed.slice(before.length)));
    if (matches.length === 1) return `${before}${matches[0]} `;
    if (matches.length > 1) this.print('dim', matches.join('  '));
    return typed;
  }
}
