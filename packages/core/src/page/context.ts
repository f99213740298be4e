import type { Arg } from '../console/args.ts';
import type { Command, CommandInfo, Outcome } from '../console/commands.ts';
import type { Entity } from '../ecs/component.ts';
import type { InputApi } from '../input/api.ts';
import type { Pointer } from '../input/pointer.ts';
import type { Files } from '../map/formats.ts';
import type { Box, Vec3 } from '../math.ts';
import type { Hit, Overlap, OverlapQuery, RayQuery, Spawn, SweepQuery } from '../physics/types.ts';
import type { Context } from '../plugin/context.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Fault, Half } from '../plugin/host.ts';
import type { Options, Values } from '../plugin/options.ts';
import type { Dispose, MainPorts } from '../plugin/ports.ts';
import type { Budgets, Overrun, ProfileReport } from '../profile/profile.ts';
import type { ProfileSummary } from '../profile/summary.ts';
import type { ProfiledFrame } from '../profile/timings.ts';
import type { PluginStatus } from '../supervisor/switches.ts';
import type { View } from '../view.ts';
import type { Block, BlockDefinition } from '../voxels/block.ts';
import type { BlockRef, CellData, Edit, EditResult } from '../voxels/edit.ts';
import type { Patch } from '../voxels/patch.ts';
import type { MapApi } from './maps.ts';
import type { Notice, Progress } from './notices.ts';
import type { PlayersApi } from './players.ts';
import type { RecordingsApi } from './recordings.ts';

/** The phases of a frame, in the order in which they run. */
export const MAIN_PHASES = ['receive', 'input', 'update', 'send', 'draw'] as const;
/**
 * When in a frame a main half's system runs. The phases run in this order:
 *
 * - `receive`: poses have been blended for this frame.
 * - `input`: read devices, and move the camera.
 * - `update`: most things, including gizmos.
 * - `send`: the last chance to send something to the worker in this frame.
 * - `draw`: it is skipped where there is no canvas.
 */
export type MainPhase = (typeof MAIN_PHASES)[number];

/** What a main half's system is given in each frame. */
export interface Frame {
  /** Seconds since the last frame. This time runs on while the simulation is paused. */
  readonly dt: number;
  /** Seconds since the game began. */
  readonly time: number;
  /** The last tick that the worker has finished. */
  readonly tick: number;
}

/**
 * `ctx.voxels` on the main thread. The voxels live in the worker, so each call is a request, which is answered about a
 * frame later. All the requests of one frame travel together, in order.
 */
export interface RemoteVoxels {
  /** The world's blocks, by index. Index 0 is air. */
  readonly palette: readonly Block[];
  /**
   * Changes cells. If a plugin vetoes the edit, the promise still resolves, and `refused` says why.
   *
   * @example
   * ```ts
   * const { undo, refused } = await ctx.voxels.edit({ box: { min: [0, 0, 0], max: [9, 0, 9] }, block: 'stone' });
   * if (refused) ctx.notify(refused);
   * else await ctx.voxels.edit({ patch: undo });
   * ```
   */
  edit(edit: Edit): Promise<EditResult>;
  /** Says why an edit would be refused, or gives `null` if it would be made. It changes nothing. */
  vetoOf(edit: Edit): Promise<string | null>;
  /** Gives the palette index of the block in a cell, which is 0 for air. */
  get(cell: Vec3): Promise<number>;
  /** Gives the filled cells of a box, with both corners included. */
  read(box: Box): Promise<Patch>;
  /** Gives the data that any plugin has tied to the cells of a box with `ctx.cells`, oldest first. */
  readData(box: Box): Promise<CellData[]>;
  /** Counts the world's filled cells. In an endless world it counts those that differ from the generated land. */
  count(): Promise<number>;
  /** Adds a block to the palette, or replaces the one of that name, and gives its index. */
  define(block: BlockDefinition): Promise<number>;
  /**
   * Gives a block's index in the palette. A colour such as `#e8a33d`, or a rotation such as `stairs@1`, is added if it
   * is new. An unknown name is refused.
   */
  resolve(block: BlockRef): Promise<number>;
}

/**
 * `ctx.physics` on the main thread. The bodies live in the worker, so each call is a request, which is answered about a
 * frame later. To push or move a body, use a worker half.
 */
export interface RemotePhysics {
  /** Makes a body that belongs to the calling plugin, and gives its entity. */
  spawn(body: Spawn): Promise<Entity>;
  /** Removes a body and its entity. */
  despawn(entity: Entity): Promise<void>;
  /**
   * Gives the first voxel or body on a ray, or `null` if there is none within reach.
   *
   * @example
   * ```ts
   * const { ray } = ctx.pointer;
   * const hit = ray && (await ctx.physics.raycast({ ...ray, reach: 50 }));
   * if (hit?.cell) ctx.notify(`You point at ${hit.cell.join(', ')}.`);
   * ```
   */
  raycast(query: RayQuery): Promise<Hit | null>;
  /** Moves a shape along a line, and gives the first thing that it meets, or `null`. */
  sweep(query: SweepQuery): Promise<Hit | null>;
  /** Finds the bodies and voxels that a shape overlaps. */
  overlap(query: OverlapQuery): Promise<Overlap>;
}

