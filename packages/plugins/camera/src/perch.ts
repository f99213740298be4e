/** Finds where a following camera can be without being in the terrain. It runs in the worker, which has the cells. */
import { Trait, type Vec3, add, viewAxes } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Boom, Perch } from './contract.ts';

const DEGREE = Math.PI / 180;
const STEEPEST = -89 * DEGREE;
const RISE_STEP = 3 * DEGREE;
/** Cells between two samples of a line. */
const STEP = 0.25;
/** Cells kept free round the eye. The wide margin gives the camera time to ease, and the narrow one is for tight places. */
const WIDE = 0.8;
const NARROW = 0.4;
/** A wall within this many cells of the eye, or half of its distance, would fill the view. */
const ELBOW_ROOM = 8;
/** A line that passes through more cells than this goes through a hill or a bank, and not through a wall or two. */
const THICKEST = 4;
/** An eye with a roof within this many cells above it is in a house or a cave. */
const HEADROOM = 12;
/** From this pitch down, the camera sees over the walls that a cutaway has cut to head height. */
const OVER_WALLS = -24 * DEGREE;
/** Cells that an eye which looks into a room keeps above higher ground. */
const OVER_GROUND = 3;
/** Rising by this angle is as unwelcome as halving the distance. */
const HALVING = 22 * DEGREE;
/** How much a change from the last perch counts against a new one. It keeps the camera from hopping between two. */
const LOYALTY = 0.4;

/** The cost of a perch from which the player is covered. A camera that has to move anyway looks for a clear line. */
const COVERED = 3;
/** The cost of a perch that has only the narrow margin. */
const TIGHT = 0.8;

type Move = Pick<Perch, 'rise' | 'share'>;

interface Line {
  /** The furthest that the eye can be with a clear line to the target, or 0. */
  readonly clear: number;
  /** Whether it can be at its full distance, behind whatever is in the way. */
  readonly behind: boolean;
  /** Cells of wall on the whole line. */
  readonly thickness: number;
}

const STAY: Move = { rise: 0, share: 1 };

const effort = (from: Move, to: Move) =>
  Math.abs(to.rise - from.rise) / HALVING + Math.abs(Math.log2(to.share / from.share));

/** Whether a roof lies within `height` cells, up to 32, above a point. */
function isRoofed(grid: ReadonlyGrid, [x, y, z]: Vec3, height: number): boolean {
  return grid.column(Math.floor(x), Math.floor(y), Math.floor(z), Trait.ROOF) << (32 - height) !== 0;
}

/** Whether the four cells from a point down are all filled, as in a hill and not in a house. */
function isGround(grid: ReadonlyGrid, [x, y, z]: Vec3): boolean {
  return (grid.column(Math.floor(x), Math.floor(y) - 3, Math.floor(z), Trait.ROOF) & 0b1111) === 0b1111;
}

/** Whether rock lies over a point. A roof or a bridge is thinner. */
function isUnderground(grid: ReadonlyGrid, [x, y, z]: Vec3): boolean {
  const above = grid.column(Math.floor(x), Math.floor(y), Math.floor(z), Trait.ROOF);
  return (above & (above >>> 1) & (above >>> 2)) !== 0;
}

/** Whether a box of half the side `margin` touches a solid cell. */
function touches(grid: ReadonlyGrid, [x, y, z]: Vec3, margin: number): boolean {
  const bottom = Math.floor(y - margin);
  const height = Math.floor(y + margin) - bottom + 1;
  for (let cx = Math.floor(x - margin); cx <= x + margin; cx++) {
    for (let cz = Math.floor(z - margin); cz <= z + margin; cz++)
      if (grid.column(cx, bottom, cz, Trait.SOLID) << (32 - height) !== 0) return true;
  }
  return false;
}

/** The least move from the wanted place to one that is free, and has a view. `last` is the move that the camera has made. */
export function findPerch(grid: ReadonlyGrid, boom: Boom, last: Move = STAY): Omit<Perch, 'serial'> {
  const { target, yaw, pitch, distance, nearest } = boom;
  const roofed = isRoofed(grid, target, 32);
  const indoors = roofed && boom.opened;
  const underground = isUnderground(grid, target);
  /** Indoors, the cutaway removes what is above the head. */
  const top = indoors ? Math.floor(target[1]) + 1 : Infinity;

  /** How far from the target each sample of the line is that lies in a wall. Foliage is no wall. */
  function wallsAlong(forward: Vec3): number[] {
    const walls: number[] = [];
    for (let along = STEP; along <= distance; along += STEP) {
      const x = Math.floor(target[0] - forward[0] * along);
      const y = Math.floor(target[1] - forward[1] * along);
      const z = Math.floor(target[2] - forward[2] * along);
      if (y < top && grid.is(x, y, z, Trait.ROOF)) walls.push(along);
    }
    return walls;
  }

  /** What a pitch offers. */
  function survey(tilt: number, margin: number): Line {
    const { forward } = viewAxes({ yaw, pitch: tilt });
    const eyeAt = (along: number) => add(target, forward, -along);
    if (indoors && tilt <= OVER_WALLS) {
      // Under a roof or a bridge, the camera may be in the building, but it still keeps clear of the hill behind.
      const below = add(eyeAt(distance), [0, -OVER_GROUND, 0]);
      const inHill = !underground && below[1] > top && isGround(grid, below);
      return { clear: inHill ? 0 : distance, behind: false, thickness: 0 };
    }
    const isFree = (eye: Vec3) => eye[1] > top + margin || !touches(grid, eye, margin);
    const walls = wallsAlong(forward);
    let clear = walls[0] ?? distance;
    while (clear >= nearest && !isFree(eyeAt(clear))) clear -= STEP;
    const eye = eyeAt(distance);
    const hasElbowRoom = distance - (walls.at(-1) ?? 0) >= Math.min(ELBOW_ROOM, distance / 2);
    const behind = !indoors && hasElbowRoom && isFree(eye) && !isRoofed(grid, eye, HEADROOM);
    return { clear: clear >= nearest ? clear : 0, behind, thickness: walls.length * STEP };
  }

  const wanted = survey(pitch, WIDE);
  if (wanted.clear === distance || (wanted.behind && wanted.thickness <= THICKEST)) return { ...STAY, indoors };

  let best: Move | undefined;
  let least = Infinity;
  function consider(rise: number, margin: number, extra: number): void {
    // The rise alone may cost more than the best perch so far, which spares most of the lines.
    if (Math.abs(rise) / HALVING + extra >= least) return;
    const { clear, behind } = survey(pitch - rise, margin);
    if (clear > 0) offer({ rise, share: clear / distance }, extra);
    if (behind) offer({ rise, share: 1 }, extra + COVERED);
  }
  function offer(move: Move, extra: number): void {
    const cost = effort(STAY, move) + effort(last, move) * LOYALTY + extra;
    if (cost >= least) return;
    best = move;
    least = cost;
  }

  // Under a roof there may be no way up, so the camera may also sink to the level of its target.
  const mostSinking = roofed && !indoors ? Math.max(0, Math.floor(-pitch / RISE_STEP)) : 0;
  for (let steps = -mostSinking; pitch - steps * RISE_STEP >= STEEPEST; steps++) {
    consider(steps * RISE_STEP, WIDE, 0);
    consider(steps * RISE_STEP, NARROW, TIGHT);
  }
  return best ? { ...best, indoors } : { ...STAY, indoors: roofed };
}
