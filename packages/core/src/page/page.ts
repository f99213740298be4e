import { Commands } from '../console/commands.ts';
import type { GableError } from '../errors.ts';
import { Input } from '../input/input.ts';
import { Pointer } from '../input/pointer.ts';
import type { Files } from '../map/formats.ts';
import { writeMap } from '../map/write.ts';
import type { Configured } from '../plugin/contract.ts';
import { Hooks } from '../plugin/hooks.ts';
import { type Fault, type Half, Host } from '../plugin/host.ts';
import type { SupervisorOwner } from '../supervisor/owner.ts';
import { Supervisor, type SupervisorOptions } from '../supervisor/supervisor.ts';
import { defaultView } from '../view.ts';
import { type Frame, MAIN_PHASES, type MainPhase } from './context.ts';
import { type OwnContext, mainContext } from './create-context.ts';
import { FrameLoop } from './frame-loop.ts';
import { Maps } from './maps.ts';
import { Milestones } from './milestones.ts';
import { Mirror } from './mirror.ts';
import { type Notice, Notices } from './notices.ts';
import { PortHub } from './ports.ts';
import { RecordingShelf } from './recordings.ts';
import { Warnings } from './warnings.ts';

/** A plugin as the page runs it: its contract, its configured options and its main half. */
export interface MainPlugin extends Configured {
  /** The plugin's main half, if it has one. */
  readonly half?: Half<'main'> | undefined;
}

/** What the main thread of a game is made with. */
export interface PageOptions extends SupervisorOptions {
  /** The plugins with their options and main halves. */
  readonly plugins: readonly MainPlugin[];
  /** Where the game reads and writes files. Plugins get it as `ctx.files`. */
  readonly files: Files;
  /** The canvas to draw on. With none, the game runs headless. */
  readonly canvas?: HTMLCanvasElement | undefined;
  /** Asks before replacing a silent worker, which may only be waiting in a debugger, and shows warnings as notices. */
  readonly dev?: boolean | undefined;
  /** Takes the game's warnings and logged notices, in place of the console. */
  readonly log?: ((text: string) => void) | undefined;
}

/** May change each main half's context before its setup, as the network does to send some calls to a server. */
export type Adapt = (context: OwnContext, page: Page) => void;

/** Wires the main thread's parts to each other and to a supervisor. None of them knows of this class. */
export class Page {
  readonly view = defaultView();
  readonly pointer = new Pointer(this.view);
  readonly commands = new Commands();
  readonly notices = new Notices();
  readonly milestones = new Milestones();
  readonly faultHooks = new Hooks<[Fault]>('fault');
  readonly canvas: HTMLCanvasElement | undefined;
  readonly files: Files;
  readonly supervisor: Supervisor;
  readonly input: Input;
  readonly hub: PortHub;
  readonly maps: Maps;
  readonly recordings: RecordingShelf;
  readonly mirror: Mirror;
  readonly host: Host<MainPhase, Frame>;
  readonly frames: FrameLoop;
  readonly #options: PageOptions;
  /** What dismisses the notice of each plugin that has failed. */
  readonly #faultNotices = new Map<string, () => void>();
  readonly #warnings = new Warnings((text) => this.#warn(text));

  /** `options.plugins` must be in running order. */
  constructor(options: PageOptions, adapt?: Adapt) {
    const { plugins, canvas } = options;
    this.#options = options;
    this.canvas = canvas;
    this.files = options.files;

    const supervisor = new Supervisor(options, this.#asOwner());
    const { timings } = supervisor;
    this.supervisor = supervisor;
    this.input = new Input(supervisor.post, (text) => this.#warn(text));
    this.hub = new PortHub(supervisor);
    this.maps = new Maps(supervisor);
    this.recordings = new RecordingShelf({ supervisor, files: this.files, readsBack: !canvas, notify: this.notify });
    this.mirror = new Mirror(plugins.flatMap(({ contract }) => contract.components));

    const { entities, poses } = this.mirror;
    entities.onMirrorWrite = (component) => this.#warnings.mirrorWritten(timings.current, component);
    this.host = new Host(plugins, MAIN_PHASES, {
      thread: 'main',
      timings,
      entities,
      tick: () => supervisor.worlds.checkpoint.tick,
      extend: (scope, contract) => {
        scope.onDispose(() => entities.madeBy(scope.id).forEach(entities.destroy));
        const context = mainContext(this, scope, contract);
        adapt?.(context, this);
        return context;
      },
      extendPeer: (scope, contract) => ({ ports: this.hub.portsFor(scope, contract) }),
      stopping: (contract) => this.hub.reset(contract),
      fault: (fault) => supervisor.report(fault),
    });
    for (const { id } of this.host.contracts) this.host.setOptions(id, supervisor.optionsOf(id));
    this.frames = new FrameLoop({ supervisor, host: this.host, input: this.input, poses, draws: canvas !== undefined });
  }

  /** Shows a notice, and returns what dismisses it. Errors are also logged, and without a canvas everything is. */
  notify = (notice: Notice, detail = ''): (() => void) => {
    const { log = console.error } = this.#options;
    if (!this.canvas || notice.level === 'error' || notice.level === 'fatal') log(`${notice.text}\n${detail}`.trim());
    return this.notices.add(notice);
  };

  #asOwner(): SupervisorOwner {
    return {
      leaving: () => this.input.releaseNamed(),
      closing: () => this.maps.closeHooks.call(),
      opened: () => this.maps.beginHooks.call(),
      began: () => {
        this.mirror.clear();
        for (const contract of this.host.contracts) this.hub.resetStates(contract);
      },
      received: ({ changes }, ticksBefore) => {
        const { clock, worlds } = this.supervisor;
        if (changes) this.mirror.apply(changes.entities, ticksBefore, clock.done, worlds.current.place?.me);
      },
      output: (output) => this.hub.receive(output),
      unheard: (action) => this.#warnings.actionRead(action, this.input.defined),
      switched: (id, on) => {
        if (!on) return this.host.stop(id);
        this.#faultNotices.get(id)?.();
        this.host.start(id);
      },
      optionsChanged: (id, values) => this.host.setOptions(id, values),
      failed: (fault, text) => {
        this.#tellOfFault(fault, text);
        this.faultHooks.call(fault);
      },
      notify: (text, level) => this.notify({ level, text }),
      warn: (text) => this.#warnings.warn(text),
      ended: (error) => this.#offerRescue(error),
      expectsFrames: () => this.canvas !== undefined && !document.hidden,
      confirmHang: this.#options.dev ? (answered) => this.#askAboutHang(answered) : undefined,
    };
  }

  /** The notice offers to switch the plugin on again, and goes when it is back. */
  #tellOfFault({ plugin, stack }: Fault, text: string): void {
    const { switches } = this.supervisor;
    if (!switches.canSwitch(plugin)) {
      this.notify({ level: 'error', text }, stack);
      return;
    }
    const actions = [{ label: 'Try again', run: () => switches.set(plugin, true) }];
    this.#faultNotices.get(plugin)?.();
    this.#faultNotices.set(plugin, this.notify({ level: 'error', text, actions }, stack));
  }

  /** A warning is for the developer, so a player sees none on the page. */
  #warn(text: string): void {
    const { log = console.warn, dev } = this.#options;
    log(text);
    if (dev) this.notices.add({ level: 'warning', text });
  }

  #offerRescue(error: GableError): void {
    const { worlds } = this.supervisor;
    if (!worlds.started) return;
    const save = () => this.files.write('rescued.gable', writeMap(worlds.checkpoint.snapshot(false)));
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