/** `ctx.plugins`: switches the plugins of this build on and off, and sets their options while the game runs. */
export interface PluginsApi {
  /** Lists the plugins in the order in which they run. Parts of the engine are left out. */
  list(): PluginStatus[];
  /**
   * Switches a plugin on or off. Those that require it go off with it, and come back with it. Switching one on also
   * switches on what it requires.
   */
  switch(id: string, on: boolean): void;
  /** Gives the options that a plugin has now. */
  options(id: string): Values;
  /**
   * Changes some of a plugin's options, or throws and changes none. With `running`, the default, the change is not
   * saved. With `map` the values are stored in the open map as its overrides.
   *
   * @example
   * ```ts
   * ctx.plugins.setOptions('character', { speed: 9 });
   * ```
   */
  setOptions(id: string, values: Values, where?: 'running' | 'map'): void;
  /** Takes these options out of the open map's overrides. If any plugin refuses the result, they all stay. */
  dropOverrides(id: string, names: readonly string[]): void;
  /** The values that the defaults and the config give, without the map's overrides or changes made while running. */
  configuredOptions(id: string): Values;
  /** The options as the plugin's contract defines them, from which a form can be made. */
  optionDefinitions(id: string): Options;
  /** Calls `listener` when a plugin has been stopped for an error, on either thread. */
  onFault(listener: (fault: Fault) => unknown): Dispose;
}

/** `ctx.clock`: pauses and steps the simulation. Frames are still drawn while it stands still. */
export interface ClockApi {
  /** Whether `pause` has stopped the simulation. Holds do not count. */
  readonly paused: boolean;
  /** Stops the ticks until `resume` is called. Edits and requests are still dealt with. */
  pause(): void;
  /** Ends a pause. Time still stands while anything holds it. */
  resume(): void;
  /**
   * Stops the simulation until the returned function is called or the plugin stops, as behind a menu. Any number of
   * holds can be open at once, and `pause` and `resume` have no effect on them. `tick` still runs.
   *
   * @example
   * ```ts
   * const release = ctx.clock.hold();
   * ctx.notify({ text: 'Ready?', actions: [{ label: 'Go', run: release }] });
   * ```
   */
  hold(): Dispose;
  /** Whether time stands still, for a pause or a hold. */
  readonly stopped: boolean;
  /** Runs that many ticks now, then finishes the pending jobs. */
  tick(count: number): Promise<void>;
  /** Ends every `tick` and `replay` that is running or waiting, after the batch under way. They reject. */
  interrupt(): void;
  /** Resolves when the worker has dealt with everything sent so far, and with what the answers led to. */
  settle(): Promise<void>;
}

/** `ctx.profile`: how long each plugin takes on each thread. */
export interface ProfileApi {
  /** The config's budgets, with the defaults filled in. */
  readonly budgets: Budgets;
  /** The latest value of each of the engine's counters, and of each `ctx.counter` as `plugin.name`. */
  readonly counters: Readonly<Record<string, number>>;
  /** Gives each plugin's times since the last reset, as the `profile` command shows them. */
  report(): ProfileReport;
  /** The same time as `report` covers, by thread, with calls, worst frames and the budgets that were overrun. */
  summary(): ProfileSummary;
  /** Forgets the times so far. */
  reset(): void;
  /** Called when the figures start afresh: after `reset`, and when another world has loaded. */
  onReset(listener: () => unknown): Dispose;
  /** Calls `listener` with the timings of each frame, tick and slice of jobs. */
  onFrame(listener: (frame: ProfiledFrame) => unknown): Dispose;
  /** Calls `listener` each time that a budget is exceeded. */
  onOverrun(listener: (overrun: Overrun) => unknown): Dispose;
}

/**
 * `ctx.notices`: the notices and loading bars of all plugins, for a plugin that displays them. To add one, use
 * `ctx.notify` or `ctx.progress`.
 */
export interface NoticesApi {
  /** The notices to show, oldest first. There are at most six. */
  readonly shown: readonly Notice[];
  /** The loading bars that are open. */
  readonly tasks: readonly Progress[];
  /** Takes a notice out of the list. */
  dismiss(notice: Notice): void;
  /** Calls `listener` when `shown` or `tasks` has changed. */
  onChange(listener: () => unknown): Dispose;
}

/**
 * The `ctx` of a plugin's main half, which runs on the page: input, the camera's view, console commands, maps, and
 * requests to the simulation. Whatever is added through it is removed when the plugin stops.
 *
 * For drawing, pass it to `useRender` from `@gable/render`. For panels, pass it to `useUi` from `@gable/ui`.
 */
