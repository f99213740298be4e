/** A server and its players in one thread, on stepped time, in which a plugin is tried online. */
import { join } from 'node:path';
import { setEnvironmentData } from 'node:worker_threads';
import { type Contract, type Fault, type GableMap, HOST, type MainContext, type Port } from '@gable/core';
import type { HostedGame, WorkerLike } from '@gable/core/host';
import { HostedWorld, MAIN_WORLD, newRecord } from '@gable/net/host';
import { WorkerCalls } from '../../harness/calls.ts';
import { Stepper } from '../../harness/stepper.ts';
import { joinAsPlayer } from '../../harness/test-player.ts';
import type { TestPlayer } from '../../harness/together.ts';
import { startWorker } from '../../node/host.ts';
import { serverGameOf } from '../../node/server-game.ts';
import { Halt, type Mishap, mishapOf } from '../faults.ts';
import type { Job, News } from '../job.ts';
import type { Places } from '../places.ts';
import { sentence } from '../report.ts';
import { type Trial, scratchFiles } from '../trial.ts';
import type { OnlineProbeCalls } from './probe.ts';
import { TRIED_PLUGIN } from './terms.ts';

export type Probe = WorkerCalls<OnlineProbeCalls>;

/** The server, or a player's machine. */
interface Machine {
  /** As a report names it, like `the guest`. */
  readonly name: string;
  readonly probe: Probe;
  readonly faults: readonly Fault[];
}

export interface Participant extends Machine {
  readonly game: TestPlayer;
  readonly ctx: MainContext;
}

/** A halt that knows on whose machine it was. */
export class OnlineHalt extends Halt {
  readonly machine: Machine | undefined;

  constructor(mishap: Mishap, machine?: Machine) {
    super(mishap);
    this.machine = machine;
  }
}

const PROBE = new URL('./probe.js', import.meta.url);
/** Ticks that the guest's round trip takes, so that predictions are made and taken back. */
export const GUEST_LAG = 6;

export class OnlineTrial {
  readonly job: Job;
  readonly places: Places;
  readonly server = { name: 'the server', probe: new WorkerCalls<OnlineProbeCalls>(), faults: [] as Fault[] };
  /** Those who are in the world. */
  readonly players = new Set<Participant>();
  /** Sentences on what was seen and is no fault, or could not be tried. */
  readonly notes: string[] = [];
  world!: HostedWorld;
  /** The last thing that was done. */
  last: string | undefined;
  readonly #tell: (news: News) => void;
  readonly #stepper = new Stepper(() => this.world.step(1));
  readonly #strays: Mishap[] = [];
  readonly #faultsSeen = new Set<Fault>();
  #hasHostLeft = false;

  constructor({ job, places, tell }: Trial) {
    this.job = job;
    this.places = places;
    this.#tell = tell;
    setEnvironmentData(TRIED_PLUGIN, job.plugin);
    process.on('uncaughtException', (error) => this.#strays.push(mishapOf(error, 'in a callback with no guard')));
    process.on('unhandledRejection', (reason) => this.#rejected(reason));
  }

  get contracts(): readonly Contract[] {
    return this.world.supervisor.contracts;
  }

  get contract(): Contract {
    return this.contracts.find(({ id }) => id === this.job.plugin)!;
  }

  /** Starts the server and both players. */
  async begin(map: GableMap): Promise<{ host: Participant; guest: Participant }> {
    const { bundle } = this.job;
    const connect = () => this.#watch(startWorker(join(bundle, 'worker.mjs'), PROBE), this.server.probe);
    this.world = await HostedWorld.open({
      game: { ...(await serverGameOf(bundle)), connect },
      map,
      record: newRecord({ id: MAIN_WORLD, owner: null }),
      failed: (fault) => this.server.faults.push(fault),
    });
    this.checkFaults();
    const host = await this.#join('host', 0);
    const guest = await this.#join('guest', GUEST_LAG);
    return { host, guest };
  }

  async tick(count: number): Promise<void> {
    await this.#stepper.ticks(count);
    this.checkFaults();
  }

  async leave(player: Participant): Promise<void> {
    this.last = `${player.name} left`;
    this.#hasHostLeft ||= player.game.id === HOST;
    this.players.delete(player);
    await player.game.leave();
  }

  /** Throws for the first thing that has gone wrong since the last call. */
  checkFaults(): void {
    this.#tell({ kind: 'progress' });
    for (const machine of [this.server, ...this.players]) {
      const fault = machine.faults.find((one) => !this.#faultsSeen.has(one));
      if (!fault) continue;
      this.#faultsSeen.add(fault);
      const where = `in ${fault.phase} ${this.#placeOf(fault, machine)}`;
      if (!this.#isExcused(fault, machine)) throw new OnlineHalt({ ...fault, where }, machine);
      const when = this.#hasHostLeft ? ' while the host is away' : '';
      this.notes.push(`It works for the host. It fails ${where}${when}: ${sentence(fault.message)}`);
    }
    const stray = this.#strays.shift();
    if (stray) throw new OnlineHalt(stray);
  }

  /** A plugin that says nothing of playing together has only to work for the host. */
  #isExcused({ plugin }: Fault, machine: Machine): boolean {
    const { id, runs, ports } = this.contract;
    const declaresNothing = runs === undefined && Object.values<Port>(ports).every(({ route }) => !route);
    return plugin === id && declaresNothing && (machine.name === 'the guest' || this.#hasHostLeft);
  }

  #placeOf({ thread }: Fault, machine: Machine): string {
    if (machine === this.server) return 'on the server';
    return thread === 'worker' ? `in ${machine.name}'s replica` : `on ${machine.name}'s page`;
  }

  async #join(role: 'host' | 'guest', lag: number): Promise<Participant> {
    const { bundle, root } = this.job;
    const probe: Probe = new WorkerCalls();
    const headless = { play: true, files: scratchFiles(root), launcher: PROBE };
    const venue = { folder: bundle, world: this.world, stepper: this.#stepper, headless };
    const wrapWorker = (worker: WorkerLike) => this.#watch(worker, probe);
    const game = await joinAsPlayer(venue, this.players.size + 1, { role, lag, wrapWorker });
    const player = { name: `the ${role}`, probe, faults: game.faults, game, ctx: game.context };
    this.players.add(player);
    this.checkFaults();
    return player;
  }

  #rejected(reason: unknown): void {
    const games = [...this.players].map(({ game }) => game as Partial<Pick<HostedGame, 'claimRejection'>>);
    // A page lets a request that was cancelled go uncaught, and a guest's often are.
    if ((reason as Error | undefined)?.name === 'Cancelled') return;
    if (!games.some((game) => game.claimRejection?.(reason))) this.#strays.push(mishapOf(reason, 'in a promise'));
  }

  #watch(worker: WorkerLike, probe: Probe): WorkerLike {
    worker.addEventListener('message', () => this.#tell({ kind: 'alive' }));
    return probe.watch(worker);
  }
}
