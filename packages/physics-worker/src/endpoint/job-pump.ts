import { nextTask } from '@gable/core/host';
import type { Simulation } from '../sim/simulation.ts';
import type { FrameLog } from './frame-log.ts';

/** Milliseconds after which `finish` takes a job to be one that never ends. */
const LONGEST_FINISH = 20_000;
/** Jobs rest while this many outputs or timed frames wait for an exchange, as they will in a hidden tab. */
const MOST_UNSENT = 2000;

type JobSource = Pick<Simulation, 'runJobs' | 'jobs' | 'hub' | 'tick'>;

/** Gives one world's jobs the time between exchanges, in slices so short that the next batch hardly waits. */
export class JobPump {
  readonly #sim: JobSource;
  readonly #frames: FrameLog;
  readonly #now: () => number;
  /** Milliseconds. */
  readonly #slice: number;
  #paused = true;
  #scheduled = false;

  constructor(sim: JobSource, frames: FrameLog, now: () => number, slice: number) {
    this.#sim = sim;
    this.#frames = frames;
    this.#now = now;
    this.#slice = slice;
  }

  /** A batch is being dealt with, or the world has been replaced. */
  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#schedule();
  }

  /** One slice for the jobs whose results must go with this reply. Returns whether there were any. */
  runUrgent(): boolean {
    return this.#sim.runJobs(this.#slice, true);
  }

  /** Runs all the jobs to their end. Returns whether there were any. */
  finish(): boolean {
    const sim = this.#sim;
    const hadWork = sim.jobs.backlog > 0;
    const until = this.#now() + LONGEST_FINISH;
    while (sim.jobs.backlog > 0 && this.#now() < until) {
      const worked = sim.runJobs(this.#slice);
      if (!worked) break;
      if (sim.jobs.backlog > 0 && this.#frames.size < MOST_UNSENT) this.#frames.close('jobs', sim.tick);
    }
    return hadWork;
  }

  #schedule(): void {
    if (this.#scheduled || this.#sim.jobs.backlog === 0) return;
    this.#scheduled = true;
    void nextTask().then(this.#runSlice);
  }

  readonly #runSlice = (): void => {
    const sim = this.#sim;
    this.#scheduled = false;
    if (this.#paused || Math.max(sim.hub.size, this.#frames.size) >= MOST_UNSENT) return;
    const worked = sim.runJobs(this.#slice);
    if (worked) this.#frames.close('jobs', sim.tick);
    this.#schedule();
  };
}
