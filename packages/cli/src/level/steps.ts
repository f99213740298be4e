import { type Place, failedAt } from './place.ts';

/** Does what a script asks for, one step after another, and remembers the line that asked for each. */
export class Steps {
  #last: Promise<unknown> = Promise.resolve();
  /** Why a change failed. No later step runs, since it would work on a map that the script did not mean. */
  #failure: Error | undefined;

  /** Queues a step that the script does not wait for. If it fails, so does every step after it. */
  change(step: () => unknown, place: Place): void {
    this.#last = this.#last.then(async () => {
      if (this.#failure) return;
      try {
        await step();
      } catch (error) {
        this.#failure = error instanceof PlacedError ? failedAt(error.place, error.cause) : failedAt(place, error);
      }
    });
  }

  /** Queues a step whose result the script waits for. The script may catch its failure, and go on. */
  ask<Result>(step: () => Result | Promise<Result>, place: Place): Promise<Result> {
    const result = this.#last.then(async () => {
      if (this.#failure) throw this.#failure;
      try {
        return await step();
      } catch (error) {
        throw failedAt(place, error);
      }
    });
    this.#last = result.catch(() => {});
    // The script gets a promise of its own, so that one which it leaves rejected does not count as handled.
    return result.then((value) => value);
  }
}

/** Thrown by a step that gathers many calls, to name the one that is at fault. */
export class PlacedError extends Error {
  readonly place: Place;

  constructor(place: Place, cause: unknown) {
    super('A step failed.', { cause });
    this.place = place;
  }
}
