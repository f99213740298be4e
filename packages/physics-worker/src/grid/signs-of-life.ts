import { nextTask } from '@gable/core/host';

/** Tells the watchdog that a loop of the engine's, which is sure to end, is getting on. */
export type Beat = () => void;

/** A plugin's calls get signs of life for this many milliseconds on end, and this many calls get them however long they are. */
const PATIENCE = 5000;
const SURE_CALLS = 8;
/** Milliseconds. A task for each call would be felt in each frame. */
const ASK_EVERY = 500;

const silence: Beat = () => {};

/**
 * One large read must not be taken for a hang, but a plugin that reads in a loop for ever must be. So the work that plugins
 * ask for gives signs of life only for a while, and then none until the thread has been back to its event loop.
 */
export class SignsOfLife {
  /** For work that the engine starts by itself, or that the main thread asks for. */
  readonly beat: Beat;
  readonly #now: () => number;
  /** When it last asked for a turn of the event loop, and whether that turn has yet to come. */
  #askedAt = -Infinity;
  #waiting = false;
  #callsSince = 0;

  constructor(beat: Beat, now = () => performance.now()) {
    this.beat = beat;
    this.#now = now;
  }

  /** For one piece of work that a plugin may have asked for. What it returns holds to the end of that work. */
  forCall(): Beat {
    const now = this.#now();
    if (!this.#waiting && now - this.#askedAt >= ASK_EVERY) this.#askForTurn(now);
    this.#callsSince++;
    const overdue = this.#waiting && now - this.#askedAt >= PATIENCE;
    return overdue && this.#callsSince > SURE_CALLS ? silence : this.beat;
  }

  #askForTurn(now: number): void {
    this.#askedAt = now;
    this.#waiting = true;
    this.#callsSince = 0;
    void nextTask().then(() => {
      this.#waiting = false;
    });
  }
}
