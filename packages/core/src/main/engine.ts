import { Entities } from '../ecs/entities.ts';
import type { GableError } from '../errors.ts';
import type { WorkerLike, WorkerLost } from '../exchange/connection.ts';
import { Link } from '../exchange/link.ts';
import { type Batch, type Message, type Reply, sizeOf } from '../exchange/protocol.ts';
import { writeMap } from '../map/write.ts';
import type { Configured } from '../plugin/contract.ts';
import { type Half, Host } from '../plugin/host.ts';
import { type Budgets, DEFAULT_BUDGETS, Profile } from '../profile/profile.ts';
import { type Row, Timings } from '../profile/timings.ts';
import { Commands } from './commands.ts';
import { type Frame, MAIN_PHASES, type MainPhase } from './context.ts';
import { mainContext } from './create-context.ts';
import { Driver } from './driver.ts';
import { Input } from './input.ts';
import { type Files, MapFormats } from './maps.ts';
import { type Notice, Notices } from './notices.ts';
import { Plugins } from './plugins.ts';
import { PortHub } from './ports.ts';
import { Poses } from './poses.ts';
import { Settings } from './settings.ts';
import { Pointer, defaultView } from './view.ts';
import { Worlds } from './worlds.ts';

export interface MainPlugin extends Configured {
  readonly half?: Half<'main'> | undefined;
}

export interface EngineOptions {
  readonly plugins: readonly MainPlugin[];
  /** Starts a worker that runs the same plugins' worker halves. */
  readonly connect: () => WorkerLike;
  readonly files: Files;
  readonly canvas?: HTMLCanvasElement | undefined;
  readonly budgets?: Partial<Budgets> | undefined;
  /** Milliseconds of silence after which the worker is taken to hang. */
  readonly watchdog?: number | undefined;
  /** Asks before replacing a silent worker, which may only be waiting in a debugger. */
  readonly dev?: boolean | undefined;
  /** Tells recordings of this build from those of others. */
  readonly build?: { readonly id: string; readonly rapier: string } | undefined;
  readonly log?: ((text: string) => void) | undefined;
}

const DEFAULT_PATIENCE = 3000;
const NO_OUTPUTS: NonNullable<Reply['outputs']> = [];

/** The main thread's parts, wired to each other. */
export class Engine {
  readonly timings = new Timings();
  readonly view = defaultView();
  readonly pointer = new Pointer(this.view);
  readonly commands = new Commands();
  readonly notices = new Notices();
  readonly formats = new MapFormats();
  readonly post = (message: Message): void => {
    if (!this.muted || message.kind === 'request') this.link.post(message);
    this.driver.wake();
  };
  readonly input = new Input(this.post);
  readonly hub = new PortHub(this.post);
  readonly plugins = new Plugins(this);
  readonly driver = new Driver(this);
  readonly options: EngineOptions;
  readonly canvas: HTMLCanvasElement | undefined;
  readonly files: Files;
  readonly ready: Promise<void>;
  readonly profile: Profile;
  readonly settings: Settings;
  readonly entities: Entities;
  readonly poses: Poses;
  readonly worlds: Worlds;
  readonly host: Host<MainPhase, Frame>;
  readonly link: Link;
  /** While a replay has the worker, the player's own input is not sent. */
  muted = false;
  /** Sees every exchange. */
  tap: ((batch: Batch, reply: Reply) => void) | undefined;
  readonly #receiveRow = this.timings.row('exchange', 'receive');
  readonly #profileRow = this.timings.row('engine', 'profile');
  #workerRows: Row[] = [];

