import { Cancelled, GableError, messageOf } from '../errors.ts';
import { attachDevices } from '../input/devices.ts';
import { TICK } from '../math.ts';
import { physics } from '../physics/contract.ts';
import { pluginBehind } from '../plugin/blame.ts';
import type { Peer } from '../plugin/context.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Fault, Half } from '../plugin/host.ts';
import { resolvePlugins } from '../plugin/resolve.ts';
import { Scope } from '../plugin/scope.ts';
import { askers } from '../supervisor/requests.ts';
import type { GableMap } from '../map/map.ts';
import { addBuiltinCommands } from './builtin-commands.ts';
import { type MainContext, defineMain } from './context.ts';
import { type Adapt, type MainPlugin, Page, type PageOptions } from './page.ts';
import type { PhysicsDownload } from './physics-download.ts';
import { addRecordingCommands } from './recording-commands.ts';
import { untilDownloaded, untilPicture, untilPlay } from './startup.ts';

/** What a game is started with. The `gable` command and the test harness make these from a config. */
export interface GameOptions extends PageOptions {
  /** The file to open and play at the start. */
  readonly map?: string | undefined;
  /** Rapier's wasm, where the worker starts without it. It is fetched once the world shows. */
  readonly download?: PhysicsDownload | undefined;
  /** Whether the first world is opened to be played. By default it is when there is a canvas. */
  readonly play?: boolean | undefined;
}

/** A running game, as the page's own code and tests see it. */
export interface Game {
  /** Resolves when the world first shows, which is before play begins, or rejects with what stopped the start. */
  readonly shown: Promise<void>;
  /** Resolves with the first complete frame, or rejects with what stopped the start. */
  readonly ready: Promise<void>;
  /** Runs a console command, and resolves to its answer. */
  run(line: string): Promise<unknown>;
  /** What a plugin's main half can do, for the page's own code and for tests. */
  readonly context: MainContext;
  /** Gives a plugin's ports, options and main service, by its contract or its id. It throws if the plugin is not on. */
  use<C extends Contract>(contract: C | C['id']): Peer<C, 'main'>;
  /** The errors for which plugins have been stopped, oldest first. The first 100 are kept. */
  readonly faults: readonly Fault[];
  /** Resolves after the next frame has been drawn. */
  drawn(): Promise<void>;
  /** Ends the game, and releases its worker, listeners and graphics. */
  dispose(): void;
}

/** What only hosts need: the dev server, and those that supply their own frames. */
export interface HostedGame extends Game {
  /** Runs one frame of the main halves, at `now` in milliseconds. The ticks that are due by then go to the worker. */
  frame(now: number): void;
  /** From now on, a frame follows each tick that a command runs, so that both threads can be measured as in play. */
  frameEachTick(): void;
  /** Resolves when this thread has every change that the worker has made so far. */
  catchUp(): Promise<void>;
  /** Restarts a plugin with new code for its main half. */
  reloadMain(half: Half<'main'>): void;
  /** Replaces the worker with a new one, which goes on from the world as it was last reported. */
  reloadWorker(): Promise<void>;
  /** Blames the plugin whose request was refused with this error, or whose code made it. Returns whether the error was the game's. */
  claimRejection(reason: unknown): boolean;
}

const MOST_FAULTS_KEPT = 100;
/** The worker waits for the first map, and there is only a loading bar to keep moving meanwhile. */
const FIRST_SLICE_MS = 60;
/** How long the physics waits for a plugin to choose the first world. */
const LONG_CHOICE_MS = 1000;

