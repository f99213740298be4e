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

/** `draw` is skipped where there is no canvas. */
export const MAIN_PHASES = ['receive', 'input', 'update', 'send', 'draw'] as const;
export type MainPhase = (typeof MAIN_PHASES)[number];

export interface Frame {
  /** Seconds since the last frame. Picture time runs on while the simulation is paused. */
  readonly dt: number;
  /** Seconds since the game began. */
  readonly time: number;
  /** The last tick that the worker has finished. */
  readonly tick: number;
}

/** The voxels, from the main thread. All the requests of one frame travel together. */
export interface RemoteVoxels {
  readonly palette: readonly Block[];
  edit(edit: Edit): Promise<EditResult>;
  /** Why an edit would be refused, or `null`. */
  vetoOf(edit: Edit): Promise<string | null>;
  get(cell: Vec3): Promise<number>;
  /** The filled cells of a box. */
  read(box: Box): Promise<Patch>;
  /** Every plugin's data on the cells of a box, oldest first. */
  readData(box: Box): Promise<CellData[]>;
  count(): Promise<number>;
  define(block: BlockDefinition): Promise<number>;
  resolve(block: BlockRef): Promise<number>;
}

export interface RemotePhysics {
  /** The body belongs to the calling plugin. */
  spawn(body: Spawn): Promise<Entity>;
  despawn(entity: Entity): Promise<void>;
  raycast(query: RayQuery): Promise<Hit | null>;
  sweep(query: SweepQuery): Promise<Hit | null>;
  overlap(query: OverlapQuery): Promise<Overlap>;
}

export interface PluginsApi {
  list(): PluginStatus[];
  /** Switching off takes the plugin's dependents with it; switching on brings them back, and what it requires. */
  switch(id: string, on: boolean): void;
  options(id: string): Values;
  /** `map` stores the values as overrides of the open map. */
  setOptions(id: string, values: Values, where?: 'running' | 'map'): void;
  /** Takes these options out of the open map's overrides. If any plugin refuses the result, they all stay. */
  dropOverrides(id: string, names: readonly string[]): void;
  /** The values that the defaults and the config give, without the map's overrides or changes made while running. */
  configuredOptions(id: string): Values;
  /** The options as the plugin's contract defines them, from which a form can be made. */
  optionDefinitions(id: string): Options;
  onFault(listener: (fault: Fault) => unknown): Dispose;
}

export interface ClockApi {
  readonly paused: boolean;
  pause(): void;
  resume(): void;
  /**
   * Keeps time still until the result is called or the plugin stops, as behind a menu. Any number may hold it at once,
   * and `paused`, `pause` and `resume` know nothing of them. `tick` still runs.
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

export interface ProfileApi {
  readonly budgets: Budgets;
  readonly counters: Readonly<Record<string, number>>;
  report(): ProfileReport;
  /** The same time as `report` covers, by thread, with calls, worst frames and the budgets that were overrun. */
  summary(): ProfileSummary;
  reset(): void;
  /** Called when the figures start afresh: after `reset`, and when another world has loaded. */
  onReset(listener: () => unknown): Dispose;
  onFrame(listener: (frame: ProfiledFrame) => unknown): Dispose;
  onOverrun(listener: (overrun: Overrun) => unknown): Dispose;
}

export interface NoticesApi {
  readonly shown: readonly Notice[];
  readonly tasks: readonly Progress[];
  dismiss(notice: Notice): void;
  onChange(listener: () => unknown): Dispose;
}

export interface MainContext<C extends Contract = Contract> extends Context<C, 'main'> {
  system(phase: MainPhase, run: (frame: Frame) => unknown): Dispose;
  readonly ports: MainPorts<C['ports']>;
  readonly input: InputApi;

  command<const Args extends readonly Arg<unknown>[] = []>(name: string, command: Command<Args>): Dispose;
  /** Runs a console command. */
  run(line: string): Promise<unknown>;
  /** Runs a console command, and also gives what it did in words, where the command can say. */
  runInWords(line: string): Promise<Outcome>;
  commands(): CommandInfo[];

  /** Absent when headless. */
  readonly canvas: HTMLCanvasElement | undefined;
  readonly view: View;
  readonly pointer: Pointer;
  /** The oldest entity with a Focus, which is normally the player. */
  focus(): Entity | undefined;
  readonly players: PlayersApi;

  readonly voxels: RemoteVoxels;
  readonly physics: RemotePhysics;
  readonly map: MapApi;
  readonly files: Files;
  readonly clock: ClockApi;
  readonly plugins: PluginsApi;
  readonly profile: ProfileApi;
  readonly recordings: RecordingsApi;

  /** Tells the player something. Headless, it is logged. */
  notify(notice: Notice | string): Dispose;
  /** Shows a loading bar until `share` reaches 1. The game is not ready while one is open. */
  progress(label: string, share: number): void;
  readonly notices: NoticesApi;
  /** Resolves with the first complete frame. */
  readonly ready: Promise<void>;
}

/** A plugin's main half: the default export of its `main` file. */
export const defineMain = <C extends Contract>(contract: C, setup: (ctx: MainContext<C>) => unknown): Half<'main'> => ({
  thread: 'main',
  contract,
  setup,
});
