import type { Fault } from '@gable/core';
import {
  type Batch,
  type HostedPlugin,
  type Message,
  type Reply,
  type Signal,
  Timings,
  UNWATCHED_FRAMES,
  type WorkerStart,
  nextTask,
  pluginBehind,
} from '@gable/core/host';
import { Simulation, type SimulationHost } from '../sim/simulation.ts';
import { FrameLog } from './frame-log.ts';
import { Heartbeat } from './heartbeat.ts';
import { JobPump } from './job-pump.ts';

/** Below this many numbers, copying an array costs less than transferring it. */
const SHORTEST_TRANSFER = 1024;

/** A tool that follows the simulation from inside its worker. */
export interface SimulationObserver {
  /** The old world has ended, and the next one's plugins are about to be set up. */
  starting(): void;
  started(sim: Simulation): void;
  ticked(sim: Simulation): void;
}

/** The worker's side of the exchange. It turns each batch into a reply. */
export class SimulationEndpoint {
  observer: SimulationObserver | undefined;
  makeSimulation = (start: WorkerStart, host: SimulationHost): Simulation => new Simulation(start, host);
  readonly #plugins: readonly HostedPlugin[];
  readonly #signal: (signal: Signal) => void;
  readonly #timings: Timings;
  readonly #heartbeat: Heartbeat;
  readonly #frames: FrameLog;
  readonly #rows: Record<'start' | 'messages' | 'tick' | 'hash' | 'reply', number>;
  #world: { readonly sim: Simulation; readonly jobs: JobPump } | undefined;

  /** `plugins` must be in running order, without the engine's own. */
  constructor(plugins: readonly HostedPlugin[], signal: (signal: Signal) => void, timings = new Timings()) {
    this.#plugins = plugins;
    this.#signal = signal;
    this.#timings = timings;
    this.#heartbeat = new Heartbeat(timings, signal);
    this.#frames = new FrameLog(timings);
    this.#rows = {
      start: timings.row('physics', 'start'),
      messages: timings.row('exchange', 'messages'),
      tick: timings.row('engine', 'tick'),
      hash: timings.row('engine', 'hash'),
      reply: timings.row('exchange', 'reply'),
    };
  }

  async exchange(batch: Batch): Promise<{ reply: Reply; transfer: ArrayBufferLike[] }> {
    const timings = this.#timings;
    const frames = this.#frames;
    const { start } = batch;
    this.#world?.jobs.pause();
    this.#heartbeat.beginBatch(batch.announce ?? false);
    if (start) timings.measure(this.#rows.start, () => this.#start(start));
    const { sim, jobs } = this.#world!;

    // What is done for the exchange as a whole is booked to its first and its last tick, or else to the jobs' lane.
    const hashes = this.#play(sim, batch);
    sim.publish();
    const lastFrame = frames.close(batch.ticks > 0 ? 'worker' : 'jobs', sim.tick);

    const jobsRan = batch.finishJobs ? jobs.finish() : jobs.runUrgent();
    if (jobsRan) {
      sim.publish();
      frames.close('jobs', sim.tick);
    }
    // An answer that a job has just made ready arrives through a promise.
    if (sim.hub.unanswered > 0) await nextTask();

    const changes = timings.measure(this.#rows.reply, () => sim.takeChanges(batch.thorough ?? false));
    frames.extend(lastFrame);
    const { outputs, transfer } = sim.hub.take();
    for (const { numbers } of changes?.entities.components ?? []) {
      if (numbers.length > SHORTEST_TRANSFER) transfer.push(numbers.buffer);
    }
    const sendsProfile = !batch.unwatched || frames.size >= UNWATCHED_FRAMES;
    const reply = {
      tick: sim.tick,
      ...(outputs.length > 0 && { outputs }),
      ...(changes && { changes }),
      ...(hashes.length > 0 && { hashes }),
      ...(sendsProfile && { profile: frames.take(sim.counters()) }),
    };
    jobs.resume();
    return { reply, transfer };
  }

  /** Lets a test work on the open world, between two exchanges. */
  visit<T>(work: (sim: Simulation) => T): T {
    const { sim } = this.#world!;
    return sim.visit(() => work(sim));
  }

  /** Blames a plugin for a rejection that nobody handled. Returns whether there was a world to report it in. */
  rejected(reason: unknown): boolean {
    if (!this.#world) return false;
    const { host } = this.#world.sim;
    const culprit = pluginBehind(reason, this.#plugins);
    if (!culprit || host.isOn(culprit)) host.fail(culprit ?? 'worker', 'a promise', reason);
    return true;
  }

  #start(start: WorkerStart): void {
    const timings = this.#timings;
    const fatal = ({ message, plugin, phase }: Fault) =>
      this.#signal({ gable: 'fatal', message: `it trapped (${message})`, row: { plugin, label: phase } });
    this.#world?.sim.dispose();
    this.#frames.clearCounters();
    this.observer?.starting();
    const sim = this.makeSimulation(start, { plugins: this.#plugins, timings, heartbeat: this.#heartbeat.beat, fatal });
    this.#world = { sim, jobs: new JobPump(sim, this.#frames, timings.now, start.jobBudget) };
    this.observer?.started(sim);
  }

  #handle(sim: Simulation, messages: readonly Message[]): void {
    if (messages.length === 0) return;
    this.#timings.measure(this.#rows.messages, () => {
      for (const message of messages) {
        sim.handle(message);
        this.#heartbeat.beat();
      }
    });
  }

  /** Returns the hash of each tick, if the batch asks for them. The last tick's frame is left open. */
  #play(sim: Simulation, { messages, ticks, hash }: Batch): number[] {
    const hashes: number[] = [];
    const tick = () => {
      this.#timings.measure(this.#rows.tick, () => sim.step());
      if (hash) hashes.push(this.#timings.measure(this.#rows.hash, sim.hash));
      this.observer?.ticked(sim);
    };
    let handled = 0;
    for (const [index, { kind }] of messages.entries()) {
      if (kind !== 'tick') continue;
      this.#handle(sim, messages.slice(handled, index));
      handled = index + 1;
      tick();
      this.#frames.close('worker', sim.tick);
    }
    this.#handle(sim, messages.slice(handled));
    for (let done = 0; done < ticks; done++) {
      if (done > 0) this.#frames.close('worker', sim.tick);
      tick();
    }
    return hashes;
  }
}
