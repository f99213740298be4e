/** What the worker half of a plugin is written with. Nothing here loads Rapier, so it can be imported anywhere. */
export { defineWorker } from './sim/context.ts';
export type { ReadonlyWorld, Visibility, WorkerContext, WorkerPhase } from './sim/context.ts';
export type { Actions } from './sim/actions.ts';
export type { Cells } from './sim/cells.ts';
export type { Job, JobOptions } from './sim/jobs.ts';
export type { Player, Players } from './sim/players.ts';
export type { Saved, SavedOptions } from './sim/saved-state.ts';
export { TASK_UNITS } from './sim/tasks.ts';
export type { Task } from './sim/tasks.ts';
export type { Voxels } from './sim/voxels.ts';

export { gridOf } from './grid/bounded-grid.ts';
export { solidBoxes } from './grid/boxes.ts';
export type { ReadonlyChunk } from './grid/chunk.ts';
export type { DistantCells, LayerVisitor } from './grid/distant.ts';
export type { AppliedEdit, ProposedEdit, Redefinition } from './grid/edits.ts';
export { Flood, floodFill } from './grid/flood.ts';
export type { FloodOptions } from './grid/flood.ts';
export type { ChunkGenerator, GeneratorSetup, Land } from './grid/generator.ts';
export type { ReadonlyGrid } from './grid/grid.ts';
export { castGridRay } from './grid/ray.ts';
export type { GridRayOptions } from './grid/ray.ts';
export { isWalledOff } from './grid/walled-off.ts';

export type { Physics, ReadonlyPhysics } from './physics/api.ts';
export type { Hidden, Solid } from './physics/queries.ts';
export type { Slide, SlideQuery } from './physics/slider.ts';
