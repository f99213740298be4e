import { type Dispose, type Owner, Registry } from '@gable/core';

/** The work that a task may do in one tick. A bare `yield` is one unit, and `yield n` is n. */
export const TASK_UNITS = 1000;

/**
 * The generator of a `ctx.task`. It yields the units of work that it has just done, and a bare `yield` counts as one.
 */
export type Task = Iterator<number | void, void, void>;

/** Long work that changes the world. It is metered by count, never by the clock, so it replays exactly. */
export class Tasks {
  readonly #running = new Registry<() => unknown>();

  add(owner: Owner, name: string, task: Task): Dispose {
    const end: Dispose = this.#running.add(
      owner,
      owner.guard(`task ${name}`, () => {
        for (let left = TASK_UNITS; left > 0;) {
          const step = task.next();
          if (step.done) return end();
          left -= Math.max(1, step.value || 1);
        }
      }),
    );
    return end;
  }

  run(): void {
    for (const advance of this.#running.items) advance();
  }
}
