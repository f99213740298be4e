/** Keeps track of what code on the main thread starts and does not end. It runs in Node and on the page. */
import { stackHere } from './stack.ts';

export type LeftoverKind = 'setTimeout' | 'setInterval' | 'requestAnimationFrame' | 'listener' | 'observer' | 'element';

export interface Leftover {
  readonly kind: LeftoverKind;
  /** What it is, in words. */
  readonly what: string;
  /** Where it was started. */
  readonly stack: string;
}

interface Entry extends Leftover {
  readonly isLive: () => boolean;
}

type Callback = (...args: unknown[]) => unknown;

/** A timeout this short is left to run out, since whether it is still waiting would depend on the machine's speed. */
const BRIEF_MS = 100;
const realTimeout = setTimeout.bind(globalThis);
const pause = (ms: number) => new Promise((resolve) => realTimeout(resolve, ms));

/** Replaces a function by one that is given the real one, bound to its `this`. */
export function intercept(owner: object, name: string, stand: (real: Callback, self: never, args: never) => unknown) {
  const real = Reflect.get(owner, name) as Callback;
  function replacement(this: never, ...args: unknown[]): unknown {
    return stand(real.bind(this), this, args as never);
  }
  Reflect.set(owner, name, replacement);
}

export class Leftovers {
  readonly #entries = new Set<Entry>();
  #isWatching = true;

  /** Notes something that has been started, and returns what notes its end. */
  note(kind: LeftoverKind, what: string, isLive = () => true): () => void {
    if (!this.#isWatching) return () => {};
    const entry = { kind, what, stack: stackHere(), isLive };
    this.#entries.add(entry);
    return () => this.#entries.delete(entry);
  }

  /** Follows a function that sets a timer, and the ones that clear it. */
  watchTimers(kind: LeftoverKind, clearers: readonly string[]): void {
    const ends = new Map<unknown, () => void>();
    function end(timer: unknown): void {
      ends.get(timer)?.();
      ends.delete(timer);
    }
    intercept(globalThis, kind, (real, _, [callback, ...rest]: [Callback, ...unknown[]]) => {
      const run = (...args: unknown[]) => {
        if (kind !== 'setInterval') end(timer);
        return callback(...args);
      };
      const timer = real(run, ...rest);
      const delay = typeof rest[0] === 'number' ? ` of ${rest[0]} ms` : '';
      ends.set(timer, this.note(kind, `A ${kind}${delay}`));
      return timer;
    });
    for (const name of clearers) {
      intercept(globalThis, name, (real, _, [timer]: [unknown]) => {
        end(timer);
        return real(timer);
      });
    }
  }

  /** What is still there once brief timers have had their time. `isWanted` is asked first, so that nothing else is waited for. */
  async find(isWanted: (leftover: Leftover) => boolean = () => true): Promise<Leftover[]> {
    const live = () => [...this.#entries].filter((entry) => entry.isLive() && isWanted(entry));
    if (live().length === 0) return [];
    // Timers fire in the order in which they are due, so the brief ones fire before this however slow the machine is.
    await pause(BRIEF_MS + 1);
    return live().map(({ kind, what, stack }) => ({ kind, what, stack }));
  }

  /** Stops taking stacks, which would count as the plugins' time. */
  standDown(): void {
    this.#isWatching = false;
  }
}

export function watchTimers(): Leftovers {
  const leftovers = new Leftovers();
  for (const kind of ['setTimeout', 'setInterval'] as const)
    leftovers.watchTimers(kind, ['clearTimeout', 'clearInterval']);
  return leftovers;
}
