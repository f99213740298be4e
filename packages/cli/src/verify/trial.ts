/** One game without a browser, in which a plugin is tried. The checks work through it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, GableMap, MainContext } from '@gable/core';
import type { HostedGame, WorkerLike } from '@gable/core/host';
import { WorkerCalls } from '../harness/calls.ts';
import { diskFiles } from '../node/files.ts';
import { listFiles } from '../node/list-files.ts';
import { startHeadless } from '../node/host.ts';
import { Halt, type Mishap, mishapOf, mishapOfFault } from './faults.ts';
import type { Job, News } from './job.ts';
import { watchTimers } from './leftovers.ts';
import { type Declaration, Places } from './places.ts';
import { Player, type Repertoire } from './player.ts';
import type { Experiment, ProbeCalls, Trace } from './probe/launcher.ts';
import type { Variables } from './probe/variables.ts';
import { watchStopErrors } from './stop-errors.ts';

/** A play that was recorded, and what the worker saw of it. */
export interface Take {
  readonly name: string;
  readonly trace: Trace;
  /** The plugins' variables at module level, just before it. */
  readonly modules: Variables;
  /** The saved game at its end. */
  readonly end: GableMap;
}

const PROBE = new URL('./probe/launcher.js', import.meta.url);

/** Reads the project's files. What is written stays in memory, so that no command can change the disk. */
export function scratchFiles(root: string): Files {
  const written = new Map<string, Uint8Array>();
  const onDisk = (name: string) => (existsSync(join(root, 'public', name)) ? join(root, 'public', name) : name);
  return {
    read: async (name) => written.get(name) ?? diskFiles.read(onDisk(name)),
    async write(name, contents) {
      written.set(name, typeof contents === 'string' ? new TextEncoder().encode(contents) : contents);
    },
    list: () => listFiles(join(root, 'public')),
  };
}

export class Trial {
  readonly job: Job;
  readonly plugin: string;
  readonly users: readonly string[];
  readonly places: Places;
  readonly tell: (news: News) => void;
  readonly probe = new WorkerCalls<ProbeCalls>();
  readonly leftovers = watchTimers();
  readonly stopErrors = watchStopErrors();
  readonly log: string[] = [];
  game!: HostedGame;
  ctx!: MainContext;
  player: Player | undefined;
  repertoire: Repertoire = { moves: [], refused: [], gaps: [] };
  /** The saved game that play begins with. */
  start!: GableMap;
  take!: Take;
  /** Whether a replay in the same worker is known to give the same play. Other checks rest on that. */
  isRepeatable = false;
  /** Whether a load is known to change the world. A restart then does so too, for the same cause. */
  isChangedByLoad = false;
  /** Whether a box stands in for the player. */
  hasStandIn = false;
  readonly #strays: Mishap[] = [];
  #faultsSeen = 0;
  #declarations: Declaration[] | undefined;

  constructor(job: Job, tell: (news: News) => void) {
    this.job = job;
    this.plugin = job.plugin;
    this.users = job.users;
    this.places = new Places(job.bundle, job.folders);
    this.tell = tell;
    process.on('uncaughtException', (error) => this.#strays.push(mishapOf(error, 'in a callback with no guard')));
    process.on('unhandledRejection', (reason) => {
      if (!this.game?.claimRejection(reason)) this.#strays.push(mishapOf(reason, 'in a promise'));
    });
  }

  /** The variables of all the plugins' worker halves. */
  get declarations(): Declaration[] {
    this.#declarations ??= this.places.declarationsIn('worker.mjs');
    return this.#declarations;
  }

  async begin(): Promise<void> {
    const options = { files: scratchFiles(this.job.root), launcher: PROBE, wrapWorker: this.#watch };
    try {
      this.game = await startHeadless(this.job.bundle, { ...options, log: (text) => this.log.push(text) });
    } catch (error) {
      throw new Halt(mishapOf(error, 'as it loaded'));
    }
    this.ctx = this.game.context;
    this.player = new Player(this);
    this.game.frameEachTick();
    this.checkFaults();
  }

  /** Throws a Halt for the first thing that has gone wrong since the last call. */
  checkFaults(): void {
    const faults = this.game?.faults ?? [];
    const fault = faults[this.#faultsSeen];
    const stray = this.#strays.splice(0)[0];
    const first = fault ? mishapOfFault(fault) : stray;
    this.#faultsSeen = faults.length;
    this.tell({ kind: 'progress' });
    if (first) throw new Halt(first);
  }

  async tick(count: number): Promise<void> {
    await this.ctx.clock.tick(count);
    this.checkFaults();
  }

  play(ticks: number): Promise<void> {
    return this.player!.play(this.repertoire, this.job.seed, ticks);
  }

  async open(map: GableMap): Promise<void> {
    await this.ctx.map.open(map, { play: true });
    await this.tick(0);
  }

  async switch(on: boolean): Promise<void> {
    this.ctx.plugins.switch(this.plugin, on);
    await this.tick(0);
  }

  /** The whole saved game, with every change so far. */
  async snapshot(): Promise<GableMap> {
    await this.game.catchUp();
    return this.ctx.map.snapshot({ session: true });
  }

  moduleVariables(): Promise<Variables> {
    const names = this.declarations.filter(({ isTopLevel }) => isTopLevel).map(({ name }) => name);
    return this.probe.call('moduleVariables', names);
  }

  /** Records the seeded play, from the start. */
  async record(experiment: Omit<Experiment, 'plugin'> = {}): Promise<Take> {
    await this.open(this.start);
    const modules = await this.moduleVariables();
    await this.probe.call('follow', { plugin: this.plugin, ...experiment });
    await this.ctx.recordings.start();
    await this.play(this.job.ticks);
    const { name, ticks } = await this.ctx.recordings.stop();
    const trace = await this.probe.call('finish');
    // A plugin that opens another world ends the recording there.
    return { name, trace: { ...trace, ticks: trace.ticks.slice(0, ticks) }, modules, end: await this.snapshot() };
  }

  async replay({ name }: Take, experiment: Omit<Experiment, 'plugin'> = {}): Promise<Trace> {
    await this.probe.call('follow', { plugin: this.plugin, ...experiment });
    await this.ctx.run(`replay ${name}`);
    const trace = await this.probe.call('finish');
    await this.tick(0);
    return trace;
  }

  /** Does something with the plugin off, to learn what happens without it. */
  async without<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.switch(false);
    const result = await work();
    await this.switch(true);
    return result;
  }

  /** Switches everything on again after a check has halted. */
  async recover(): Promise<void> {
    if (this.ctx.recordings.making) await this.ctx.recordings.stop();
    await this.probe.call('finish');
    await this.ctx.map.open(this.start, { play: true });
    for (const { id, state } of this.ctx.plugins.list()) if (state !== 'on') this.ctx.plugins.switch(id, true);
    await this.tick(0);
  }

  readonly #watch = (worker: WorkerLike): WorkerLike => {
    let isEnded = false;
    worker.addEventListener('message', () => this.tell({ kind: 'alive' }));
    worker.addEventListener('error', (event) => {
      const cause = new Error(`The worker died: ${(event as ErrorEvent).message}`);
      if (!isEnded) this.#strays.push(mishapOf(cause, 'on the worker thread'));
    });
    function terminate(): void {
      isEnded = true;
      worker.terminate();
    }
    return this.probe.watch({ ...worker, terminate });
  };
}