export interface MainContext<C extends Contract = Contract> extends Context<C, 'main'> {
  /**
   * Runs a function in every frame, in the given phase. Within a phase, the plugins that this one depends on run first,
   * and otherwise the config's order holds.
   *
   * @example
   * ```ts
   * ctx.system('update', ({ dt }) => {
   *   ctx.view.yaw += 0.2 * dt;
   * });
   * ```
   */
  system(phase: MainPhase, run: (frame: Frame) => unknown): Dispose;
  /** This half's end of each port in the contract. */
  readonly ports: MainPorts<C['ports']>;
  /** Defines actions, and reads the keyboard, the mouse and other devices. */
  readonly input: InputApi;

  /**
   * Adds a console command. Two commands of one name are an error, unless one of them `yields`.
   *
   * @example
   * ```ts
   * ctx.command('pave', {
   *   help: 'Puts stone in a cell',
   *   args: [arg.cell('X Y Z')],
   *   run: (cell) => ctx.voxels.edit({ cell, block: 'stone' }),
   * });
   * ```
   */
  command<const Args extends readonly Arg<unknown>[] = []>(name: string, command: Command<Args>): Dispose;
  /** Runs one line of the console, and resolves to its answer, or to `null` if it has none. */
  run(line: string): Promise<unknown>;
  /** Runs a console command, and also gives what it did in words, where the command can say. */
  runInWords(line: string): Promise<Outcome>;
  /** Lists the console commands of the engine and of the plugins that are on, by name. */
  commands(): CommandInfo[];

  /** The canvas that the game is drawn on. It is `undefined` when the game runs headless, as in tests. */
  readonly canvas: HTMLCanvasElement | undefined;
  /** The camera's position and direction. A camera plugin writes it in the `input` phase. */
  readonly view: View;
  /** Where the player points, on the picture and as a ray into the world. */
  readonly pointer: Pointer;
  /**
   * Gives the entity that the camera follows, which is the oldest with a `Focus`. It is normally the host's character,
   * and `undefined` until they have one.
   */
  focus(): Entity | undefined;
  /** Lists the players, and lets more in. */
  readonly players: PlayersApi;

  /** Reads and edits the voxels, through requests to the worker. */
  readonly voxels: RemoteVoxels;
  /** Makes bodies and casts rays, through requests to the worker. */
  readonly physics: RemotePhysics;
  /** The open world: its markers and snapshots, and opening another. */
  readonly map: MapApi;
  /** Reads and writes files by name. */
  readonly files: Files;
  /** Pauses and steps the simulation. */
  readonly clock: ClockApi;
  /** Switches plugins on and off, and sets their options. */
  readonly plugins: PluginsApi;
  /** The time that each plugin takes. */
  readonly profile: ProfileApi;
  /** Records play, and shows it again. */
  readonly recordings: RecordingsApi;

  /**
   * Shows the player a notice, and returns a function that dismisses it. Headless, the notice is logged.
   *
   * @example
   * ```ts
   * ctx.notify('The gate is open.');
   * ctx.notify({ text: 'You are nearly out of air.', level: 'warning' });
   * ```
   */
  notify(notice: Notice | string): Dispose;
  /**
   * Shows a loading bar with this label until a call gives it a `share` of 1. The game is not ready while one is open.
   * With `holds` as `picture`, the world does not show either. Such a task must not wait for a tick, a model or a sound.
   */
  progress(label: string, share: number, holds?: Progress['holds']): void;
  /** The notices and loading bars that are open, for a plugin that displays them. */
  readonly notices: NoticesApi;
  /** Resolves when the world first shows. Fetch after it whatever the first picture can do without. */
  readonly shown: Promise<void>;
  /**
   * Resolves when the physics has been downloaded, which is before `ready`. That is after `shown`, unless a plugin takes
   * over a second to choose the first world. Fetch after it whatever play can begin without. Unlike `ready`, it may be
   * awaited while a loading bar is open, and in `map.chooseFirst`.
   */
  readonly downloaded: Promise<void>;
  /** Resolves with the first complete frame. */
  readonly ready: Promise<void>;
}

/**
 * Makes a plugin's main half, which is the default export of its `main` file. `setup` runs on the page each time that
 * the plugin is switched on, and not again when another world is opened. It also runs headless, with no canvas.
 *
 * @example
 * ```ts
 * const contract = definePlugin({ id: 'greeter', source: import.meta.url });
 *
 * export default defineMain(contract, (ctx) => {
 *   ctx.input.button('greet', { bindings: ['KeyG'] }).onPress(() => ctx.notify('Hello'));
 * });
 * ```
 */
export const defineMain = <C extends Contract>(contract: C, setup: (ctx: MainContext<C>) => unknown): Half<'main'> => ({
  thread: 'main',
  contract,
  setup,
});