/** Starts a game. A mistake in the list of plugins or their options throws at once. */
export function createGame(options: GameOptions, adapt?: Adapt): HostedGame {
  let context!: MainContext;
  const half = defineMain(physics, (ctx) => {
    context = ctx as unknown as MainContext;
    addBuiltinCommands(context, supervisor);
    addRecordingCommands(context, page.recordings);
  });
  const engineOwn = options.plugins.find(({ contract }) => contract.id === physics.id);
  const others = options.plugins.filter((plugin) => plugin !== engineOwn);
  const plugins = resolvePlugins<MainPlugin>([
    { contract: physics, options: engineOwn?.options ?? {}, half },
    ...others,
  ]);

  const { download } = options;
  const page: Page = new Page({ ...options, plugins }, adapt);
  const { supervisor, host, frames, canvas, notices, milestones } = page;
  const { shown, downloaded, ready } = milestones;
  /** Owns what the page's own code registers. */
  const pageScope = new Scope(host, 'page', plugins.length);
  const ending = new AbortController();
  const faults: Fault[] = [];
  let waitingForFrame: (() => void)[] = [];
  let frameRequest = 0;

  const drawn = () => (canvas ? new Promise<void>((resolve) => waitingForFrame.push(resolve)) : Promise.resolve());

  function loop(now: number): void {
    frameRequest = requestAnimationFrame(loop);
    frames.frame(now);
    if (waitingForFrame.length === 0) return;
    for (const resolve of waitingForFrame) resolve();
    waitingForFrame = [];
  }

  function claimRejection(reason: unknown): boolean {
    const asker = reason instanceof Error ? askers.get(reason) : undefined;
    if (reason instanceof Cancelled) return true;
    const culprit = asker ? undefined : pluginBehind(reason, plugins);
    asker?.fail('a request', reason);
    if (culprit && host.isOn(culprit)) host.fail(culprit, 'a promise', reason);
    return asker !== undefined || culprit !== undefined;
  }

  function onRejection(event: PromiseRejectionEvent): void {
    if (claimRejection(event.reason)) event.preventDefault();
  }

  /**
   * A plugin may take long to choose the first world, or wait for a model or a sound before it does. Those are fetched
   * only after `shown` or `downloaded`, so the download must not wait for its choice for ever.
   */
  async function chooseFirst(configured: GableMap | undefined): Promise<GableMap | undefined> {
    function downloadNow(): void {
      download?.begin();
      Promise.resolve(download?.done).then(downloaded.reach, failToStart);
    }
    const timer = setTimeout(downloadNow, LONG_CHOICE_MS);
    try {
      return await page.maps.chooseFirst(configured);
    } finally {
      clearTimeout(timer);
    }
  }

  async function start(): Promise<void> {
    const { map: name, play = canvas !== undefined } = options;
    const reading = name === undefined ? undefined : page.files.read(name);
    reading?.catch(() => {});
    for (const { id, builtin } of host.contracts) {
      if (supervisor.switches.isOn(id)) host.start(id);
      const fault = builtin && faults.find(({ plugin }) => plugin === id);
      if (fault) throw new GableError(fault.message);
    }
    if (canvas) {
      attachDevices(canvas, page.input, page.pointer, ending.signal);
      window.addEventListener('unhandledrejection', onRejection, { signal: ending.signal });
      frameRequest = requestAnimationFrame(loop);
      // A tab that was opened in the background draws no picture, so there is none to wait for.
      if (document.hidden) download?.begin();
    }
    const showShare = (share: number) => context.progress('Starting', 0.1 + share * 0.3, 'picture');
    showShare(0);
    const configured = reading && (await page.maps.decode(name!, await reading, {}, showShare, FIRST_SLICE_MS));
    await page.maps.open(await chooseFirst(configured), { play });
    context.progress('Starting', 1);
    const parts = { supervisor, frames, notices, drawn };
    if (canvas) await untilPicture(parts);
    shown.reach();
    if (download) await untilDownloaded(download, context.progress);
    downloaded.reach();
    if (canvas) {
      await untilPlay(parts);
      supervisor.profile.reset();
    }
    supervisor.pacer.running = true;
  }

  function failToStart(error: unknown): void {
    const reason = error instanceof GableError ? error : new GableError(messageOf(error), { cause: error });
    milestones.fail(reason);
    dispose();
  }

  function dispose(): void {
    if (ending.signal.aborted) return;
    ending.abort();
    if (canvas) cancelAnimationFrame(frameRequest);
    supervisor.dispose();
    pageScope.dispose();
    host.stopAll();
    download?.cancel();
    milestones.fail(supervisor.ended);
  }

  page.faultHooks.add(pageScope, (fault) => {
    if (faults.length < MOST_FAULTS_KEPT) faults.push(fault);
  });
  start().then(ready.reach, failToStart);
  download?.done.catch(failToStart);

  return {
    shown: shown.promise,
    ready: ready.promise,
    faults,
    drawn,
    dispose,
    claimRejection,
    get context() {
      return context;
    },
    async run(line) {
      await ready.promise;
      if (ending.signal.aborted) throw supervisor.ended;
      return page.commands.run(line);
    },
    use<C extends Contract>(contract: C | C['id']) {
      const { id } = host.contract(typeof contract === 'string' ? contract : contract.id);
      const peer = host.peer<C, 'main'>(pageScope, id);
      if (!peer) throw new GableError(`Plugin "${id}" is not on.`);
      return peer;
    },
    frame: (now) => frames.frame(now),
    frameEachTick() {
      // The plugins' setup belongs to no tick's frame.
      frames.step(0);
      supervisor.pacer.afterEachTick = canvas ? drawn : () => frames.step(TICK);
    },
    catchUp: () => supervisor.pacer.exclusively(() => supervisor.pacer.gather()),
    reloadMain(next) {
      host.replaceHalf(next);
      supervisor.switches.restart(next.contract.id);
    },
    reloadWorker: () => supervisor.replaceWorker(),
  };
}