  /** `options.plugins` must be in running order. */
  constructor(options: EngineOptions, ready: Promise<void>) {
    const { plugins, watchdog = DEFAULT_PATIENCE } = options;
    const components = plugins.flatMap(({ contract }) => contract.components);
    this.options = options;
    this.canvas = options.canvas;
    this.files = options.files;
    this.ready = ready;
    this.profile = new Profile({ ...DEFAULT_BUDGETS, ...options.budgets }, this.timings.counters);

    this.settings = new Settings(plugins);
    this.entities = new Entities(components, false);
    this.poses = new Poses(this.entities);
    this.entities.onDestroy = (_, index) => this.poses.forget(index);
    this.worlds = new Worlds(this, components);
    this.host = new Host(plugins, MAIN_PHASES, {
      thread: 'main',
      timings: this.timings,
      entities: this.entities,
      tick: () => this.worlds.checkpoint.tick,
      extend: (scope, contract) => {
        scope.onDispose(() => this.entities.madeBy(scope.id).forEach(this.entities.destroy));
        return mainContext(this, scope, contract);
      },
      extendPeer: (scope, contract) => ({ ports: this.hub.portsFor(scope, contract) }),
      stopping: (contract) => {
        this.post({ kind: 'switch', plugin: contract.id, on: false });
        this.hub.stop(contract);
      },
      fault: (fault) => this.plugins.report(fault),
    });
    for (const { id } of this.host.contracts) this.host.setOptions(id, this.settings.valuesOf(id));
    this.link = new Link({
      connect: () => {
        this.#workerRows = [];
        return options.connect();
      },
      watchdog: { patience: watchdog, confirm: options.dev ? (answered) => this.#askAboutHang(answered) : undefined },
      checkpoint: () => (this.worlds.started ? this.worlds.startFrom(this.worlds.snapshot(true)) : undefined),
      receive: (batch, reply, roundTrip) => this.#receive(batch, reply, roundTrip),
      lost: (error) => this.#lost(error),
      dead: (error) => this.#dead(error),
    });
  }

  notify(notice: Notice, detail = ''): () => void {
    const { log = console.error } = this.options;
    if (!this.canvas || notice.level === 'error' || notice.level === 'fatal') log(`${notice.text}\n${detail}`.trim());
    return this.notices.add(notice);
  }

  closeFrame(): void {
    const { timings, profile } = this;
    const frame = timings.close('main', this.worlds.checkpoint.tick);
    profile.defer(frame, timings.rows);
    if (!profile.due) return;
    timings.enter(this.#profileRow);
    profile.flush();
    timings.leave();
  }

  #receive(batch: Batch, reply: Reply, roundTrip: number): void {
    const { timings, profile, hub } = this;
    const { clock } = this.driver;
    timings.enter(this.#receiveRow);
    const before = clock.done;
    this.worlds.receive(batch, reply, before, (clock.done += batch.ticks));
    this.tap?.(batch, reply);
    for (const output of reply.outputs ?? NO_OUTPUTS) {
      if (output.kind === 'fault') this.plugins.report(output.fault);
      else if (!('plugin' in output) || this.host.isOn(output.plugin)) hub.receive(output);
    }
    timings.leave();

    if (!reply.profile) return;
    timings.enter(this.#profileRow);
    this.#workerRows.push(...reply.profile.rows);
    for (const frame of reply.profile.frames) profile.add(frame, this.#workerRows);
    Object.assign(profile.counters, reply.profile.counters);
    profile.counters['engine.dropped ticks'] = clock.dropped;
    profile.counters['exchange.round trip ms'] = roundTrip;
    // Measuring takes a walk over the data, so it waits until somebody is watching.
    if (profile.frameHooks.size > 0) {
      profile.counters['exchange.bytes sent'] = sizeOf(batch);
      profile.counters['exchange.bytes received'] = sizeOf(reply);
    }
    timings.leave();
  }

  #lost({ row, message }: WorkerLost): void {
    const { tick } = this.worlds.checkpoint;
    if (row && this.host.has(row.plugin) && !this.host.contract(row.plugin).builtin) {
      const cause = `The worker had to be replaced, because ${message}`;
      this.plugins.report({ plugin: row.plugin, thread: 'worker', phase: row.label, tick, message: cause, stack: '' });
    } else {
      this.notify({ level: 'warning', text: `The simulation was restarted at tick ${tick}, because ${message}.` });
    }
  }

  #dead(error: GableError): void {
    this.hub.ended = error;
    this.hub.cancel(() => true, 'the simulation has stopped');
    if (!this.worlds.started) return;
    const save = () => this.files.write('rescued.gable', writeMap(this.worlds.snapshot(false)));
    this.notify({ level: 'fatal', text: error.message, actions: [{ label: 'Save the map', run: save }] });
  }

  #askAboutHang(answered: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const text = 'The worker is not answering. If it is not paused in a debugger, it hangs.';
      const dismiss = this.notify({ level: 'warning', text, actions: [{ label: 'Restart it', run: resolve }] });
      answered.addEventListener('abort', dismiss);
    });
  }
}
