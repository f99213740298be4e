import { type Box, type Entity, STATIC, type Vec3, add, scale, vec } from '@gable/core';
import type { ReadonlyPhysics } from '@gable/physics-worker';
import type { Characters } from '@gable/plugin-character';
import type { Plan } from './contract.ts';
import { FLUSH, cutsInto, largestFree } from './trim.ts';

/** How much further than its own height a platform looks down for a surface. */
const EXTRA_REACH = 0.01;
/** Shapes other than boxes are traced in tiles down to this size. */
const FINEST_TILE = 0.26;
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

  const surface = surfaceIn(physics, footprint(feet - size[1] - EXTRA_REACH, feet), radius);
  const bottom = Math.max(surface ?? -Infinity, feet - size[1]);
  const top = surface === undefined ? feet : bottom + size[1];
  const whole = slab(size[0] / 2, size[2] / 2, bottom, top);
  const core = footprint(bottom, top);
  const solids = physics.solidsIn(whole, STATIC);
  const traced = solids.some(({ exact }) => !exact)
    ? trace(
        physics,
        whole,
        core,
        solids.flatMap((solid) => (solid.exact ? (solid.entity ?? []) : [])),
      )
    : [];
  const box = largestFree(whole, core, [...solids.filter(({ exact }) => exact), ...traced]);

  const resting = surface !== undefined;
  if (!box) return { box: whole, resting, trimmed: false, refusal: 'no room' };
  const trimmed = ([0, 2] as const).some(
    (axis) => box.min[axis] !== whole.min[axis] || box.max[axis] !== whole.max[axis],
  );
  return {
    box,
    resting,
    trimmed,
    refusal: top > feet + FLUSH && !characters.fits(entity, [x, top, z]) ? 'no headroom' : null,
  };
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
    const exclude = solids.flatMap((solid) => (solid.exact ? (solid.entity ?? []) : []));
    const hit = physics.sweep({ ...BODIES, ...from, exclude, direction: [0, -1, 0], reach: start - below.min[1] });
    if (hit && hit.distance > 0) tops.push(start - hit.distance + 0.001);
  }
  return tops.length > 0 ? Math.max(...tops) : undefined;
}

/** Boxes that cover where turned or rounded bodies cut into `tile`. They keep to one side of each edge of `core`. */
function trace(physics: ReadonlyPhysics, tile: Box, core: Box, exclude: readonly Entity[]): Box[] {
  if (physics.overlap({ ...BODIES, ...asShape(tile), exclude }).entities.length === 0) return [];
  const halves = (axis: 0 | 2, at: number) => {
    const moved = (corner: Vec3) => vec((other) => (other === axis ? at : corner[other]));
    return [
      { ...tile, max: moved(tile.max) },
      { ...tile, min: moved(tile.min) },
    ].flatMap((half) => trace(physics, half, core, exclude));
  };
  for (const axis of [0, 2] as const) {
    const edge = [core.min[axis], core.max[axis]].find((at) => at > tile.min[axis] && at < tile.max[axis]);
    if (edge !== undefined) return halves(axis, edge);
  }
  const longer = tile.max[0] - tile.min[0] > tile.max[2] - tile.min[2] ? 0 : 2;
  const long = tile.max[longer] - tile.min[longer];
  return long > FINEST_TILE * Math.max(1, core.max[0] - core.min[0])
    ? halves(longer, tile.min[longer] + long / 2)
    : [tile];
}
