import * as check from '../check.ts';
import { Cancelled, GableError } from '../errors.ts';
import { nextTask } from '../map/steps.ts';
import type { Timings } from '../profile/timings.ts';
import type { Clock } from './clock.ts';
import type { Link, Work } from './link.ts';
import type { Requests } from './requests.ts';

/** So that a long `tick` neither piles up output nor looks like a hang. */
const MOST_TICKS_A_BATCH = 120;
/** A plugin that sends something for every answer would keep `settle` going for ever. */
const MOST_SETTLING_ROUNDS = 64;
/** Milliseconds after which mail goes without a frame, as in a hidden tab. */
const FRAME_OVERDUE = 100;
/** Seconds that a frame counts for at most while the clock is not running. */
const LONGEST_IDLE_FRAME = 0.25;

export interface PacerParts {
  readonly link: Link;
  readonly clock: Clock;
  readonly requests: Requests;
  readonly timings: Timings;
  /** Whether the worker has acknowledged any world yet. */
  hasStarted(): boolean;
  /** Whether each tick must be hashed. */
  isHashing(): boolean;
  /** Whether the owner is about to call `frame`, so that mail may wait for it. */
  expectsFrames(): boolean;
}

export interface TickOptions {
  /** Whether the pending jobs run to their end after the last tick. True by default. */
  readonly finishJobs?: boolean;
  /** Called when its turn has come. What this posts goes before the first tick. */
  readonly before?: () => void;
  /** Called after each batch, with the ticks that it ran. */
  readonly afterBatch?: (ticks: number) => void;
}

/** Sends one batch and waits for its reply. */
export type Exchange = (work: Work) => Promise<void>;

/** Takes the ticks that the clock gives, and sends them itself, as a replay does between its inputs. */
export interface Script {
  /** How many more ticks it can take. */
  readonly left: number;
  run(ticks: number, exchange: Exchange): Promise<void>;
}

/** Decides when a batch goes, and how many ticks it carries. */
export class Pacer {
  /** Whether frames may send ticks. The owner sets it when it has finished loading. */
  running = false;
  /** While it is set, ticks that are asked for go one to a batch, and this is awaited after each. */
  afterEachTick: (() => unknown) | undefined;
  /** While there is one, every tick goes through it. */
  script: Script | undefined;
  /** Counts the calls of `interrupt`. Long work notes it at its start, and ends when it has changed. */
  interruptions = 0;
  readonly #parts: PacerParts;
  readonly #sendRow: number;
  #lastFrame = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The tail of the queue of those who need the link to themselves, and how many they are. */
  #turn: Promise<unknown> = Promise.resolve();
  #claims = 0;
  /** The one who has the link is waiting for something else, and lets mail go meanwhile. */
  #isLent = false;
  /** Whether the script is at work on a frame's ticks. */
  #scriptRuns = false;

  constructor(parts: PacerParts) {
    this.#parts = parts;
    this.#sendRow = parts.timings.row('exchange', 'send');
  }

