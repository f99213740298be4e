import { type Entity, STATIC, type Vec3, add } from '@gable/core';
import type { Cast } from './cast.ts';
import type { Controls } from './controls.ts';
import type { CharacterContext } from './tunings.ts';

/** In radii, from one ring of places to the next. */
const SPACING = 3;
const RINGS = 5;
/** In heights. One who is this far above or below may land on the newcomer, or be landed on. */
const HEIGHTS = 4;
/** Cells. It looks this far down for the ground, and the new place's may be `LOWER` below the old one's. */
const DEEPEST = 64;
const LOWER = 1;

/** The directions and the distances in rings at which to look, best first. */
function* placesAround(): Generator<{ way: Vec3; ring: number }> {
  // A camera starts on the side of +Z, so at these two places nobody hides another.
  yield { way: [1, 0, 0], ring: 1 };
  yield { way: [-1, 0, 0], ring: 1 };
  for (let ring = 1; ring <= RINGS; ring++) {
    const count = ring * 6;
    for (let turn = 0; turn < count; turn++) {
      const angle = (2 * Math.PI * turn) / count;
      yield { way: [Math.cos(angle), 0, Math.sin(angle)], ring };
    }
  }
}

/** Where a character that has just entered can stand beside the others who are at its place. It is nothing if there are none. */
export function elbowRoom(ctx: CharacterContext, cast: Cast, controls: Controls, entity: Entity): Vec3 | undefined {
  const { feet, radius, height } = controls.stateOf(entity);
  cast.scene.sync();

  function isTaken([x, y, z]: Vec3): boolean {
    const near = cast.scene.charactersNear({ minX: x - radius, minZ: z - radius, maxX: x + radius, maxZ: z + radius });
    return near.some((other) => other.entity !== entity && Math.abs(other.y - y) < height * HEIGHTS);
  }
  function dropAt(place: Vec3): number {
    const origin = add(place, [0, height / 2, 0]);
    return ctx.physics.raycast({ ...STATIC, origin, direction: [0, -1, 0], reach: DEEPEST })?.distance ?? Infinity;
  }
  function canWalk(way: Vec3, distance: number): boolean {
    for (let left = distance; left > 0; left -= radius) {
      if (!controls.fits(entity, add(feet, way, left))) return false;
    }
    return true;
  }

  if (!isTaken(feet)) return undefined;
  const deepest = dropAt(feet) + LOWER;
  for (const { way, ring } of placesAround()) {
    const distance = ring * SPACING * radius;
    const place = add(feet, way, distance);
    if (!isTaken(place) && dropAt(place) <= deepest && canWalk(way, distance)) return place;
  }
  return undefined;
}
