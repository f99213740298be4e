import type { Owner } from '@gable/core';

/**
 * Long work that only reads the world, from `ctx.job`. When it ends depends on the machine, so use its results for
 * display and not to change the world.
 */
export interface Job {
  /** Whether it has been started and has not yet ended. */
  readonly running: boolean;
  /** Starts it from the beginning. If it is running, it runs once more after that. */
  start(): void;
  /** Drops the run that is under way, and starts another. */
  restart(): void;
  /** Drops the run that is under way, and any that was to follow. */
  cancel(): void;
}

/** The options of `ctx.job`. */
export interface JobOptions {
  /** Gives it some time before each reply to the page too, for results that must be shown at once. False by default. */
  readonly urgent?: boolean;
}

interface Entry {
  readonly owner: string;
  readonly urgent: boolean;
  readonly step: () => unknown;
}

/** Milliseconds. A coarse timer may read no time at all, and turns must still go round. */
const SHORTEST_TURN = 0.01;

/** Shares time among jobs: the next step always goes to the plugin that has had the least. */
export class Jobs {
  readonly #pending = new Set<Entry>();
  /** Milliseconds that each plugin with a pending job is ahead of the one that is furthest behind. */
  readonly #used = new Map<string, number>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  get backlog(): number {
    return this.#pending.size;
  }

  /** The ids of the plugins that have a job under way. */
  get owners(): Set<string> {
    return new Set([...this.#pending].map(({ owner }) => owner));
  }

  add(owner: Owner, name: string, work: () => Iterator<unknown>, { urgent = false }: JobOptions = {}): Job {
    let run: Iterator<unknown> | undefined;
    let again = false;
    let ended = false;
    const step = owner.guard(`job ${name}`, () => {
      if (!run) {
        run = work();
        again = false;
      }
      const current = run;
      if (!current.next().done || run !== current) return;
      run = undefined;
      if (!again) this.#pending.delete(entry);
    });
    const entry = { owner: owner.id, urgent, step };
    const cancel = () => {
      run = undefined;
      this.#pending.delete(entry);
    };
    const start = () => {
      again = true;
      if (!ended) this.#pending.add(entry);
    };
    owner.onDispose(() => {
      ended = true;
      cancel();
    });
    const pending = this.#pending;
    return {
      get running() {
        return pending.has(entry);
      },
      start,
      cancel,
      restart() {
        cancel();
        start();
      },
    };
  }

  /** Steps jobs until the time is up or none is left. Returns whether it did anything. */
  run(milliseconds: number, urgentOnly = false): boolean {
    const used = this.#used;
    let worked = false;
    let started = this.#now();
    const until = started + milliseconds;
    while (started < until) {
      const next = this.#next(urgentOnly);
      if (!next) break;
      next.step();
      worked = true;
      const finished = this.#now();
      const took = Math.max(SHORTEST_TURN, finished - started);
      used.set(next.owner, (used.get(next.owner) ?? 0) + took);
      started = finished;
    }
    if (worked) this.#level();
    return worked;
  }

  /** A job of the plugin that has had the least time. Between equals, an urgent one goes first. */
  #next(urgentOnly: boolean): Entry | undefined {
    let next: Entry | undefined;
    let least = Infinity;
    for (const entry of this.#pending) {
      if (urgentOnly && !entry.urgent) continue;
      const used = this.#used.get(entry.owner) ?? 0;
      if (used > least || (used === least && !entry.urgent)) continue;
      next = entry;
      least = used;
    }
    return next;
  }

  /** So that a plugin which has been idle cannot claim all the time that it missed. */
  #level(): void {
    const least = Math.min(...[...this.owners].map((owner) => this.#used.get(owner) ?? 0));
    for (const [owner, time] of this.#used) this.#used.set(owner, Math.max(0, time - least));
  }
}
