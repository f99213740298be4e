import * as check from '../check.ts';
import type { Work } from '../exchange/link.ts';
import { nextTask } from '../map/steps.ts';
import { TICK } from '../math.ts';
import { Clock } from './clock.ts';
import type { Engine } from './engine.ts';

/** So that a long `tick` neither piles up output nor looks like a hang. */
const MOST_TICKS_A_BATCH = 120;
/** A plugin that sends something for every answer would keep `settle` going for ever. */
const MOST_SETTLING_ROUNDS = 64;
/** Milliseconds after which mail goes without a frame, as in a hidden tab. */
const FRAME_OVERDUE = 100;

/** Runs the main thread's phases, and decides when an exchange goes and how many ticks it carries. */
export class Driver {
  readonly clock = new Clock();
  /** Whether frames may send ticks. Not while loading, and not while a replay has the worker. */
  running = false;
  /** While set, every tick is hashed. */
  hashing = false;
  readonly #engine: Engine;
  readonly #frame = { dt: 0, time: 0, tick: 0 };
  readonly #blendRow: number;
  readonly #sendRow: number;
  #lastFrame: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The tail of the queue of those who need the link to themselves. */
  #turn: Promise<unknown> = Promise.resolve();
  #held = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#blendRow = engine.timings.row('engine', 'blend poses');
    this.#sendRow = engine.timings.row('exchange', 'send');
  }

  /** One animation frame, at `now` in milliseconds. It never waits for the worker. */
  frame(now: number): void {
    const { link, host, worlds, profile } = this.#engine;
    const elapsed = Math.max(0, now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    const live = this.running && this.#held === 0;
    this.#update(live ? this.clock.advance(elapsed) : Math.min(elapsed, 0.25));
    if (!link.flying && this.#held === 0 && (worlds.started || link.hasMail)) {
      void this.#send({
        ticks: live && !link.backedUp ? this.clock.take() : 0,
        unwatched: live && !this.clock.paused && !profile.watched,
      });
    }
    if (this.#engine.canvas) host.run('draw', this.#frame);
    this.#engine.closeFrame();
  }

  /** There is mail. Sends it soon if no frame does. */
  wake(): void {
    if (this.#timer !== undefined || this.#engine.link.ended) return;
    const send = () => {
      const { link, hub, worlds } = this.#engine;
      this.#timer = undefined;
      if (!worlds.started || (!link.hasMail && hub.waiting === 0)) return;
      const framesFlow = performance.now() - (this.#lastFrame ?? -Infinity) < FRAME_OVERDUE;
      if (!link.flying && this.#held === 0 && !framesFlow) void this.#send({ ticks: 0 });
      this.wake();
    };
    const framesWillCome = this.#engine.canvas && !document.hidden;
    this.#timer = setTimeout(send, framesWillCome ? FRAME_OVERDUE : 1);
  }

  settle(): Promise<void> {
    return this.exclusively(() => this.#settle());
  }

  tick(count: number, finishJobs = true): Promise<void> {
    check.integer('The number of ticks', count, 0, 10_000_000);
    return this.exclusively(async () => {
      this.#update(0);
      await this.#settle();
      let left = count;
      do {
        const ticks = Math.min(left, MOST_TICKS_A_BATCH);
        left -= ticks;
        await this.exchange({ ticks, finishJobs: finishJobs && left === 0 });
        this.#update(ticks * TICK);
        if (!this.#engine.canvas) this.#engine.closeFrame();
      } while (left > 0);
      await this.#settle(finishJobs);
    });
  }

  /** Keeps frames from using the link while `work` does. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    this.#held++;
    const result = this.#turn.then(work).finally(() => this.#held--);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Sends one batch and waits for its reply. Only within `exclusively`. */
  async exchange(work: Work): Promise<void> {
    const { link } = this.#engine;
    while (link.flying || (link.backedUp && !link.ended)) await (link.flying ?? this.#send({ ticks: 0 }));
    this.clock.force(work.ticks);
    await this.#send(work);
    if (link.ended) throw link.ended;
    if (work.ticks > 0) this.clock.shown = this.clock.done;
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }

  async #settle(finishJobs = false): Promise<void> {
    const { link, hub } = this.#engine;
    for (let round = 0; round < MOST_SETTLING_ROUNDS; round++) {
      const answered = hub.answered;
      if (link.hasMail) await this.exchange({ ticks: 0, finishJobs });
      else await link.flying;
      // Lets whoever awaited an answer act on it.
      if (hub.answered !== answered || round === 0) await nextTask();
      if (link.ended) throw link.ended;
      if (!link.hasMail) return;
    }
  }

  #update(dt: number): void {
    const { host, poses, timings, worlds, input } = this.#engine;
    const frame = this.#frame;
    frame.dt = dt;
    frame.time += dt;
    frame.tick = worlds.checkpoint.tick;
    timings.enter(this.#blendRow);
    poses.blend(this.clock.shown);
    timings.leave();
    host.run('receive', frame);
    host.run('input', frame);
    host.run('update', frame);
    host.run('send', frame);
    input.endFrame();
  }

  /** Resolves when the batch has been answered. */
  #send(work: Work): Promise<void> | undefined {
    const { link, timings } = this.#engine;
    timings.enter(this.#sendRow);
    link.send(this.hashing ? { ...work, hash: true } : work);
    timings.leave();
    return link.flying;
  }
}