  get #live(): boolean {
    return this.running && this.#claims === 0;
  }

  /** Lets a frame's time pass, and returns the seconds that the frame counts for. */
  advance(seconds: number): number {
    return this.#live ? this.#parts.clock.advance(seconds) : Math.min(seconds, LONGEST_IDLE_FRAME);
  }

  /** Sends a frame's batch, unless one is in flight. `watched` says that somebody wants the timings at once. */
  frame(watched: boolean): void {
    const { link, clock } = this.#parts;
    this.#lastFrame = performance.now();
    if (link.flying || this.#claims > 0 || this.#scriptRuns) return;
    if (!this.#parts.hasStarted() && !link.hasMail) return;
    const ticks = this.#live && !link.backedUp ? clock.take(this.script?.left) : 0;
    if (this.script && ticks > 0) return this.#runScript(this.script, ticks);
    const unwatched = this.#live && !clock.stopped && !watched;
    void this.#send(unwatched ? { ticks, unwatched } : { ticks });
  }

  /** There is mail. Sends it soon if no frame does. */
  wake(): void {
    if (this.#timer !== undefined || this.#parts.link.ended) return;
    this.#timer = setTimeout(this.#sendOverdue, this.#parts.expectsFrames() ? FRAME_OVERDUE : 1);
  }

  /** Resolves when the worker has dealt with everything sent so far, and with what the answers led to. */
  settle(): Promise<void> {
    return this.exclusively(() => this.drain());
  }

  tick(count: number, { finishJobs = true, before, afterBatch }: TickOptions = {}): Promise<void> {
    check.integer('The number of ticks', count, 0, 10_000_000);
    const { interruptions } = this;
    return this.exclusively(async () => {
      before?.();
      await this.drain();
      let left = count;
      do {
        if (this.interruptions !== interruptions)
          throw new Cancelled(`Stopped after ${count - left} of ${count} ticks.`);
        const ticks = Math.min(left, this.afterEachTick ? 1 : MOST_TICKS_A_BATCH);
        left -= ticks;
        await this.#forceTicks(ticks, finishJobs && left === 0);
        afterBatch?.(ticks);
      } while (left > 0);
      await this.drain(finishJobs);
    });
  }

  /** Ends every `tick` that has been asked for, after the batch that is under way. */
  interrupt(): void {
    this.interruptions++;
  }

  /** Keeps frames from using the link while `work` does. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    this.#claims++;
    const result = this.#turn.then(work).finally(() => {
      this.#claims--;
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Keeps mail going, with no ticks, until `work` ends, so that it can ask the worker. Call it only within `exclusively`. */
  async lend<T>(work: () => Promise<T>): Promise<T> {
    this.#isLent = true;
    try {
      return await work();
    } finally {
      this.#isLent = false;
    }
  }

  /** Sends one batch and waits for its reply. Call it only within `exclusively`. */
  async exchange(work: Work): Promise<void> {
    const { link, clock } = this.#parts;
    while (this.#isBusy) await this.#clearLink();
    clock.force(work.ticks);
    await this.#send(work);
    if (link.ended) throw link.ended;
    if (work.ticks === 0) return;
    clock.shown = clock.done;
    await this.afterEachTick?.();
  }

  /** The work of `settle`. Call it only within `exclusively`. */
  async drain(finishJobs = false): Promise<void> {
    const { link, requests } = this.#parts;
    for (let round = 0; round < MOST_SETTLING_ROUNDS; round++) {
      const settledBefore = requests.settled;
      if (link.hasMail) await this.exchange({ ticks: 0, finishJobs });
      else await link.flying;
      // Lets whoever awaited an answer act on it.
      if (requests.settled !== settledBefore || round === 0) await nextTask();
      if (link.ended) throw link.ended;
      if (!link.hasMail) return;
    }
  }

  /** Like `drain`, and the checkpoint then also has what the worker would find only later. Call it only within `exclusively`. */
  async gather(): Promise<void> {
    await this.drain();
    await this.exchange({ ticks: 0, thorough: true });
    await this.drain();
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }

  get #isBusy(): boolean {
    const { link } = this.#parts;
    return link.flying !== undefined || (link.backedUp && !link.ended);
  }

  /** Waits for the batch in flight, or else sends one that was queued. */
  #clearLink(): Promise<void> | undefined {
    return this.#parts.link.flying ?? this.#send({ ticks: 0 });
  }

  async #forceTicks(ticks: number, finishJobs: boolean): Promise<void> {
    if (!this.script) return this.exchange({ ticks, finishJobs });
    await this.script.run(ticks, (work) => this.exchange(work));
    if (finishJobs) await this.exchange({ ticks: 0, finishJobs });
  }

  /** It takes its turn on the link but makes no claim, since a claim would stop the clock. */
  #runScript(script: Script, ticks: number): void {
    const { link } = this.#parts;
    const exchange: Exchange = async (work) => {
      while (this.#isBusy) await this.#clearLink();
      await this.#send(work);
      if (link.ended) throw link.ended;
    };
    this.#scriptRuns = true;
    this.#turn = script
      .run(ticks, exchange)
      .catch((error: unknown) => {
        // A GableError means that the world or the worker has gone, and the owner has been told of that.
        if (!(error instanceof GableError)) console.error(error);
      })
      .finally(() => {
        this.#scriptRuns = false;
      });
  }

  readonly #sendOverdue = (): void => {
    const { link, requests } = this.#parts;
    this.#timer = undefined;
    // An answer that takes a job needs another batch to come back with.
    const awaitsAnswer = this.#parts.hasStarted() && requests.waiting > 0;
    if (!link.hasMail && !awaitsAnswer) return;
    const framesFlow = performance.now() - this.#lastFrame < FRAME_OVERDUE;
    const isFree = this.#isLent || (this.#claims === 0 && !framesFlow);
    if (!link.flying && isFree) void this.#send({ ticks: 0 });
    this.wake();
  };

  /** Resolves when the batch has been answered. */
  #send(work: Work): Promise<void> | undefined {
    const { link, timings } = this.#parts;
    timings.enter(this.#sendRow);
    link.send(this.#parts.isHashing() ? { ...work, hash: true } : work);
    timings.leave();
    return link.flying;
  }
}
