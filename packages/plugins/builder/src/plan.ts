import { type Box, type Entity, STATIC, type Vec3, WORLD_LIMIT, add, scale, vec } from '@gable/core';
import type { ReadonlyPhysics, Solid } from '@gable/physics-worker';
import type { Characters } from '@gable/plugin-character';
import type { Plan } from './contract.ts';
import { FLUSH, cutsInto, largestFree } from './trim.ts';

/** How much further than its own height a platform looks down for a surface. */
const EXTRA_REACH = 0.01;
/** Shapes other than boxes are traced in tiles down to this size. */
const FINEST_TILE = 0.26;
/** Along a wide platform the tiles are larger, so that there are at most about this many to a side. */
const MOST_TILES = 64;
/** Nothing is built this near the world's edge, which the largest platform could reach past. */
const EDGE_MARGIN = 128;
const SIDEWAYS = [0, 2] as const;
const BODIES = { kinds: ['fixed'] } as const;

const asShape = ({ min, max }: Box) => ({
  shape: { type: 'box', size: vec((axis) => Math.max(0.002, max[axis] - min[axis])) } as const,
  position: scale(add(min, max), 0.5),
});

export function planPlatform(physics: ReadonlyPhysics, characters: Characters, entity: Entity, size: Vec3): Plan {
  const {
    feet: [x, feet, z],
    radius,
  } = characters.stateOf(entity);
  const slab = (halfX: number, halfZ: number, bottom: number, top: number): Box => ({
    min: [x - halfX, bottom, z - halfZ],
    max: [x + halfX, top, z + halfZ],
  });
  const footprint = (bottom: number, top: number) =>
    slab(Math.min(radius, size[0] / 2), Math.min(radius, size[2] / 2), bottom, top);

  const nearEdge = [x, feet, z].some((at) => Math.abs(at) > WORLD_LIMIT - EDGE_MARGIN);
  if (nearEdge) {
    const wanted = slab(size[0] / 2, size[2] / 2, feet - size[1], feet);
    return { box: wanted, resting: false, trimmed: false, refusal: 'no room' };
  }

  const surface = surfaceIn(physics, footprint(feet - size[1] - EXTRA_REACH, feet), radius);
  const resting = surface !== undefined;
  const bottom = Math.max(surface ?? -Infinity, feet - size[1]);
  const top = resting ? bottom + size[1] : feet;
  const whole = slab(size[0] / 2, size[2] / 2, bottom, top);
  const core = footprint(bottom, top);
  const box = largestFree(whole, core, obstaclesIn(physics, whole, core));
  if (!box) return { box: whole, resting, trimmed: false, refusal: 'no room' };

  const trimmed = SIDEWAYS.some((axis) => box.min[axis] !== whole.min[axis] || box.max[axis] !== whole.max[axis]);
  const lacksHeadroom = top > feet + FLUSH && !characters.fits(entity, [x, top, z]);
  return { box, resting, trimmed, refusal: lacksHeadroom ? 'no headroom' : null };
}

/** The bodies among these solids that fill their bounds. */
function exactBodies(solids: readonly Solid[]): Entity[] {
  return solids.filter(({ exact, entity }) => exact && entity !== null).map(({ entity }) => entity!);
}

/** Boxes that cover all that is fixed inside `whole`. */
function obstaclesIn(physics: ReadonlyPhysics, whole: Box, core: Box): Box[] {
  const solids = physics.solidsIn(whole, STATIC);
  const boxes = solids.filter(({ exact }) => exact);
  if (boxes.length === solids.length) return boxes;
  const longest = Math.max(whole.max[0] - whole.min[0], whole.max[2] - whole.min[2]);
  const finest = Math.max(FINEST_TILE * Math.max(1, core.max[0] - core.min[0]), longest / MOST_TILES);
  return [...boxes, ...trace({ physics, core, finest, exclude: exactBodies(solids) }, whole)];
}

/** The whole footprint is cast, not its middle alone, so that someone on the very edge of a ledge builds on it. */
function surfaceIn(physics: ReadonlyPhysics, below: Box, radius: number): number | undefined {
  const feet = below.max[1];
  const solids = physics.solidsIn({ min: below.min, max: add(below.max, [0, FLUSH, 0]) }, STATIC);
  const tops = solids
    .filter((solid) => solid.exact && cutsInto(solid, below) && solid.max[1] <= feet + 0.001)
    .map(({ max }) => max[1]);
  if (solids.some(({ exact }) => !exact)) {
    // On a slope the footprint's corners stand higher than the feet, so the cast starts above them.
    const start = feet + radius;
    const from = asShape({ min: [below.min[0], start, below.min[2]], max: [below.max[0], start + 0.1, below.max[2]] });
    const exclude = exactBodies(solids);
    const hit = physics.sweep({ ...BODIES, ...from, exclude, direction: [0, -1, 0], reach: start - below.min[1] });
    if (hit && hit.distance > 0) tops.push(start - hit.distance + 0.001);
  }
  return tops.length > 0 ? tops.reduce((highest, top) => Math.max(highest, top)) : undefined;
}

interface Tracing {
  readonly physics: ReadonlyPhysics;
  readonly core: Box;
  /** A tile no longer than this is not split again. */
  readonly finest: number;
  readonly exclude: readonly Entity[];
}

/** Boxes that cover where turned or rounded bodies cut into `tile`. They keep to one side of each edge of `core`. */
function trace(tracing: Tracing, tile: Box): Box[] {
  const { physics, core, finest, exclude } = tracing;
  if (physics.overlap({ ...BODIES, ...asShape(tile), exclude }).entities.length === 0) return [];

  function traceHalves(axis: 0 | 2, at: number): Box[] {
    const moved = (corner: Vec3) => vec((other) => (other === axis ? at : corner[other]));
    const lower = { min: tile.min, max: moved(tile.max) };
    const upper = { min: moved(tile.min), max: tile.max };
    return [...trace(tracing, lower), ...trace(tracing, upper)];
  }

  for (const axis of SIDEWAYS) {
    const edge = [core.min[axis], core.max[axis]].find((at) => at > tile.min[axis] && at < tile.max[axis]);
    if (edge !== undefined) return traceHalves(axis, edge);
  }
  const longer = tile.max[0] - tile.min[0] > tile.max[2] - tile.min[2] ? 0 : 2;
  const long = tile.max[longer] - tile.min[longer];
  return long > finest ? traceHalves(longer, tile.min[longer] + long / 2) : [tile];
}
