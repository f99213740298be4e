import type { Context, Contract, Dispose, Entity, Half, Marker, WorkerPorts } from '@gable/core';
import type { ChunkGenerator } from '../grid/generator.ts';
import type { ReadonlyGrid } from '../grid/grid.ts';
import type { Physics, ReadonlyPhysics } from '../physics/api.ts';
import type { Hidden } from '../physics/queries.ts';
import type { Actions } from './actions.ts';
import type { Cells } from './cells.ts';
import type { Job, JobOptions } from './jobs.ts';
import { generators } from './land.ts';
import type { Players } from './players.ts';
import type { Saved, SavedOptions } from './saved-state.ts';
import type { Task } from './tasks.ts';
import type { Voxels } from './voxels.ts';

/**
 * A tick runs `commands` and `simulate`, flushes the deferred spawns and edits, steps Rapier, and runs `move` and
 * `queries`. `publish` runs once before each reply, tick or no tick; it is for the picture, and may only read.
 */
export const WORKER_PHASES = ['commands', 'simulate', 'move', 'queries', 'publish'] as const;
export type WorkerPhase = (typeof WORKER_PHASES)[number];

/** The world as a job may see it. Ticks can pass wherever the job yields. */
export interface ReadonlyWorld {
  readonly grid: ReadonlyGrid;
  readonly physics: ReadonlyPhysics;
}

/** Which cells the player cannot see. It belongs to the picture: simulation must not depend on it. */
export interface Visibility {
  /** A cell is hidden if any plugin says so. Called for single cells, so keep it quick. */
  hide(hidden: Hidden): Dispose;
  readonly isHidden: Hidden;
}

export interface WorkerContext<C extends Contract = Contract> extends Context<C, 'worker'> {
  system(phase: WorkerPhase, run: (tick: number) => unknown): Dispose;
  readonly ports: WorkerPorts<C['ports']>;
  /** The tick that is running or, between two, the last one. */
  readonly tick: number;
  readonly players: Players;
  /** The input of `players.sender`: the host's, except in the handler of a guest's message. */
  readonly actions: Actions;
  readonly grid: ReadonlyGrid;
  readonly voxels: Voxels;
  readonly cells: Cells;
  readonly physics: Physics;
  readonly visibility: Visibility;
  readonly markers: readonly Marker[];
  setMarkers(markers: readonly Marker[]): void;
  /** The entity of `players.sender`: their oldest with a Focus, which is normally their character. */
  focus(): Entity | undefined;
  /** From 0 to 1. Simulation must use this and never `Math.random`, or it will not replay. */
  random(): number;
  /** This plugin's state in the map. */
  saved<T>(options: SavedOptions<T>): Saved<T>;
  /** Defines a job, which does nothing until it is started. Yield every millisecond or so. */
  job(name: string, work: (world: ReadonlyWorld) => Iterator<unknown>, options?: JobOptions): Job;
  /** Starts a task, which runs in each tick's `simulate` phase until it ends. It is not saved. */
  task(name: string, work: () => Task): Dispose;
}

/**
 * A plugin's worker half: the default export of its `worker` file. It is set up anew for each world.
 * `generator` makes the land of the maps that name this plugin, and goes on doing so while the plugin is off.
 */
export const defineWorker = <C extends Contract>(
  contract: C,
  setup: (ctx: WorkerContext<C>) => void,
  generator?: ChunkGenerator<C>,
): Half<'worker'> => {
  const half = { thread: 'worker', contract, setup } as const;
  if (generator) generators.set(half, generator);
  return half;
};
