/** Finds the obstacles in a region of the world. */
import { type Box, type Entity, IDENTITY, type Vec3, add, readQuat, rotatedHalfSize, sameVec } from '@gable/core';
import { type WorkerContext, solidBoxes } from '@gable/physics-worker';
import type { Tuning } from '../contract.ts';
import type { Occupant } from '../scene/occupant.ts';
import { type Scene, UPRIGHT } from '../scene/scene.ts';
import { Convex } from './convex.ts';
import type { Kind, Obstacle, Size } from './obstacle.ts';
import { Prism } from './prism.ts';

export type Context = Pick<WorkerContext, 'physics' | 'store' | 'grid' | 'tick'>;

/** Enough to say what a character can run into. */
export interface Viewer {
  readonly ctx: Context;
  readonly scene: Scene;
  readonly entity: Entity;
  /** The character in the scene, unless it has no body. */
  readonly self: Occupant | undefined;
  readonly tuning: Tuning;
}

/** All that a character can touch if its feet move up to `sideways`, `down` and `up`. */
export function regionAround({ radius, height }: Size, feet: Vec3, sideways: number, down: number, up: number): Box {
  const reach = radius + sideways;
  return {
    min: [feet[0] - reach, feet[1] - down, feet[2] - reach],
    max: [feet[0] + reach, feet[1] + height + up, feet[2] + reach],
  };
}

/** Voxels first, and then bodies from the oldest. */
export function obstaclesIn(viewer: Viewer, region: Box): Obstacle[] {
  const { scene, entity, tuning } = viewer;
  const { min, max } = region;
  const layers = scene.layersMeeting(tuning.layer);
  const obstacles: Obstacle[] = [];
  if (layers.includes('voxels')) {
    for (const voxels of voxelsRound(viewer, region)) if (reachesInto(voxels, region)) obstacles.push(voxels);
  }
  for (const occupant of scene.near({ minX: min[0], minZ: min[2], maxX: max[0], maxZ: max[2] })) {
    const isLevelWith = occupant.y - occupant.reach < max[1] && occupant.y + occupant.reach > min[1];
    if (!isLevelWith || occupant.entity === entity || !scene.isSolid(occupant, layers)) continue;
    const obstacle = occupant.isUpright ? cylinderOf(occupant, tuning) : obstacleOf(scene, occupant, tuning);
    if (reachesInto(obstacle, region)) obstacles.push(obstacle);
  }
  return obstacles;
}

function reachesInto({ min, max }: Obstacle, { min: low, max: high }: Box): boolean {
  return (
    min[0] < high[0] && max[0] > low[0] && min[1] < high[1] && max[1] > low[1] && min[2] < high[2] && max[2] > low[2]
  );
}

/** The solids in all the cells that a region reaches into. */
function voxelsRound({ ctx: { grid }, self, tuning }: Viewer, { min, max }: Box): readonly Obstacle[] {
  const cells: Box = {
    min: [Math.floor(min[0]), Math.floor(min[1]), Math.floor(min[2])],
    max: [Math.ceil(max[0]) - 1, Math.ceil(max[1]) - 1, Math.ceil(max[2]) - 1],
  };
  const seen = self?.voxels;
  if (seen?.revision === grid.revision && seen.tuning === tuning && isSameBox(seen.cells, cells)) return seen.obstacles;
  const obstacles = solidBoxes(grid, cells).map(
    (box) => new Prism({ entity: null, kind: 'fixed', min: box.min, max: box.max }, tuning),
  );
  if (self) self.voxels = { cells, revision: grid.revision, tuning, obstacles };
  return obstacles;
}

const isSameBox = (a: Box, b: Box) => sameVec(a.min, b.min) && sameVec(a.max, b.max);

const kindOf = ({ isCharacter, spec }: Occupant) => (isCharacter ? 'character' : (spec.kind as Kind));

function cylinderOf(occupant: Occupant, size: Size): Obstacle {
  const { entity, half, y } = occupant;
  const min: Vec3 = [occupant.minX, y - half[1], occupant.minZ];
  const max: Vec3 = [occupant.maxX, y + half[1], occupant.maxZ];
  const outline = { halfX: 0, halfZ: 0, rounding: half[0], rotation: IDENTITY };
  return new Prism({ entity, kind: kindOf(occupant), min, max }, size, outline);
}

function obstacleOf(scene: Scene, occupant: Occupant, size: Size): Obstacle {
  const { entity, index, spec, half } = occupant;
  const { shape } = spec;
  const position: Vec3 = [occupant.x, occupant.y, occupant.z];
  const rotation = readQuat(scene.transforms, index);
  const isTurned = shape.type !== 'ball' && Math.abs(rotation[3]) !== 1;
  const extent = isTurned ? rotatedHalfSize(half, rotation) : half;
  const identity = { entity, kind: kindOf(occupant), min: add(position, extent, -1), max: add(position, extent) };
  const isUpright = Math.abs(rotation[0]) < UPRIGHT && Math.abs(rotation[2]) < UPRIGHT;
  if (shape.type !== 'box' || (isTurned && !isUpright))
    return new Convex(identity, size, { shape, position, rotation });
  return new Prism(identity, size, isTurned ? { halfX: half[0], halfZ: half[2], rounding: 0, rotation } : undefined);
}
