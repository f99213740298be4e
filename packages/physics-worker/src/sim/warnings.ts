import type { Output, Timings } from '@gable/core/host';
import type { UnheardListener } from './actions.ts';

/** A plugin that makes up a new name in every tick must not fill the worker's memory. */
const MOST_REMEMBERED = 1000;

/** Sends word of plugins' harmless mistakes to the main thread, each once for a world. */
export class Warnings {
  readonly #timings: Timings;
  readonly #send: (output: Output) => void;
  readonly #told = { button: new Set<string>(), vector: new Set<string>(), other: new Set<string>() };

  constructor(timings: Timings, send: (output: Output) => void) {
    this.#timings = timings;
    this.#send = send;
  }

  readonly unheard: UnheardListener = (name, as) => {
    if (!isNew(this.#told[as], name)) return;
    this.#send({ kind: 'unheard', plugin: this.#timings.current ?? 'physics', name: String(name), as });
  };

  /** `cause` is the sentence with which `set` would have refused the value. */
  readonly unsavable = (field: string, cause: string): void => {
    this.warn(`${cause} It was written through write(), and its default is saved instead.`, field);
  };

  /** Only the first warning on a subject is sent. */
  warn(text: string, subject = text): void {
    if (isNew(this.#told.other, subject)) this.#send({ kind: 'warning', text });
  }
}

function isNew(told: Set<string>, name: string): boolean {
  if (told.has(name) || told.size >= MOST_REMEMBERED) return false;
  told.add(name);
  return true;
}
