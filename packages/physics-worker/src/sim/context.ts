import type { Context, Contract, Dispose, Entity, Half, Marker, Side, WorkerPorts } from '@gable/core';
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

/** The worker's phases, in the order in which they run. */
export const WORKER_PHASES = ['commands', 'simulate', 'move', 'queries', 'publish'] as const;
/**
 * When a worker half's system runs. A tick, of which there are 60 a second, runs the first four in this order:
 *
 * - `commands`: read the players' actions.
 * - `simulate`: most things. After it, tasks run, the waiting edits and spawns are made, and the physics takes a step.
 * - `move`: character controllers, which see this tick's colliders.
 * - `queries`: look at the outcome.
 * - `publish`: not a part of the tick. It runs once before each reply to the page, also while paused, and may only
 *   read.
 */
export type WorkerPhase = (typeof WORKER_PHASES)[number];

/** The world as a job may see it. Ticks can pass wherever the job yields. */
export interface ReadonlyWorld {
  /** The voxels, as in `ctx.grid`. */
  readonly grid: ReadonlyGrid;
  /** The calls of `ctx.physics` that only read. */
  readonly physics: ReadonlyPhysics;
}

/**
 * `ctx.visibility`: the cells that are cut away from the picture, which the cursor passes through. This follows the
 * display and can arrive late, so simulation code must not depend on it.
 */
export interface Visibility {
  /**
   * Adds a test for hidden cells. A cell is hidden if any plugin's test says so. It is called for single cells, so keep
   * it quick.
   */
  hide(hidden: Hidden): Dispose;
  /** Whether any plugin hides this cell. */
  readonly isHidden: Hidden;
}

/**
 * The `ctx` of a plugin's worker half, which runs in the simulation: voxels, bodies, the players' actions and saved
 * state. Its calls answer at once. Whatever is added through it is removed when the plugin stops.
 *
 * The same inputs must give the same world, so do not let the time of day or `Math.random` change it.
 */
export interface WorkerContext<C extends Contract = Contract> extends Context<C, 'worker'> {
  /**
   * Runs a function in every tick, in the given phase, and gives it the tick's number. Within a phase, the plugins that
   * this one depends on run first, and otherwise the config's order holds.
   *
   * @example
   * ```ts
   * ctx.system('simulate', (tick) => {
   *   if (tick % TICK_RATE !== 0) return;
   *   ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'ball', radius: 0.3 }, position: [ctx.random() * 8, 20, 0] });
   * });
   * ```
   */
  system(phase: WorkerPhase, run: (tick: number) => unknown): Dispose;
  /** This half's end of each port in the contract. */
  readonly ports: WorkerPorts<C['ports']>;
  /** The number of the tick that is running or, between two, of the last one. There are 60 in a second. */
  readonly tick: number;
  /**
   * Whether this is a single-player game, a server, or a player's copy of a server's world. Only a plugin that `runs` in
   * both places needs to ask.
   */
  readonly side: Side;
  /** Everyone who plays in this world, each with their own actions and entity. */
  readonly players: Players;
  /** The host's input. In the handler of a message that a guest sent, it is that guest's. */
  readonly actions: Actions;
  /** Reads single cells and chunks, quickly and with no checks. */
  readonly grid: ReadonlyGrid;
  /** Edits the voxels, defines blocks, and hears of edits or refuses them. */
  readonly voxels: Voxels;
  /** Ties this plugin's data to cells, such as the contents of a chest. */
  readonly cells: Cells;
  /** Makes, pushes and joins bodies, casts rays, and hears of contacts. */
  readonly physics: Physics;
  /** The cells that are cut away from the picture. */
  readonly visibility: Visibility;
  /** The map's markers, such as where the player starts. */
  readonly markers: readonly Marker[];
  /** Replaces all the map's markers. */
  setMarkers(markers: readonly Marker[]): void;
  /**
   * Gives the host's entity, which is normally their character, or `undefined` if they have none. In the handler of a
   * message that a guest sent, it gives that guest's.
   */
  focus(): Entity | undefined;
  /**
   * Gives a random number from 0 up to 1, from this plugin's own seeded sequence. Use it in place of `Math.random`, or
   * play will not replay.
   */
  random(): number;
  /**
   * Gives this plugin's state, which is kept in maps and survives a crash. Call it once, in setup.
   *
   * @example
   * ```ts
   * const score = ctx.saved({ version: 1, initial: { points: 0 } });
   * score.set({ points: score.value.points + 1 });
   * ```
   */
  saved<T>(options: SavedOptions<T>): Saved<T>;
  /**
   * Defines a job: long work that only reads, and runs between ticks as time allows. It does nothing until it is
   * started. `work` is a generator that should yield about every millisecond, and ticks can pass at each yield.
   *
   * @example
   * ```ts
   * const census = ctx.job('census', function* ({ grid }) {
   *   let filled = 0;
   *   for (const chunk of [...grid.chunks()]) {
   *     filled += chunk.filled;
   *     yield;
   *   }
   *   ctx.counter('filled', filled);
   * });
   * census.start();
   * ```
   */
  job(name: string, work: (world: ReadonlyWorld) => Iterator<unknown>, options?: JobOptions): Job;
  /**
   * Starts a task: long work that changes the world. It does 1,000 units of work in each tick's `simulate` phase until
   * it ends, or until the returned function is called. A task that is under way is not saved.
   *
   * @example
   * ```ts
   * ctx.task('tower', function* () {
   *   for (let y = 0; y < 50; y++) {
   *     ctx.voxels.edit({ cell: [0, y, 0], block: 'brick' });
   *     yield TASK_UNITS; // One block a tick.
   *   }
   * });
   * ```
   */
  task(name: string, work: () => Task): Dispose;
}

/**
 * Makes a plugin's worker half, which is the default export of its `worker` file. `setup` runs anew for each world and
 * after a crash, so keep whatever must last in saved components or in `ctx.saved`.
 *
 * `generator` makes the land of the endless worlds that name this plugin, and goes on doing so while the plugin is off.
 *
 * @example
 * ```ts
 * const contract = definePlugin({ id: 'beacon', source: import.meta.url, ports: { place: port.command<Vec3>() } });
 *
 * export default defineWorker(contract, (ctx) => {
 *   ctx.ports.place.on((cell) => ctx.voxels.edit({ cell, block: 'lamp' }));
 * });
 * ```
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
