import { type Fault, type TimedFrame } from '@gable/core';
import {
  type Batch,
  type HostedPlugin,
  type Reply,
  type Signal,
  Timings,
  UNWATCHED_FRAMES,
  nextTask,
  pluginBehind,
} from '@gable/core/host';
import { Simulation } from './simulation.ts';

/** Milliseconds between the signs of life that long work sends. */
const HEARTBEAT = 200;
/** Milliseconds after which `finishJobs` takes a job to be one that never ends. */
const LONGEST_FINISH = 20_000;
/** Jobs rest while this many outputs or timed frames wait for an exchange, as they will in a hidden tab. */
const MOST_UNSENT = 2000;

/** The worker's side of the exchange. */
export class Server {
  sim: Simulation | undefined;
  readonly #timings: Timings;
  readonly #plugins: readonly HostedPlugin[];
  readonly #signal: (signal: Signal) => void;
  readonly #rows: Record<'start' | 'messages' | 'tick' | 'hash' | 'reply', number>;
  #frames: TimedFrame[] = [];
  #rowsSent = 0;
  #jobBudget = 0;
  #lastBeat = 0;
  #announcing = false;
  #busy = false;
  #jobsScheduled = false;

  constructor(plugins: readonly HostedPlugin[], signal: (signal: Signal) => void, timings = new Timings()) {
    this.#plugins = plugins;
    this.#signal = signal;
    this.#timings = timings;
    this.#rows = {
      start: timings.row('physics', 'start'),
      messages: timings.row('exchange', 'messages'),
      tick: timings.row('engine', 'tick'),
      hash: timings.row('engine', 'hash'),
      reply: timings.row('exchange', 'reply'),
    };
    // Only the engine's own loops give signs of life, so a plugin that loops for ever falls silent.
    timings.onEnter = (row, depth, now) => {
      if (this.#announcing) signal({ gable: 'running', row });
      else if (depth === 0) this.#beat(now);
    };
  }

  async exchange(batch: Batch): Promise<{ reply: Reply; transfer: ArrayBufferLike[] }> {
    const timings = this.#timings;
    const rows = this.#rows;
    this.#busy = true;
    this.#lastBeat = timings.now();
    this.#announce(batch.announce ?? false);
    if (batch.start) timings.measure(rows.start, () => this.#start(batch.start!));
    const sim = this.sim!;
    if (batch.messages.length > 0)
      timings.measure(rows.messages, () => batch.messages.forEach((message) => sim.handle(message)));

    // What is done for the exchange as a whole is booked to its first and its last tick, or else to the jobs' lane.
    const hashes: number[] = [];
    for (let done = 0; done < batch.ticks; done++) {
      if (done > 0) this.#close('worker');
      timings.measure(rows.tick, () => sim.step());
      if (batch.hash) hashes.push(timings.measure(rows.hash, sim.hash));
    }
    sim.publish();
    const early = timings.close(batch.ticks > 0 ? 'worker' : 'jobs', sim.tick);
    this.#frames.push(early);

    if (batch.finishJobs ? this.#finishJobs(sim) : sim.runJobs(this.#jobBudget, true)) {
      sim.publish();
      this.#close('jobs');
    }
    if (sim.hub.unanswered > 0) await nextTask();

    const changes = timings.measure(rows.reply, () => sim.takeChanges());
    const packing = timings.close(early.lane, sim.tick);
    this.#frames[this.#frames.lastIndexOf(early)] = {
      ...early,
      duration: early.duration + packing.duration,
      spans: early.spans.concat(packing.spans),
    };
    const { outputs, transfer } = sim.hub.take();
    for (const { numbers } of changes?.entities.components ?? [])
      if (numbers.length > 1024) transfer.push(numbers.buffer);
    const reply = {
      tick: sim.tick,
      ...(outputs.length > 0 && { outputs }),
      ...(changes && { changes }),
      ...(hashes.length > 0 && { hashes }),
      ...((!batch.unwatched || this.#frames.length >= UNWATCHED_FRAMES) && { profile: this.#takeProfile(sim) }),
    };
    this.#busy = false;
    this.#scheduleJobs();
    return { reply, transfer };
  }

  /** For a rejection that nobody handled. */
  rejected(reason: unknown): boolean {
    const culprit = pluginBehind(reason, this.#plugins);
    if (!culprit || this.sim?.host.isOn(culprit)) this.sim?.host.fail(culprit ?? 'worker', 'a promise', reason);
    return this.sim !== undefined;
  }

  #takeProfile(sim: Simulation): Reply['profile'] {
    const profile = {
      frames: this.#frames,
      rows: this.#timings.rows.slice(this.#rowsSent),
      counters: this.#count(sim),
    };
    this.#frames = [];
    this.#rowsSent = this.#timings.rows.length;
    return profile;
  }

  #start(start: NonNullable<Batch['start']>): void {
    this.sim?.dispose();
    this.#jobBudget = start.jobBudget;
    for (const name in this.#timings.counters) delete this.#timings.counters[name];
    const fatal = ({ message, plugin, phase }: Fault) =>
      this.#signal({ gable: 'fatal', message: `it trapped (${message})`, row: { plugin, label: phase } });
    const heartbeat = () => this.#beat(this.#timings.now());
    this.sim = new Simulation(start, { plugins: this.#plugins, timings: this.#timings, heartbeat, fatal });
  }

  #announce(on: boolean): void {
    if (this.#announcing && !on) this.#signal({ gable: 'running', row: undefined });
    this.#announcing = on;
    this.#timings.onLeave = on ? (row) => this.#signal({ gable: 'running', row }) : undefined;
  }

  #beat(now: number): void {
    if (now - this.#lastBeat < HEARTBEAT) return;
    this.#lastBeat = now;
    this.#signal({ gable: 'alive' });
  }

  #close(lane: 'worker' | 'jobs'): void {
    this.#frames.push(this.#timings.close(lane, this.sim!.tick));
  }

  #finishJobs(sim: Simulation): boolean {
    const worked = sim.jobs.backlog > 0;
    for (
      const until = this.#timings.now() + LONGEST_FINISH;
      this.#timings.now() < until && sim.runJobs(this.#jobBudget);
    ) {
      if (sim.jobs.backlog > 0 && this.#frames.length < MOST_UNSENT) this.#close('jobs');
    }
    return worked;
  }

  #scheduleJobs(): void {
    if (this.#jobsScheduled || this.sim!.jobs.backlog === 0) return;
    this.#jobsScheduled = true;
    void nextTask().then(() => {
      const sim = this.sim!;
      this.#jobsScheduled = false;
      if (this.#busy || Math.max(sim.hub.size, this.#frames.length) >= MOST_UNSENT) return;
      if (sim.runJobs(this.#jobBudget)) this.#close('jobs');
      this.#scheduleJobs();
    });
  }

  #count({ physics, grid, jobs, entities }: Simulation): Record<string, number> {
    return {
      ...this.#timings.counters,
      'physics.bodies': physics.bodies.byEntity.size,
      'physics.awake bodies': physics.bodies.awake,
      'physics.entities': entities.size,
      ...grid.counters(),
      'colliders.regions': physics.terrain.size,
      'engine.job backlog': jobs.backlog,
    };
  }
}
